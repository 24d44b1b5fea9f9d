import re

import pytest

from parapivot.experiments.substitutes.sets import data_files, held_out_sets, judged_sets, training_sets


@pytest.fixture(scope="module")
def sets(shared):
    data = data_files(shared / "data")
    return training_sets(data) | held_out_sets(data) | judged_sets(data)


def test_the_sets_have_their_published_sizes(sets):
    sizes = {name: len(each.targets) for name, each in sets.items()}
    assert (sizes["coinco-train"], sizes["coinco-held-out"], sizes["semeval-2007"]) == (10_027, 5_388, 2_003)
    assert (sizes["swords-dev"], sizes["swords-test"], sizes["benchls"]) == (370, 762, 929)
    assert sum(size for name, size in sizes.items() if re.fullmatch("mwls1-(words|phrases.*)", name)) == 1_462


def test_a_target_stands_in_its_sentence(sets):
    target = sets["benchls"].targets[1]
    assert (target.left[-17:], target.phrase, target.right) == ("these streams is ", "diverted", " .")
    target = sets["coinco-train"].targets[1]
    assert (target.left, target.phrase, target.right) == ("a mission to ", "end", " a war")
    assert (target.given["stop"], target.part_of_speech) == (5, "VERB")
    assert set(target.given) < set(target.candidates)


def test_grammar_and_meaning_are_read_apart(sets):
    grammar, meaning = (sets[f"judgments-{aspect}"].targets[0] for aspect in ("grammar", "meaning"))
    assert grammar.phrase == "couplets"
    assert "yokes" in grammar.given
    assert "duet" in meaning.given
