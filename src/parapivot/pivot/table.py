"""A count table in memory, with one row of pivots for each target phrase."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from parapivot.core.arrays import Ints, Keys, find
from parapivot.core.tables import read_column, read_rows


class Counts(NamedTuple):
    """c(e, f) as sparse rows, with its totals. A phrase's partners are the distinct phrases linked to it."""

    offsets: Ints
    pivot_ids: Ints
    joint: Ints
    segments: Ints
    target_totals: Ints
    pivot_totals: Ints
    pivot_partners: Ints
    discount: float  # Kneser-Ney's D


def make_counts(target_ids: Ints, pivot_ids: Ints, joint: Ints, segments: Ints, shape: tuple[int, int]) -> Counts:
    offsets = np.searchsorted(target_ids, np.arange(shape[0] + 1, dtype=target_ids.dtype))
    target_totals, pivot_totals = np.zeros(shape[0], np.int32), np.zeros(shape[1], np.int32)
    pivot_partners = np.zeros(shape[1], np.int32)
    np.add.at(target_totals, target_ids, joint)
    np.add.at(pivot_totals, pivot_ids, joint)
    np.add.at(pivot_partners, pivot_ids, np.int32(1))
    once, twice = int(np.count_nonzero(joint == 1)), int(np.count_nonzero(joint == 2))
    discount = once / max(once + 2 * twice, 1)
    return Counts(offsets, pivot_ids, joint, segments, target_totals, pivot_totals, pivot_partners, discount)


class CountTable:
    def __init__(self, folder: Path) -> None:
        self.targets, self.pivots, self.pairs = (folder / f"{name}.parquet" for name in ("targets", "pivots", "pairs"))

    @cached_property
    def keys(self) -> Keys:
        return read_column(self.targets, "key")

    @cached_property
    def occurrences(self) -> Ints:
        return read_column(self.targets, "occurrences").astype(np.int32)

    @cached_property
    def counts(self) -> Counts:
        target_ids, pivot_ids, joint, segments = (
            read_column(self.pairs, name) for name in ("target_id", "pivot_id", "count", "segments")
        )
        shape = len(self.keys), pq.ParquetFile(self.pivots).metadata.num_rows
        return make_counts(target_ids, pivot_ids, joint, segments, shape)

    def matrix(self) -> sparse.csr_array:
        counts = self.counts
        offsets = counts.offsets.astype(np.int32) if counts.offsets[-1] < 2**31 else counts.offsets
        shape = len(counts.target_totals), len(counts.pivot_totals)
        return sparse.csr_array((counts.joint, counts.pivot_ids, offsets), shape=shape)

    def rows(self, keys: Keys) -> Ints:
        """-1 for a phrase that is in no pair."""
        return find(self.keys, keys)


def texts_of(tables: list[CountTable], keys: Keys, column: str = "phrase") -> pa.Array:
    """The text (or label) of target phrases, each from the first table that has it."""
    places = np.full(len(keys), -1)
    parts: list[pa.Array] = []
    for table in tables:
        rows = table.rows(keys)
        wanted = (rows >= 0) & (places < 0)
        places[wanted] = sum(map(len, parts)) + np.arange(wanted.sum())
        parts.append(read_rows(table.targets, rows[wanted], [column])[column].combine_chunks())
    return pa.concat_arrays(parts).take(places)
