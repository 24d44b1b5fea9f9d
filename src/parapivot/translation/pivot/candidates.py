"""Finding a phrase's best paraphrases by equation 4, without forming the product of the two tables."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Ints, Keys, distinct, find, number, offsets_of, row_numbers, sort_order, take
from parapivot.core.parallel import blocks, thread_map
from parapivot.translation.pivot.table import CountTable, frequent_phrases, occurrences
from parapivot.translation.pivot.top_k import Columns, Rows, top_k

_PHRASES_A_BLOCK = 20_000
_PLACES_A_BLOCK = 4_000_000  # in their lists, filled or not


class Candidates(NamedTuple):
    """Ordered by phrase, then best first. Of equally good candidates the commoner comes first."""

    phrases: Ints  # indices into the keys that were asked about
    ids: Ints  # indices into the vocabulary
    vocabulary: Keys

    @property
    def keys(self) -> Keys:
        return self.vocabulary[self.ids]


class _Factors(NamedTuple):
    """One table's part of equation 4, for the pivots that can lead from the given phrases to another."""

    pivot_given_target: sparse.csr_array
    candidates: Keys
    target_given_pivot: sparse.csr_array  # one row a candidate

    @classmethod
    def of(cls, table: CountTable, keys: Keys, among: Keys | None) -> "_Factors":
        ids, examples = number(keys)
        counts = table.counts(keys[examples])
        shared = np.flatnonzero(counts.pivot_partners > 1)
        given, pivot_rows, pivot_totals = (
            counts.matrix()[:, shared],
            counts.pivot_rows[shared],
            counts.pivot_totals[shared],
        )
        given.data = np.divide(given.data, np.repeat(counts.target_totals, np.diff(given.indptr)), dtype=np.float32)
        del counts
        given = given[ids]
        candidates, linked = table.linked_to(pivot_rows, among)
        linked.data = np.divide(linked.data, pivot_totals[linked.indices], dtype=np.float32)
        return cls(given, candidates, linked)


class CandidateFinder:
    """For a fixed list of phrases. Several tables lie side by side: they share targets, but not pivots."""

    def __init__(self, tables: list[CountTable], keys: Keys, min_count: int = 1) -> None:
        among = frequent_phrases(tables, min_count) if min_count > 1 else None
        factors = [_Factors.of(table, keys, among) for table in tables]
        candidates = distinct(np.concatenate([part.candidates for part in factors]))
        # Numbering by frequency keeps the busiest accumulators together in the cache.
        counts = occurrences(tables, candidates)
        self._vocabulary = candidates[order := sort_order(counts.max(initial=0) - counts)]
        self._own_ids = take(sort_order(order), find(candidates, keys), -1)
        rows = [part.pivot_given_target for part in factors]
        columns = [_rows_at(part.target_given_pivot, find(part.candidates, self._vocabulary)) for part in factors]
        del factors
        self._pivot_given_target = _side_by_side(rows)
        self._target_given_pivot = _side_by_side(columns).T.tocsr()

    def best(self, top: int, threads: int = 1) -> Candidates:
        """Each phrase's `top` candidates other than itself."""
        given, columns = Rows.of(self._pivot_given_target), Columns.of(self._target_given_pivot)

        def run(rows: slice) -> tuple[Ints, Ints]:
            ids = top_k(given, columns, self._own_ids, rows.start, rows.stop, len(self._vocabulary), top)
            return np.count_nonzero(found := ids >= 0, axis=1), ids[found]

        block = min(_PHRASES_A_BLOCK, _PLACES_A_BLOCK // top + 1)
        parts = thread_map(run, blocks(len(self._own_ids), block), threads, "pivoting")
        lengths, ids = map(np.concatenate, zip(*parts, strict=True))
        return Candidates(row_numbers(offsets_of(lengths)), ids, self._vocabulary)

    def every(self, rows: slice = slice(None)) -> Candidates:
        """All that share a pivot with some of the phrases, which count from the first; in no order of merit."""
        product = self._pivot_given_target[rows] @ self._target_given_pivot
        phrases = row_numbers(product.indptr)
        different = product.indices != self._own_ids[rows][phrases]
        return Candidates(phrases[different], product.indices[different], self._vocabulary)


def _rows_at(matrix: sparse.csr_array, rows: Ints) -> sparse.csr_array:
    """With an empty row for each -1."""
    present = matrix[rows[rows >= 0]]
    offsets = present.indptr[offsets_of(rows >= 0)]
    return sparse.csr_array((present.data, present.indices, offsets), shape=(len(rows), matrix.shape[1]))


def _side_by_side(matrices: list[sparse.csr_array]) -> sparse.csr_array:
    return sparse.hstack(matrices, format="csr") if len(matrices) > 1 else matrices[0]
