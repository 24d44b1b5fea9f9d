import lightgbm
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.keys import string_bytes
from parapivot.core.text import Text
from parapivot.experiments.training.fitting import as_forest, fit_head
from parapivot.experiments.training.validation import Data
from parapivot.scores.learned.pretrained import cores
from parapivot.scores.learned.strings import _character_overlaps
from parapivot.scores.learned.trees import Model, feature_matrix
from parapivot.scores.learned.word_spaces import _compare


def test_a_saved_forest_predicts_what_lightgbm_does(tmp_path):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.random((1500, 3)), columns=[*"abc"])
    ratings = 2 + table["a"] * 2 + (table["b"] < 0.2)
    table["b"] = table["b"].where(table["b"] >= 0.2)
    matrix = feature_matrix(table, [*"abc"]).T
    booster = lightgbm.train({"max_depth": 4, "verbosity": -1}, lightgbm.Dataset(matrix, ratings), 30)
    Model(as_forest(booster.dump_model()["tree_info"], [*"abc"], 4), {}).save(tmp_path / "model")
    assert Model.load(tmp_path / "model").forest.predict(table) == pytest.approx(booster.predict(matrix), abs=1e-4)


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
    splits = Data(rated, [], None, {}, 1).splits(3)
    assert np.sum([split.test for split in splits], axis=0).tolist() == [1] * len(rows)
    for split in splits:
        unseen = {
            frozenset(row[:2]) for row, tested in zip(rows, split.test, strict=True) if tested or row[2] == "lists"
        }
        assert not any(frozenset(row[:2]) in unseen for row, trained in zip(rows, split.train, strict=True) if trained)
    for split in splits[:-1]:
        assert not set(rated["phrase"][split.train]) & set(rated["phrase"][split.test])


@given(st.text("abc", max_size=62), st.text("abc", max_size=62))
def test_the_common_subsequence_against_its_table(first, second):
    table = np.zeros((len(first) + 1, len(second) + 1))
    for i, j in np.ndindex(len(first), len(second)):
        table[i + 1, j + 1] = table[i, j] + 1 if first[i] == second[j] else max(table[i, j + 1], table[i + 1, j])
    texts = Text.from_lists([[first], [second]]).strings()
    overlaps = _character_overlaps(*string_bytes(texts), np.array([0]), np.array([1]))
    assert overlaps[2, 0] == pytest.approx(2 * table[-1, -1] / max(len(first) + len(second), 1))


def test_word_by_word_measures_against_dense_arithmetic():
    random = np.random.default_rng(0)
    vectors, weights = random.normal(size=(4, 16)).astype(np.float32), np.array([0.1, 0.5, 1, 0.8, 1], np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    tokens = np.array([0, 1, 2, 0, 3, 4], np.int32)  # "0 1 2" and "0 3 4"; word 4 has no vector
    rows, sides = np.where(tokens < 4, tokens, -1), (np.array([0]), np.array([1]))
    found = _compare(vectors.ravel(), 16, rows, tokens, np.array([0, 3, 6]), weights, *sides)[:, 0]

    def cosine(*phrases):
        first, second = (weights[words] @ vectors[words] for words in phrases)
        return first @ second / np.linalg.norm(first) / np.linalg.norm(second)

    best = (vectors[:3] @ vectors[[0, 3]].T).max(axis=1).clip(min=0)
    expected = [cosine([0, 1, 2], [0, 3]), cosine([1, 2], [3]), np.average(best, weights=weights[:3]), 1]
    assert found[[0, 1, 2, 5]] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (("in a big way", "in a large way"), ("big", "large")),
        (("the way", "the long way"), ("the way", "the long way")),
    ],
)
def test_cores(pair, expected):
    assert cores(*pair) == expected
