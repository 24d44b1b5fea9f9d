import lightgbm
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.errors import ParapivotError
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.training.ablation import ablations
from parapivot.experiments.training.boosting import Task, as_forest
from parapivot.experiments.training.learned.heads import fit_head
from parapivot.experiments.training.learned.validation import Data
from parapivot.scores.features.pretrained import cores
from parapivot.scores.trees import Model, feature_matrix


def test_a_saved_forest_predicts_what_lightgbm_does(tmp_path):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.random((1500, 3)), columns=[*"abc"])
    ratings = 2 + table["a"] * 2 + (table["b"] < 0.2)
    table["b"] = table["b"].where(table["b"] >= 0.2)
    matrix = feature_matrix(table, [*"abc"]).T
    booster = lightgbm.train({"max_depth": 4, "verbosity": -1}, lightgbm.Dataset(matrix, ratings), 30)
    Model(as_forest(booster.dump_model()["tree_info"], [*"abc"], 4), {}).save(tmp_path / "model")
    assert Model.load(tmp_path / "model").forest.sums(table) == pytest.approx(booster.predict(matrix), abs=1e-4)


def made_up_task(labels_of, **settings):
    random = np.random.default_rng(0)
    rows = pd.DataFrame(random.random((3000, 2)), columns=["signal.x", "noise.x"])
    rows = rows.assign(phrase=[f"w{row % 300}" for row in rows.index], label=labels_of(rows["signal.x"]), weight=1)
    return Task(rows, ["signal.x", "noise.x"], {"max_depth": 2, "num_iterations": 30, "feature_fraction": 1} | settings)


def test_the_trees_of_several_classes_take_turns():
    forest = made_up_task(lambda signal: (3 * signal).astype(int), objective="multiclass", num_class=3).fit(1)
    sums = forest.sums_by_class({"signal.x": [0.1, 0.5, 0.9], "noise.x": [0.5] * 3}, 3)
    assert sums.argmax(axis=0).tolist() == [0, 1, 2]
    with pytest.raises(ParapivotError, match=r"noise\.x.*does not compute"):
        forest.sums({"signal.x": [0.1]})


def test_ablation_tells_a_group_that_earns_its_place_from_one_that_does_not():
    signal, noise = ablations({"made up": made_up_task(lambda signal: signal > 0.5)}, Resampling(100, 1), 1)
    assert (signal["without"], noise["without"]) == ("signal", "noise")
    assert signal["low"] > 100 and abs(noise["percent_more_loss"]) < 5


def test_a_heads_predictions_for_training_rows_are_held_out():
    random = np.random.default_rng(0)
    inputs, noise, folds = random.normal(size=(300, 200)), random.normal(size=300), np.arange(300) % 5
    weights, held_out = fit_head(inputs, noise, folds)
    assert np.corrcoef(inputs @ weights, noise)[0, 1] > 0.5 and abs(np.corrcoef(held_out, noise)[0, 1]) < 0.2
    assert np.corrcoef(fit_head(inputs, inputs[:, 0], folds)[1], inputs[:, 0])[0, 1] > 0.9


@given(
    st.lists(
        st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef"), st.sampled_from(["pairs", "lists"])), min_size=1
    )
)
def test_no_split_trains_on_a_test_phrase_a_test_pair_its_reverse_or_the_lists(rows):
    rated = pd.DataFrame(rows, columns=["phrase", "candidate", "role"])
    splits = Data(rated, [], {}, 1).splits(3)
    assert np.sum([split.test for split in splits], axis=0).tolist() == [1] * len(rows)
    for split in splits:
        unseen = {
            frozenset(row[:2]) for row, tested in zip(rows, split.test, strict=True) if tested or row[2] == "lists"
        }
        assert not any(frozenset(row[:2]) in unseen for row, trained in zip(rows, split.train, strict=True) if trained)
    for split in splits[:-1]:
        assert not set(rated["phrase"][split.train]) & set(rated["phrase"][split.test])


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (("in a big way", "in a large way"), ("big", "large")),
        (("the way", "the long way"), ("the way", "the long way")),
    ],
)
def test_cores(pair, expected):
    assert cores(*pair) == expected
