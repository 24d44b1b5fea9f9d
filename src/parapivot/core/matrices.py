"""Idioms for sparse matrices and for rows of vectors."""

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, kernel, row_numbers, seek

_POWER_ITERATIONS = 2
_SPARE_DIMENSIONS = 16


def unit(vectors: Floats) -> Floats:
    """Each row at length 1. A zero stays zero."""
    return vectors / np.sqrt(np.einsum("...d,...d->...", vectors, vectors)).clip(min=1e-9)[..., None]


def scaled(matrix: sparse.csr_array, factors: Floats) -> sparse.csr_array:
    """Each row times its factor."""
    result = matrix.astype(np.float32)
    result.data *= factors[row_numbers(result.indptr)]
    result.eliminate_zeros()
    return result


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return scaled(matrix, matrix.multiply(matrix).sum(axis=1).clip(min=1e-18) ** -0.5)


def grouping(groups: Ints, size: int) -> sparse.csr_array:
    """A row for each group, with a 1 for each of its members. Times a matrix, it adds up each group's rows."""
    members = np.arange(len(groups), dtype=np.int32)
    return sparse.csr_array((np.ones(len(groups), np.int32), (groups, members)), (size, len(groups)))


def cells(matrix: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    return matrix[rows, columns] if len(rows) else np.empty(0)


def ranks_within_rows(rows: Ints, scores: Floats) -> Ints:
    """From 0, for the highest score among those with the same sorted row number. Ties keep their order."""
    ranks = np.empty(len(rows), np.int32)
    ranks[np.lexsort((-scores, rows))] = np.arange(len(rows)) - np.searchsorted(rows, rows)
    return ranks


def factorised(matrix: sparse.csr_array, dimensions: int) -> tuple[Floats, Floats]:
    """Vectors for the rows and the columns, whose products approximate the matrix with its rows at length 1.

    This is the randomised SVD of Halko, Martinsson & Tropp (2011). Each side gets the roots of the singular values.
    """
    matrix = unit_rows(matrix)
    columns = np.random.RandomState(0).standard_normal((matrix.shape[1], dimensions + _SPARE_DIMENSIONS))
    for _ in range(_POWER_ITERATIONS + 1):
        columns = np.linalg.qr(matrix.T @ (matrix @ columns.astype(np.float32))).Q
    rows = matrix @ columns
    squares, turn = np.linalg.eigh((rows.T @ rows).astype(float))
    turn, roots = turn[:, ::-1][:, :dimensions], squares[::-1][:dimensions].clip(min=1e-9) ** 0.25
    return rows @ (turn / roots).astype(np.float32), columns @ (turn * roots).astype(np.float32)


@kernel
def vector_products(vectors: Floats, firsts: Ints, seconds: Ints) -> Floats:
    """The dot products of pairs of rows; NaN where one of the two is zero."""
    products = np.empty(len(firsts), np.float32)
    for pair in range(len(firsts)):
        product = np.dot(vectors[firsts[pair]], vectors[seconds[pair]])
        products[pair] = product if product != 0 else np.nan
    return products


class RowProducts:
    """The dot products of pairs of a sparse matrix's rows."""

    def __init__(self, matrix: sparse.csr_array) -> None:
        matrix.sort_indices()
        self._rows = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data.astype(np.float32)

    def between(self, firsts: Ints, seconds: Ints) -> Floats:
        return _row_products(*self._rows, firsts.astype(np.int32), seconds.astype(np.int32))


@kernel
def _row_products(offsets: Ints, columns: Ints, values: Floats, firsts: Ints, seconds: Ints) -> Floats:
    products = np.zeros(len(firsts))
    for pair in range(len(firsts)):
        shorter, longer = firsts[pair], seconds[pair]
        if offsets[shorter + 1] - offsets[shorter] > offsets[longer + 1] - offsets[longer]:
            shorter, longer = longer, shorter
        at, end = offsets[longer], offsets[longer + 1]
        for own in range(offsets[shorter], offsets[shorter + 1]):
            at = seek(columns, at, end, columns[own])
            if at < end and columns[at] == columns[own]:
                products[pair] += values[own] * values[at]
    return products
