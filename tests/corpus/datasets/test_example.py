import re
from collections import Counter
from statistics import fmean

import pandas as pd
import pytest

from parapivot.core.keys import phrase_keys
from parapivot.corpus.datasets import example
from parapivot.corpus.datasets.example import ANTONYMS, INFLECTIONS, POLYSEMOUS_PIVOTS, SYNONYMS, french
from parapivot.corpus.datasets.example.vocabulary import CONCEPTS, WORDINGS
from parapivot.corpus.tokenise.rules import normalise, tokenise_sentence
from parapivot.experiments.study.sheets import read_sheets


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    example.write(folder, seed=1)
    return folder


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def test_the_seed_fixes_every_byte(tmp_path, monkeypatch):
    monkeypatch.setattr(example, "_BITEXT_PAIRS", 200)
    monkeypatch.setattr(example, "_MONOLINGUAL_SENTENCES", 50)

    def written(name, seed):
        example.write(tmp_path / name, seed)
        return [path.read_bytes() for path in sorted((tmp_path / name).rglob("*.*"))]

    assert written("a", 1) == written("b", 1) != written("c", 2)


def test_the_trees_are_balanced_and_their_leaves_are_the_tokens(folder):
    english = lines(folder / "bitext.en")
    assert len(english) == len(lines(folder / "bitext.fr")) == 6000
    assert len(set(lines(folder / "monolingual.en")) - set(english)) == 20000
    for sentence, tree in zip(english, lines(folder / "bitext.trees"), strict=True):
        assert re.findall(r"\([^\s()]+ ([^\s()]+)\)", tree) == tokenise_sentence(sentence)
        assert tree.count("(") == tree.count(")")


@pytest.mark.parametrize(
    ("noun", "adjective", "demonstrative", "expected"),
    [
        ("m patrimoine", "culturel", False, "Près du patrimoine culturel."),
        ("f diversité", "culturel", False, "Près de la diversité culturelle."),
        ("mp prix", "mondial", False, "Près des prix mondiaux."),
        ("fp règles", "financier", True, "Près de ces règles financières."),
        ("m équipement", "nouveau", False, "Près du nouvel équipement."),
        ("f autoroute", "ancien", False, "Près de l'ancienne autoroute."),
        ("m héritage", None, True, "Près de cet héritage."),
    ],
)
def test_french_agrees_elides_and_contracts(noun, adjective, demonstrative, expected):
    phrase = french.noun_phrase(french.noun(noun), adjective, demonstrative)
    assert french.finish(f"près de {phrase}") == expected


def test_no_sentence_misses_an_elision_or_an_an(folder):
    slip = r"(?i)\b(l[ea]|de|ne|que|ce) [aeiouéh]|\b(de|à) les? |\+|  "
    assert not re.search(slip, "\n".join(lines(folder / "bitext.fr")))
    assert not re.search(r"\ba [aeiou]|\ban [^aeiou]", "\n".join(lines(folder / "bitext.en")))


def test_every_planted_phrase_is_frequent_enough_for_the_lexicon(folder):
    text = " ".join(map(normalise, lines(folder / "bitext.en")))
    planted = {*WORDINGS, "reducing"}
    assert [phrase for phrase in planted if text.count(f" {phrase} ") < 5] == []
    assert text.count(" reluctant ") > 3 * text.count(" disinclined ")


def test_the_relations_are_planted_through_french():
    assert sum(len(concept.english) for concept in CONCEPTS.values()) == len(WORDINGS)
    for phrase in ("huge amount of", "reluctant", "thrown into jail", "cultural", "hardware"):
        assert len(SYNONYMS[phrase]) >= 3
    assert {"willing", "eager"} <= set(ANTONYMS["reluctant"])
    assert (INFLECTIONS["price"], INFLECTIONS["bring down"]) == (("prices",), ("bringing down",))
    for phrase, antonyms in ANTONYMS.items():
        assert all(set(WORDINGS[phrase].french).isdisjoint(WORDINGS[other].french) for other in antonyms)
    for pivot, senses in POLYSEMOUS_PIVOTS.items():
        assert all(f"m {pivot}" in CONCEPTS[sense].french for sense in senses)


@pytest.mark.parametrize("name", ["pairs.tsv", "lists.tsv"])
def test_synthetic_ratings_follow_the_construction(folder, name):
    rows = [line.split("\t") for line in lines(folder / name)]
    assert len({(phrase, candidate) for _, _, phrase, candidate, _ in rows}) == len(rows)
    assert sum(" " not in phrase for phrase in {row[2] for row in rows}) >= 25
    for mean, _, phrase, candidate, singles in rows:
        assert float(mean) == pytest.approx(fmean(map(float, singles.split(","))))
        assert candidate == normalise(candidate) != phrase
        assert candidate not in SYNONYMS[phrase] or float(mean) >= 4
        assert candidate not in ANTONYMS.get(phrase, ()) or float(mean) < 3
    assert "reluctant\twilling" in lines(folder / "antonyms.tsv")


@pytest.mark.parametrize("year", ["2012", "2013"])
def test_similarity_covers_the_scale(folder, year):
    gold = [float(line) for line in lines(folder / "sts" / year / "STS.gs.example.txt")]
    pairs = [line.split("\t") for line in lines(folder / "sts" / year / "STS.input.example.txt")]
    assert len(gold) == len(pairs) == 150 and {len(pair) for pair in pairs} == {2}
    assert {round(score) for score in gold} == {0, 1, 2, 3, 4, 5}


def test_the_study_points_into_the_bitext_and_is_fully_rated(folder):
    assert lines(folder / "study.tsv")[0] == "# parapivot sample, format 1"
    sample = pd.read_csv(folder / "study.tsv", sep="\t", skiprows=1, dtype={"sentence_hash": str})
    sentences = [normalise(line).split() for line in lines(folder / "bitext.en")]
    keys = phrase_keys(["".join(tokens) for tokens in sentences])
    by_hash = {f"{key:016x}": tokens for key, tokens in zip(keys, sentences, strict=True)}
    for item in sample.itertuples():
        assert by_hash[item.sentence_hash][item.start : item.end] == item.phrase.split()
    assert Counter(sample.groupby("phrase")["sentence_hash"].nunique()) == {3: 30}

    ratings = read_sheets([folder / "study.csv"], sample["item"]).merge(sample)
    assert len(ratings) == 2 * len(sample)
    means = ratings.groupby(["phrase", "candidate", "aspect"])["rating"].mean()
    assert means["reluctant", "unwilling", "meaning"] >= 4 > 3 > means["reluctant", "willing", "meaning"]
    assert means["reduce", "cut", "grammar"] >= 4 > means["reduce", "reducing", "grammar"]
