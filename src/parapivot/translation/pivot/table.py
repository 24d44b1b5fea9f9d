"""A count table on disk. Only the rows that a task needs are ever in memory."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from parapivot.core.arrays import Bools, Ints, Keys, distinct, find, inner_kernel, offsets_of, run_starts, take
from parapivot.core.tables import read_column, read_groups, read_rows, row_count


class Counts(NamedTuple):
    """c(e, f) for some phrases, as sparse rows. A phrase's partners are the distinct phrases linked to it."""

    offsets: Ints  # a phrase that the table lacks has an empty row
    pivot_ids: Ints  # among the pivots of these phrases
    joint: Ints
    segments: Ints
    target_totals: Ints
    pivot_totals: Ints  # this and the rest are of the whole table
    pivot_partners: Ints
    pivot_rows: Ints
    pairs: int
    discount: float  # Kneser-Ney's D

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "Counts":
        """From a whole table of c(e, f) in memory, with sorted rows. Every count stands for one segment."""
        joint, pivot_ids = matrix.data.astype(np.int32), matrix.indices.astype(np.int32)
        once, twice = int(np.sum(joint == 1)), int(np.sum(joint == 2))
        return cls(
            offsets=matrix.indptr.astype(np.int64),
            pivot_ids=pivot_ids,
            joint=joint,
            segments=joint,
            target_totals=matrix.sum(axis=1).astype(np.int32),
            pivot_totals=matrix.sum(axis=0).astype(np.int32),
            pivot_partners=np.bincount(pivot_ids, minlength=matrix.shape[1]).astype(np.int32),
            pivot_rows=np.arange(matrix.shape[1], dtype=np.int32),
            pairs=len(joint),
            discount=once / max(once + 2 * twice, 1),
        )

    def of_pivots(self, kept: Bools) -> "Counts":
        """As if the table had only some of these phrases' pivots."""
        cells = kept[self.pivot_ids]
        offsets, totals = (offsets_of(each)[self.offsets] for each in (cells, self.joint * cells))
        own = {name: getattr(self, name)[cells] for name in ("pivot_ids", "joint", "segments")}
        return self._replace(offsets=offsets, target_totals=np.diff(totals).astype(self.target_totals.dtype), **own)

    def matrix(self) -> sparse.csr_array:
        return _matrix(self.joint, self.pivot_ids, self.offsets, len(self.pivot_rows))


class CountTable:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        self.targets, self.pivots, self.pairs = (folder / f"{name}.parquet" for name in ("targets", "pivots", "pairs"))
        self.threads = threads

    def keys(self) -> Keys:
        return read_column(self.targets, "key")

    def rows(self, keys: Keys) -> Ints:
        """-1 for a phrase that is in no pair."""
        return find(self.keys(), keys)

    def _cells(self, *columns: str) -> Iterator[list[Ints]]:
        for group in read_groups(self.pairs, ["target_id", "pivot_id", "count", *columns], self.threads):
            yield [column.to_numpy() for column in group.columns]

    def counts(self, keys: Keys) -> Counts:
        """One row for each of some sorted, distinct keys, from one pass over the table."""
        rows = self.rows(keys)
        wanted, used = _marked(rows, row_count(self.targets)), np.zeros(row_count(self.pivots), bool)
        margins = np.zeros((len(used), 2), np.int32)  # each pivot's total and partners, in one cache line
        lengths, parts, once, twice = np.zeros(len(wanted), np.int32), [], 0, 0
        for target_ids, pivot_ids, joint, segments in self._cells("segments"):
            kept = wanted[target_ids]
            _tally(target_ids, pivot_ids, joint, kept, margins, used, lengths)
            once, twice = once + int(np.sum(joint == 1)), twice + int(np.sum(joint == 2))
            parts.append([pivot_ids[kept], joint[kept], segments[kept]])
        pivot_rows = np.flatnonzero(used).astype(np.int32)
        totals, partners = margins[pivot_rows, 0], margins[pivot_rows, 1]
        del margins
        pivot_ids, joint, segments = _joined(parts)
        pivot_ids = (np.cumsum(used, dtype=np.int32) - 1)[pivot_ids]
        offsets = offsets_of(take(lengths, rows, 0))
        target_totals = take(read_column(self.targets, "count", np.int32), rows, 0)
        whole = row_count(self.pairs), once / max(once + 2 * twice, 1)
        return Counts(offsets, pivot_ids, joint, segments, target_totals, totals, partners, pivot_rows, *whole)

    def linked_to(self, pivot_rows: Ints, among: Keys | None) -> tuple[Keys, sparse.csr_array]:
        """The phrases that are linked to some sorted pivots, and c(e, f) with a column for each of those."""
        columns = np.full(row_count(self.pivots), -1, np.int32)
        columns[pivot_rows] = np.arange(len(pivot_rows))
        size = row_count(self.targets)
        wanted, parts = np.ones(size, bool) if among is None else _marked(self.rows(among), size), []
        for target_ids, pivot_ids, joint in self._cells():
            own_columns = columns[pivot_ids]
            kept = (own_columns >= 0) & wanted[target_ids]
            parts.append([target_ids[kept], own_columns[kept], joint[kept]])
        target_ids, pivot_ids, joint = _joined(parts)
        starts = run_starts(target_ids)
        matrix = _matrix(joint, pivot_ids, np.append(starts, len(joint)), len(pivot_rows))
        return self.keys()[target_ids[starts]], matrix


