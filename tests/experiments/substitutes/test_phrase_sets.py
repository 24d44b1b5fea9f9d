from itertools import chain
from pathlib import Path

from helpers import write_lines

from parapivot.corpus.datasets.catalogue import locate
from parapivot.experiments.substitutes.readers import read_expressions, read_multimwa, read_pie, read_sws

LABELS = Path(__file__).parents[3] / "labels" / "expressions"


def test_linked_words_without_a_gap_make_a_pair_both_ways(tmp_path):
    first, second = "they gave it up in spite of us", "they abandoned it despite us"
    row = ["0:0", first, "N/A", second, "N/A", "1", "1", "0-0 1-1 3-1 2-2 5-3 7-4", "4-3 6-3", "", " "]
    targets = read_multimwa(write_lines(tmp_path / "links.tsv", ["\t".join(row)]))
    assert [(own.left, own.phrase, own.right, own.given) for own in targets] == [
        ("they gave it up ", "in spite of", " us", {"despite": 1}),
        ("they abandoned it ", "despite", " us", {"in spite of": 1}),
    ]


def test_the_published_sets_are_read_whole(shared):
    idioms = {own.phrase: own.given for own in read_pie(locate("pie", shared / "data")["targets"])}
    assert "regards a person as innocent unless confirmed otherwise" in idioms["the benefit of the doubt"]
    assert 800 < len(idioms) <= 823
    essays = read_sws(locate("sws", shared / "data")["targets"])
    assert (essays[0].left, essays[0].phrase, essays[0].given) == ("I ", "agree", {"correspond": 2})


def test_no_expression_of_the_frozen_test_is_learnt_from_its_list():
    training, test = (read_expressions(LABELS / f"{name}.tsv") for name in ("training", "test"))
    assert len(training) == len(test) == 6
    assert {own.phrase for own in chain(*training.values())}.isdisjoint(own.phrase for own in chain(*test.values()))
