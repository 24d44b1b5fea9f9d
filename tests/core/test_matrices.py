import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from parapivot.core.matrices import RowProducts, factorised, ranks_within_rows, unit


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_ranks_count_the_better_and_the_earlier_equal(cells):
    cells.sort(key=lambda cell: cell[0])
    expected = [
        sum(row == other and (theirs, -at) > (score, -place) for at, (other, theirs) in enumerate(cells))
        for place, (row, score) in enumerate(cells)
    ]
    assert ranks_within_rows(*np.array(cells).T).tolist() == expected


def test_the_factors_multiply_to_a_matrix_of_low_rank():
    draw = np.random.default_rng(1)
    matrix = draw.random((60, 4)) @ draw.random((4, 50))
    rows, columns = factorised(sparse.csr_array(matrix), 4)
    assert rows @ columns.T == pytest.approx(unit(matrix), abs=1e-4)


@given(st.integers(0, 1000))
def test_products_of_sparse_rows_are_those_of_dense_ones(seed):
    draw = np.random.default_rng(seed)
    matrix = draw.integers(1, 5, (6, 40)) * (draw.random((6, 40)) < draw.random((6, 1)))
    firsts, seconds = np.indices((6, 6)).reshape(2, -1)
    assert (
        RowProducts(sparse.csr_array(matrix)).between(firsts, seconds).tolist() == (matrix @ matrix.T).ravel().tolist()
    )