@inner_kernel
def _tally(targets: Ints, pivots: Ints, joint: Ints, kept: Bools, margins: Ints, used: Bools, lengths: Ints) -> None:
    for cell, pivot in enumerate(pivots):
        margins[pivot, 0] += joint[cell]
        margins[pivot, 1] += 1
        if kept[cell]:
            used[pivot] = True
            lengths[targets[cell]] += 1


def _marked(rows: Ints, size: int) -> Bools:
    marked = np.zeros(size, bool)
    marked[rows[rows >= 0]] = True
    return marked


def _joined(parts: list[list[Ints]]) -> list[Ints]:
    """Each column's parts end to end, letting go of them on the way."""
    return [np.concatenate([part.pop(0) for part in parts]) for _ in range(len(parts[0]))]


def _matrix(joint: Ints, pivot_ids: Ints, offsets: Ints, pivots: int) -> sparse.csr_array:
    offsets = offsets.astype(np.int32) if offsets[-1] < 2**31 else offsets  # else scipy widens the ids too
    return sparse.csr_array((joint, pivot_ids, offsets), shape=(len(offsets) - 1, pivots))


def open_tables(folders: Sequence[Path], threads: int = 1) -> list[CountTable]:
    """One for each bitext."""
    return [CountTable(folder, threads) for folder in folders]


def occurrences(tables: list[CountTable], keys: Keys) -> Ints:
    """In the bitexts together."""
    return np.sum([take(read_column(t.targets, "occurrences", np.int32), t.rows(keys), 0) for t in tables], axis=0)


def frequent_phrases(tables: list[CountTable], min_count: int) -> Keys:
    """The sorted keys of the phrases that occur often enough in the bitexts together."""
    groups = (group for table in tables for group in read_groups(table.targets, ["key", "occurrences"], table.threads))
    keys = np.concatenate([g["key"].to_numpy()[g["occurrences"].to_numpy() * len(tables) >= min_count] for g in groups])
    if len(tables) == 1:
        return keys
    keys = distinct(keys)
    return keys[occurrences(tables, keys) >= min_count]


def texts_of(tables: list[CountTable], keys: Keys) -> pa.Array:
    """The text of target phrases, each from the first table that has it."""
    places = np.full(len(keys), -1)
    parts: list[pa.Array] = []
    for table in tables:
        rows = table.rows(keys)
        wanted = (rows >= 0) & (places < 0)
        places[wanted] = sum(map(len, parts)) + np.arange(wanted.sum())
        parts.append(read_rows(table.targets, rows[wanted], ["phrase"])["phrase"].combine_chunks())
    return pa.concat_arrays(parts).take(places)
