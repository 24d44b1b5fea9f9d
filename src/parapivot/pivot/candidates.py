"""Finding a phrase's best paraphrases by equation 4, without forming the product of the two tables."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, Keys, distinct, find, kernel, row_numbers, take
from parapivot.core.parallel import blocks, thread_map
from parapivot.pivot.table import CountTable

_PHRASES_A_BLOCK = 5_000


class Candidates(NamedTuple):
    """Ordered by phrase, then best first. Of equally good candidates the commoner comes first."""

    phrases: Ints  # indices into the keys that were asked about
    keys: Keys


class _Rows(NamedTuple):
    offsets: Ints
    ids: Ints
    probabilities: Floats


def occurrences(tables: list[CountTable], keys: Keys) -> Ints:
    return np.sum([take(table.occurrences, table.rows(keys), 0) for table in tables], axis=0)


def frequent_phrases(tables: list[CountTable], min_count: int) -> Keys:
    """The sorted keys of the phrases that occur often enough in the bitexts together."""
    keys = distinct(
        np.concatenate([table.keys[table.occurrences * len(tables) >= min_count] for table in tables])
    )
    return keys[occurrences(tables, keys) >= min_count]


class CandidateFinder:
    """Several tables are laid side by side: their pivots stay apart and their targets are shared."""

    def __init__(self, tables: list[CountTable], min_count: int = 1) -> None:
        self._tables = tables
        self._sorted_keys = frequent_phrases(tables, min_count)
        # Numbering by frequency keeps the busiest accumulators together in the cache.
        by_frequency = np.argsort(-occurrences(tables, self._sorted_keys), kind="stable")
        self._keys, self._ids = self._sorted_keys[by_frequency], np.argsort(by_frequency)
        columns = []
        for table in tables:
            matrix = _rows_of(table, self._keys).T.tocsr()
            totals = np.repeat(table.counts.pivot_totals, np.diff(matrix.indptr))
            matrix.data = np.divide(matrix.data, totals, dtype=np.float32)
            columns.append(matrix)
        self._target_given_pivot = sparse.vstack(columns, format="csr") if len(columns) > 1 else columns[0]

    def _pivot_given_target(self, keys: Keys) -> sparse.csr_array:
        matrices = [_rows_of(table, keys) for table in self._tables]
        for matrix in matrices:
            matrix.data = np.divide(
                matrix.data, matrix.sum(axis=1)[row_numbers(matrix.indptr)], dtype=np.float32
            )
        return sparse.hstack(matrices, format="csr") if len(matrices) > 1 else matrices[0]

    def best(self, keys: Keys, top: int, threads: int = 1) -> Candidates:
        """Each phrase's `top` candidates other than itself."""
        left, right = (
            _Rows(matrix.indptr, matrix.indices, matrix.data)
            for matrix in (self._pivot_given_target(keys), self._target_given_pivot)
        )
        own_ids = take(self._ids, find(self._sorted_keys, keys), -1)

        def run(rows: slice) -> Ints:
            return _best(
                left, right, own_ids, rows.start, rows.stop, np.zeros(len(self._keys), np.float32), top
            )

        ids = np.concatenate(list(thread_map(run, blocks(len(keys), _PHRASES_A_BLOCK), threads, "pivoting")))
        return Candidates(np.nonzero(ids >= 0)[0].astype(np.int32), self._keys[ids[ids >= 0]])

    def every(self, keys: Keys) -> Candidates:
        """All that share a pivot with each phrase, in no order of merit."""
        product = self._pivot_given_target(keys) @ self._target_given_pivot
        phrases, candidates = row_numbers(product.indptr), self._keys[product.indices]
        different = candidates != keys[phrases]
        return Candidates(phrases[different], candidates[different])


def _rows_of(table: CountTable, keys: Keys) -> sparse.csr_array:
    """c(e, f) with one row for each key; an empty one if the table lacks it."""
    rows = table.rows(keys)
    present = table.matrix()[rows[rows >= 0]]
    offsets = present.indptr[np.append(0, np.cumsum(rows >= 0))]
    return sparse.csr_array((present.data, present.indices, offsets), shape=(len(keys), present.shape[1]))


@kernel
def _best(left: _Rows, right: _Rows, own_ids: Ints, first: int, end: int, sums: Floats, top: int) -> Ints:
    best, scores = np.full((end - first, top), -1, np.int32), np.empty(top, np.float32)
    touched = np.empty(len(sums) + 1, np.uint32)
    for e1 in range(first, end):
        seen = 0
        for pair in range(left.offsets[e1], left.offsets[e1 + 1]):
            f, f_given_e1 = left.ids[pair], left.probabilities[pair]
            for other in range(np.uint64(right.offsets[f]), np.uint64(right.offsets[f + 1])):
                e2 = np.uint32(right.ids[other])
                touched[np.uint64(seen)] = e2
                seen += sums[e2] == 0
                sums[e2] += right.probabilities[other] * f_given_e1
        ids = best[e1 - first]
        scores[:] = 0
        for e2 in touched[:seen]:
            score, sums[e2] = sums[e2], 0
            if score < scores[top - 1] or e2 == own_ids[e1]:
                continue
            rank = top
            while rank > 0 and (
                score > scores[rank - 1] or (score == scores[rank - 1] and e2 < ids[rank - 1])
            ):
                if rank < top:
                    scores[rank], ids[rank] = scores[rank - 1], ids[rank - 1]
                rank -= 1
            if rank < top:
                scores[rank], ids[rank] = score, e2
    return best
