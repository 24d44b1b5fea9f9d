"""Pivoting against dense products."""

import tempfile
from pathlib import Path

import numpy as np
import pytest
from helpers import table_of
from hypothesis import given
from hypothesis import strategies as st

from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.probability import kneser_ney, pivot_pairs

seeds = st.integers(0, 10**6)
PHRASES = 9


def random_counts(seed):
    random = np.random.default_rng(seed)
    dense = random.integers(1, 4, (PHRASES, 14)) * (random.random((PHRASES, 14)) < 0.3)
    dense[np.arange(14) % PHRASES, np.arange(14)] += 1  # no row or column is empty
    return dense, counts_of(dense)


def counts_of(dense, phrases=range(PHRASES)):
    with tempfile.TemporaryDirectory() as folder:
        return table_of(dense, Path(folder)).counts(np.array(phrases, np.uint64))


def all_pairs():
    return np.divmod(np.arange(PHRASES**2), PHRASES)


def equation_4(dense):
    return (dense / dense.sum(axis=1, keepdims=True)) @ (dense / dense.sum(axis=0)).T


def smoothed(dense):
    """p(column | row), as docs/methods.md writes it."""
    discount = np.sum(dense == 1) / (np.sum(dense == 1) + 2 * np.sum(dense == 2))
    totals, partners = dense.sum(axis=1, keepdims=True), (dense > 0).sum(axis=1, keepdims=True)
    continuation = (dense > 0).sum(axis=0) / (dense > 0).sum()
    return np.maximum(dense - discount, 0) / totals + discount * partners / totals * continuation


@given(seeds)
def test_equation_4(seed):
    dense, counts = random_counts(seed)
    first, second = all_pairs()
    pivoted = pivot_pairs([counts], first, second)
    assert pivoted.forward == pytest.approx(equation_4(dense).ravel())
    assert pivoted.backward == pytest.approx(equation_4(dense).T.ravel())
    assert pivoted.support.tolist() == np.minimum(dense[first], dense[second]).sum(axis=1).tolist()


@given(seeds)
def test_smoothed_pivoting_sums_over_shared_pivots(seed):
    dense, counts = random_counts(seed)
    expected = (smoothed(dense) * (dense > 0)) @ (smoothed(dense.T) * (dense.T > 0))
    pivoted = pivot_pairs([counts], *all_pairs())
    assert pivoted.smoothed_forward == pytest.approx(expected.ravel())
    assert pivoted.smoothed_backward == pytest.approx(expected.T.ravel())


@given(seeds)
def test_each_kneser_ney_distribution_sums_to_one(seed):
    dense, counts = random_counts(seed)
    for matrix in dense, dense.T:
        seen = matrix > 0
        for row in matrix:
            arguments = zip(row, seen.sum(axis=0), strict=True)
            terms = [kneser_ney(c, row.sum(), np.sum(row > 0), t, seen.sum(), counts.discount) for c, t in arguments]
            assert sum(terms) == pytest.approx(1)


@given(seeds)
def test_bitexts_are_averaged_over_those_that_have_the_phrase(seed):
    (french, french_counts), (italian, _) = random_counts(seed), random_counts(seed + 1)
    italian[1] += italian[0]
    italian[0] = 0
    pivoted = pivot_pairs([french_counts, counts_of(italian)], *all_pairs())
    expected = equation_4(french)
    expected[1:] = (expected[1:] + np.pad(equation_4(italian[1:]), ((0, 0), (1, 0)))) / 2
    assert pivoted.forward == pytest.approx(expected.ravel())


@given(seeds)
def test_loading_only_some_phrases_changes_none_of_their_scores(seed):
    (dense, counts), some = random_counts(seed), np.array([1, 4, 5])
    first, second = np.divmod(np.arange(9), 3)
    part, whole = pivot_pairs([counts_of(dense, some)], first, second), pivot_pairs([counts], some[first], some[second])
    assert np.array_equal(part, whole)


@given(seeds, st.integers(1, 2), st.sampled_from([1, 16]))
def test_candidates_are_the_best_by_equation_4_over_all_bitexts(seed, bitexts, min_count):
    matrices, asked = [random_counts(seed + number)[0] for number in range(bitexts)], np.array([7, 2, 99, 7, 0])
    expected = np.mean([equation_4(dense) for dense in matrices], axis=0) * (sum(matrices).sum(axis=1) >= min_count)
    np.fill_diagonal(expected, 0)
    with tempfile.TemporaryDirectory() as folder:
        tables = [table_of(dense, Path(folder, str(number))) for number, dense in enumerate(matrices)]
        finder = CandidateFinder(tables, asked.astype(np.uint64), min_count)
    best, every = finder.best(3), finder.every()
    for place, phrase in enumerate(asked):
        scores = expected[phrase] if phrase < PHRASES else np.zeros(PHRASES)
        assert scores[best.keys[best.phrases == place]] == pytest.approx(np.sort(scores[scores > 0])[::-1][:3])
        assert sorted(every.keys[every.phrases == place]) == np.flatnonzero(scores).tolist()
