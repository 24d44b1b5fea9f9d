"""The best K of each row of a sparse product, exactly, without computing most of it.

A pivot such as *de* links a hundred thousand phrases, nearly all with a tiny probability. So a long column
is read in falling order, and only until the unread tails of all columns together could add no more than a
fraction of the K-th best score. The few candidates that this could still lift into the top K then look
their tails up. The idea is that of MaxScore (Turtle & Flood 1995).
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, inner_kernel, kernel, seek

_HEAD = 128  # of each column, always read
_SLACK = 0.5


class Rows(NamedTuple):
    offsets: Ints
    ids: Ints
    probabilities: Floats

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "Rows":
        return cls(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.data)


class Columns(NamedTuple):
    """p(e2|f) for each f. A long column is in falling order, and `sorted_ids` with `places` finds its cells."""

    offsets: Ints
    ids: Ints
    probabilities: Floats
    sorted_ids: Ints
    places: Ints

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "Columns":
        matrix.sort_indices()
        offsets, sorted_ids, probabilities = Rows.of(matrix)
        ids, probabilities, places = sorted_ids.copy(), probabilities.copy(), np.zeros_like(sorted_ids)
        for column in np.flatnonzero(np.diff(offsets) > _HEAD):  # few; and numba takes seconds to compile a sort
            start, end = offsets[column], offsets[column + 1]
            falling = start + np.argsort(-probabilities[start:end], kind="stable")
            ids[start:end], probabilities[start:end] = ids[falling], probabilities[falling]
            places[falling] = np.arange(end - start)
        return cls(offsets, ids, probabilities, sorted_ids, places)


@inner_kernel
def _add(columns: Columns, start: int, end: int, weight: float, sums: Floats, touched: Ints, seen: int) -> int:
    for cell in range(np.uint64(start), np.uint64(end)):
        e2 = np.uint32(columns.ids[cell])
        touched[np.uint64(seen)] = e2
        seen += sums[e2] == 0
        sums[e2] += weight * columns.probabilities[cell]
    return seen


@inner_kernel
def _offer(e2: int, score: np.float32, ids: Ints, scores: Floats) -> None:
    """Insert into a list that is kept best first. Among equals the lower id wins."""
    rank = top = len(ids)
    while rank > 0 and (score > scores[rank - 1] or (score == scores[rank - 1] and e2 < ids[rank - 1])):
        if rank < top:
            scores[rank], ids[rank] = scores[rank - 1], ids[rank - 1]
        rank -= 1
    if rank < top:
        scores[rank], ids[rank] = score, e2


@kernel
def top_k(rows: Rows, columns: Columns, own_ids: Ints, first: int, end: int, candidates: int, top: int) -> Ints:
    """For rows `first` to `end`, the ids of the best candidates other than their own; -1 fills a short list."""
    best, scores = np.full((end - first, top), -1, np.int32), np.empty(top, np.float32)
    sums, touched = np.zeros(candidates), np.empty(candidates + 1, np.uint32)
    most_pivots = rows.offsets[end] - rows.offsets[first]
    long_cells, read = np.empty(most_pivots, np.int64), np.empty(most_pivots, np.int64)
    for e1 in range(first, end):
        ids, seen, long_columns = best[e1 - first], 0, 0
        for cell in range(rows.offsets[e1], rows.offsets[e1 + 1]):
            start, stop = columns.offsets[rows.ids[cell]], columns.offsets[rows.ids[cell] + 1]
            weight = np.float64(rows.probabilities[cell])
            seen = _add(columns, start, min(stop, start + _HEAD), weight, sums, touched, seen)
            long_cells[long_columns] = cell
            long_columns += stop - start > _HEAD

        floor = slack = 0.0  # the K-th best score is at least `floor`; unread cells add at most `slack`
        unfinished = 0
        if long_columns:
            scores[:] = 0
            for e2 in touched[:seen]:
                if sums[e2] > scores[-1] and e2 != own_ids[e1]:
                    _offer(e2, np.float32(sums[e2]), ids, scores)
            floor = scores[-1] * (1 - 1e-6)
        for cell in long_cells[:long_columns]:
            start, stop = columns.offsets[rows.ids[cell]], columns.offsets[rows.ids[cell] + 1]
            weight, place = np.float64(rows.probabilities[cell]), start + _HEAD
            while place < stop and weight * columns.probabilities[place] * long_columns > _SLACK * floor:
                place += 1
            seen = _add(columns, start + _HEAD, place, weight, sums, touched, seen)
            if place < stop:
                slack += weight * columns.probabilities[place]
                long_cells[unfinished], read[unfinished] = cell, place - start
                unfinished += 1

        scores[:], ids[:] = 0, -1
        for e2 in touched[:seen]:
            score, sums[e2] = sums[e2], 0
            if score + slack < floor or e2 == own_ids[e1]:
                continue
            for column in range(unfinished):
                cell = long_cells[column]
                start, stop = columns.offsets[rows.ids[cell]], columns.offsets[rows.ids[cell] + 1]
                at = seek(columns.sorted_ids, start, stop, e2)
                if at < stop and columns.sorted_ids[at] == e2 and columns.places[at] >= read[column]:
                    score += np.float64(rows.probabilities[cell]) * columns.probabilities[start + columns.places[at]]
            _offer(e2, np.float32(score), ids, scores)
            floor = max(floor, scores[-1] * (1 - 1e-6))
    return best
