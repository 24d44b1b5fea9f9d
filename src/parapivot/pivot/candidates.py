"""Finding a phrase's best paraphrases by equation 4, without forming the product of the two tables."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Ints, Keys, distinct, find, row_numbers, take
from parapivot.core.parallel import blocks, thread_map
from parapivot.pivot.table import CountTable
from parapivot.pivot.top_k import Columns, Rows, top_k

_PHRASES_A_BLOCK = 20_000


class Candidates(NamedTuple):
    """Ordered by phrase, then best first. Of equally good candidates the commoner comes first."""

    phrases: Ints  # indices into the keys that were asked about
    keys: Keys


def occurrences(tables: list[CountTable], keys: Keys) -> Ints:
    return np.sum([take(table.occurrences, table.rows(keys), 0) for table in tables], axis=0)


def frequent_phrases(tables: list[CountTable], min_count: int) -> Keys:
    """The sorted keys of the phrases that occur often enough in the bitexts together."""
    keys = distinct(np.concatenate([table.keys[table.occurrences * len(tables) >= min_count] for table in tables]))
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
            matrix.data = np.divide(matrix.data, matrix.sum(axis=1)[row_numbers(matrix.indptr)], dtype=np.float32)
        return sparse.hstack(matrices, format="csr") if len(matrices) > 1 else matrices[0]

    def best(self, keys: Keys, top: int, threads: int = 1) -> Candidates:
        """Each phrase's `top` candidates other than itself."""
        given, columns = Rows.of(self._pivot_given_target(keys)), Columns.of(self._target_given_pivot)
        own_ids = take(self._ids, find(self._sorted_keys, keys), -1)

        def run(rows: slice) -> Ints:
            return top_k(given, columns, own_ids, rows.start, rows.stop, len(self._keys), top)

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
