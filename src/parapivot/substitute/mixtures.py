"""Weighted sums of a sparse matrix's rows. SciPy's products would cost one sentence more than all its other work."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, kernel


class Rows(NamedTuple):
    """A sparse matrix, as a kernel takes it."""

    offsets: Ints
    columns: Ints
    values: Floats
    width: int

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "Rows":
        return cls.of_lists(matrix.indptr, matrix.indices, matrix.data, matrix.shape[1])

    @classmethod
    def of_lists(cls, offsets: Ints, columns: Ints, values: Floats, width: int) -> "Rows":
        return cls(offsets.astype(np.int64), columns.astype(np.int32), values.astype(np.float32), width)

    def cells(self, matrix: "Rows", rows: Ints, columns: Ints) -> Floats:
        """Some cells of its product with a matrix. `rows` are sorted, and a column of -1 gives 0."""
        return _products(self, matrix, rows.astype(np.int64), columns.astype(np.int64), matrix, False)

    def products(self, matrix: "Rows", rows: Ints, others: "Rows", other_rows: Ints) -> Floats:
        """The same, but the dot products of those rows with rows of another matrix."""
        return _products(self, matrix, rows.astype(np.int64), other_rows.astype(np.int64), others, True)


@kernel
def _products(weights: Rows, matrix: Rows, rows: Ints, wanted: Ints, others: Rows, by_others: bool) -> Floats:
    found, mixture = np.zeros(len(rows), np.float32), np.zeros(matrix.width, np.float32)
    start = 0
    while start < len(rows):
        row, end = rows[start], np.searchsorted(rows, rows[start], "right")
        parts = range(weights.offsets[row], weights.offsets[row + 1])
        for part in parts:
            for cell in range(matrix.offsets[weights.columns[part]], matrix.offsets[weights.columns[part] + 1]):
                mixture[matrix.columns[cell]] += weights.values[part] * matrix.values[cell]
        for at in range(start, end):
            if wanted[at] >= 0 and by_others:
                for cell in range(others.offsets[wanted[at]], others.offsets[wanted[at] + 1]):
                    found[at] += mixture[others.columns[cell]] * others.values[cell]
            elif wanted[at] >= 0:
                found[at] = mixture[wanted[at]]
        for part in parts:
            for cell in range(matrix.offsets[weights.columns[part]], matrix.offsets[weights.columns[part] + 1]):
                mixture[matrix.columns[cell]] = 0
        start = end
    return found


@kernel
def mixed_vectors(weights: Rows, vectors: Floats) -> Floats:
    """Their product with a dense matrix."""
    mixed = np.zeros((len(weights.offsets) - 1, vectors.shape[1]), np.float32)
    for row in range(len(mixed)):
        for part in range(weights.offsets[row], weights.offsets[row + 1]):
            for dimension in range(vectors.shape[1]):
                mixed[row, dimension] += weights.values[part] * vectors[weights.columns[part], dimension]
    return mixed
