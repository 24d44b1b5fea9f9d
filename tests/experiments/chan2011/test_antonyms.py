import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from parapivot.experiments.chan2011.antonyms import _in_top, _pools


@given(st.integers(0, 10**6), st.integers(1, 40))
def test_an_antonym_is_in_the_top_ten_as_a_stable_sort_has_it(seed, words):
    random = np.random.default_rng(seed)
    scores, is_antonym = random.choice([-np.inf, np.nan, -1, 0, 2], (8, words)), random.random((8, words)) < 0.1
    tops = [sorted(np.flatnonzero(np.isfinite(row)), key=lambda word: -row[word])[:10] for row in scores]
    assert _in_top(scores, is_antonym).tolist() == [any(row[top]) for row, top in zip(is_antonym, tops, strict=True)]


def test_pools_hold_the_best_words_that_share_a_pivot():
    pivoted = np.array([[*(1 / rank**2 for rank in range(30, 0, -1)), -np.inf]])
    pools = {name: np.flatnonzero(pool).tolist() for name, pool in _pools(pivoted)}
    assert pools["BiP's top 10"] == pools["BiP of 0.01 or more"] == list(range(20, 30))
    assert pools["BiP's top 100"] == list(range(30))
