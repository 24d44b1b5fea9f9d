import numpy as np
import pandas as pd
import pytest

from parapivot.experiments.relations.antonyms import antonym_rates
from parapivot.experiments.relations.crowd import class_scores
from parapivot.experiments.relations.examples import crowd_pairs
from parapivot.experiments.relations.folds import FOLDS, folds_of, without_fold
from parapivot.experiments.statistics.bootstrap import Resampling


def test_the_crowds_hypernym_has_the_narrower_paraphrase(tmp_path):
    (tmp_path / "pairs.csv").write_text(
        "text,hypothesis,majority_label\nA boy,little boy,hypernym\nnull,full,antonym\n"
    )
    rows = crowd_pairs(tmp_path / "pairs.csv")[["phrase", "label", "antonym"]].to_numpy().tolist()
    assert rows == [["a boy", "narrower", False], ["null", "exclusive", True]]


def test_a_folds_model_sees_its_words_on_no_side_and_in_no_form():
    table = pd.DataFrame([("bought", "sold"), ("sells", "buying"), ("buy", "lease")], columns=["phrase", "candidate"])
    (own,) = folds_of(pd.Series(["buys"]))
    assert without_fold(table, own).empty
    assert any(len(without_fold(table, fold)) == len(table) for fold in range(FOLDS))


def test_f1_counts_an_entailment_only_in_the_right_direction():
    crowd = pd.DataFrame({"phrase": [*"abcde"], "label": ["broader", "broader", "narrower", "other", "other"]})
    found = np.array(["broader", "narrower", "other", "other", "other"])
    rows = {row["class"]: row for row in class_scores(crowd, found, Resampling(10, 0).over(crowd["phrase"]))}
    assert [rows["entailment"][name] for name in ("precision", "recall", "f1")] == pytest.approx([1 / 2, 1 / 3, 2 / 5])
    assert rows["other"]["f1"] == pytest.approx(4 / 5)


def test_hiding_forms_can_lift_an_antonym_into_the_top_ten():
    rows = [
        *[("hot", 0.9, False, "form", "form")] * 10,
        ("hot", 0.6, True, "synonym", "opposite"),
        ("wet", 0.9, True, "opposite", "opposite"),
        ("big", 0.2, True, "related", "related"),
    ]
    lists = pd.DataFrame(rows, columns=["phrase", "swap", "antonym", "held_out", "seen"]).assign(synonym=False)
    rates = antonym_rates(lists, ["hot", "wet", "big", "unlisted"], 0.5, Resampling(10, 0))
    assert {row["list"]: row["with_antonym"] * 4 for row in rates} == {
        "by swap, nothing hidden": 2,  # wet and big
        "hidden by min_swap alone": 1,  # wet
        "hidden by relation alone, held out": 2,  # hot and big
        "default, held out": 1,  # hot
        "default, having seen the antonyms": 0,
    }
