import math

import pandas as pd
import pytest

from parapivot.scores.expressions.choice import described_phrases
from parapivot.scores.expressions.confirmed import unconfirmed
from parapivot.scores.expressions.features import phrase_features


def test_a_phrases_features_are_those_of_its_counts_and_neighbours(features_in, tmp_path):
    bitext = [(f"{verb} in spite of {noun}", "v w x y z") for verb in ("go", "run") for noun in ("rain", "it")] * 2
    evidence = features_in([*bitext, ("go in", "v w")], [("go", "run")]).pairs.evidence
    phrase_features(evidence.sources, evidence.scoring, tmp_path, threads=1)
    rows = pd.read_parquet(tmp_path / "features.parquet").set_index("phrase")
    assert sorted(rows.index) == ["in spite", "in spite of", "spite of"]  # the others occur under eight times
    expected = {"whole.left_entropy": math.log(2), "whole.right_small": 0.5, "start.right_commonest": 1}
    expected |= {"first.share": math.log(8 / 9), "first.right_breaks": 1 / 9, "whole.words": 3, "whole.content": 1}
    assert rows.loc["in spite of", list(expected)].to_dict() == pytest.approx(expected, rel=1e-5)


def test_a_phrase_is_compared_with_the_listed_ones_other_than_itself(tmp_path):
    pd.DataFrame({"phrase": ["make a plan", "make a wish", "pave the way for"]}).to_parquet(
        tmp_path / "features.parquet"
    )
    rows = described_phrases(tmp_path, {"make a wish", "make a fuss", "pave the way"}, "en")
    assert rows["listed.frame"].tolist() == [2, 1, 0]
    assert rows["listed.content"].tolist() == [0, 0, 1]
    assert rows["listed.but_last"].tolist() == [False, False, True]


def test_a_phrase_that_no_dictionary_lists_is_confirmed_by_its_paraphrases():
    pairs = [("price hike", "price rise", 0.8), ("gas dispute", "gas", 0.2), ("with ease", "easily", 0.9)]
    pairs += [("we know that", "certainly", 0.9), ("get the support of", "win the support of", 0.9)]
    is_listed = pd.Series({phrase: False for phrase, *_ in pairs} | {"hot dog": True, "cold dog": False})
    found = unconfirmed(pd.DataFrame(pairs, columns=["phrase", "paraphrase", "swap"]), is_listed, "en")
    assert found == {"gas dispute", "we know that", "get the support of", "cold dog"}
