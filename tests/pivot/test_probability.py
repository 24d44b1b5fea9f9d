"""Pivoting against dense products."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.pivot.probability import kneser_ney, pivot_pairs
from parapivot.pivot.table import make_counts

seeds = st.integers(0, 10**6)
PHRASES = 9


def random_counts(seed):
    random = np.random.default_rng(seed)
    dense = random.integers(1, 4, (PHRASES, 14)) * (random.random((PHRASES, 14)) < 0.3)
    dense[np.arange(14) % PHRASES, np.arange(14)] += 1  # no row or column is empty
    rows, columns = (ids.astype(np.int32) for ids in np.nonzero(dense))
    joint = dense[rows, columns].astype(np.int32)
    return dense, make_counts(rows, columns, joint, joint, dense.shape)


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
    pivoted = pivot_pairs([counts], [first], [second])
    assert pivoted.forward == pytest.approx(equation_4(dense).ravel())
    assert pivoted.backward == pytest.approx(equation_4(dense).T.ravel())
    assert pivoted.support.tolist() == np.minimum(dense[first], dense[second]).sum(axis=1).tolist()


@given(seeds)
def test_smoothed_pivoting_sums_over_shared_pivots(seed):
    dense, counts = random_counts(seed)
    expected = (smoothed(dense) * (dense > 0)) @ (smoothed(dense.T) * (dense.T > 0))
    pivoted = pivot_pairs([counts], *([ids] for ids in all_pairs()))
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
    (french, french_counts), (italian, italian_counts) = random_counts(seed), random_counts(seed + 1)
    first, second = all_pairs()
    without_phrase_0 = [np.where(ids == 0, -1, ids) for ids in (first, second)]
    pivoted = pivot_pairs([french_counts, italian_counts], [first, without_phrase_0[0]], [second, without_phrase_0[1]])
    expected = (equation_4(french) + equation_4(italian)) / 2
    expected[:, 0] = equation_4(french)[:, 0] / 2
    expected[0] = equation_4(french)[0]
    assert pivoted.forward == pytest.approx(expected.ravel())
