from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from parapivot.scores.swap.expressions import are_expressions, may_be_expressions
from parapivot.scores.swap.pool import ranks_within_rows
from parapivot.scores.swap.vectors import _truncated_svd, successions


@given(st.lists(st.lists(st.integers(0, 4), max_size=6), max_size=5), st.integers(1, 3))
def test_successions_stay_within_a_sentence(sentences, distance):
    ids = np.array([word for sentence in sentences for word in sentence], int)
    groups = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences]).astype(int)
    expected = Counter(pair for sentence in sentences for pair in zip(sentence, sentence[distance:], strict=False))
    assert dict(successions(ids, groups, distance, 5).todok().items()) == expected


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_ranks_count_the_better_and_the_earlier_equal(cells):
    cells.sort(key=lambda cell: cell[0])
    expected = [
        sum(row == other and (theirs, -at) > (score, -place) for at, (other, theirs) in enumerate(cells))
        for place, (row, score) in enumerate(cells)
    ]
    assert ranks_within_rows(*np.array(cells).T).tolist() == expected


def test_vectors_of_a_low_rank_matrix_are_those_of_the_exact_svd():
    random = np.random.default_rng(0)
    matrix = (random.normal(size=(200, 10)) @ random.normal(size=(10, 300))).astype(np.float32)
    left, values, _ = np.linalg.svd(matrix, full_matrices=False)
    vectors = _truncated_svd(sparse.csr_array(matrix))
    assert vectors @ vectors.T == pytest.approx((left * values) @ left.T, abs=0.05)


def test_runs_of_words_are_no_expressions():
    phrases = ["in spite of", "gave up", "presented in the", "the car", "car ,", "car"]
    assert may_be_expressions(pa.array(phrases)).tolist() == [True, True, False, False, False, False]
    found = are_expressions(["in spite of", "useful for"], np.array([0, 1]), ["despite", "helpful for"], None)
    assert found.tolist() == [True, False]
