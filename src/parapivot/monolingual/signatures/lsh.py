"""Signing, and the cosine that two signatures imply.

An event (phrase, feature, count) adds count * pool[hash(feature, salt_i)] to the phrase's sum i, and bit i
is whether that sum is at least 0. The pool holds integers, so the sums are exact in any order.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.arrays import Bools, Floats, Ints, Keys, find, inner_kernel, pack, row_numbers, sort_order
from parapivot.core.errors import ParapivotError
from parapivot.core.intrinsics import prefetch
from parapivot.core.keys import mix
from parapivot.monolingual.contexts.matrix import ContextMatrix

FORMAT_VERSION = 1
_SCALE = 1024  # of pool values and of real-valued weights
_KEPT_VALUES = 1 << 25  # of the projections of a batch's commonest features
_EVENTS_AHEAD = 4


class Batch(NamedTuple):
    events: Ints  # pack(phrase id, index into the features); quickest when grouped by phrase
    counts: Ints
    features: Keys


class Projection(NamedTuple):
    pool: Ints
    salts: Keys

    @classmethod
    def draw(cls, bits: int, pool: int, seed: int) -> "Projection":
        """A longer signature begins with the shorter one. RandomState's streams never change."""
        values = np.rint(np.random.RandomState(seed).standard_normal(pool) * _SCALE).astype(np.int16)
        salts = np.random.RandomState(seed + 1).randint(0, 2**64, bits, np.uint64)
        return cls(values, salts | np.uint64(1))


class Signatures(NamedTuple):
    bits: np.ndarray  # one row of bytes a phrase
    signed: Bools  # false for a phrase with no context

    def cosine(self, firsts: Ints, seconds: Ints) -> Floats:
        """cos(pi * Hamming distance / bits), or NaN if either phrase has no context."""
        distance = np.bitwise_count(self.bits[firsts] ^ self.bits[seconds]).sum(axis=1, dtype=np.uint16)
        cosine = np.cos(np.pi * distance / (8 * self.bits.shape[1]))
        return np.where(self.signed[firsts] & self.signed[seconds], cosine, np.nan)

    def save(self, path: Path, keys: Keys, settings: dict[str, object]) -> None:
        kind = pa.binary(self.bits.shape[1])
        bits = pa.FixedSizeBinaryArray.from_buffers(kind, len(keys), [None, pa.py_buffer(self.bits)])
        metadata = {name: str(value) for name, value in (settings | {"format_version": FORMAT_VERSION}).items()}
        table = pa.table({"key": keys, "signature": bits, "signed": self.signed}, metadata=metadata)
        pq.write_table(table, path, compression="none", use_dictionary=False)

    @classmethod
    def load(cls, path: Path, keys: Keys | None = None) -> "Signatures":
        """Those of some of its keys, or all."""
        table = pq.read_table(path)
        if int(table.schema.metadata[b"format_version"]) > FORMAT_VERSION:
            raise ParapivotError("was written by a newer parapivot.", "Upgrade parapivot.", path=path)
        if keys is not None:
            table = table.take(find(table["key"].to_numpy(), keys))
        bits = table["signature"].combine_chunks()
        width = bits.type.byte_width
        data = np.frombuffer(bits.buffers()[1] or b"", np.uint8)[: len(bits) * width]
        return cls(data.reshape(-1, width), np.array(table["signed"]))


class _Known(NamedTuple):
    """A feature's projection is the same for every phrase, so those of a batch's commonest are computed once."""

    rows: Ints  # of each feature. The last row serves all the rare ones in turn.
    values: Ints
    largest_count: int  # that sums of 32 bits can take
    places: Ints  # this and the next are working space
    partial: Ints

    @classmethod
    def of(cls, batch: Batch, projection: Projection) -> "_Known":
        bits, uses = len(projection.salts), np.bincount(batch.events & 0xFFFFFFFF)
        repeated = np.flatnonzero(uses > 1)
        kept = repeated[sort_order(len(batch.events) - uses[repeated])][: _KEPT_VALUES // bits]
        rows = np.full(len(uses), len(kept), np.int32)
        rows[kept] = np.arange(len(kept))
        values, places = np.empty((len(kept) + 1, bits), np.int16), np.empty(bits, np.uint32)
        _hash_all(batch.features[kept], projection, places, values)
        largest_count = (2**31 - 1) // int(np.abs(projection.pool).max(initial=1))
        return cls(rows, values.ravel(), largest_count, places, np.zeros(bits, np.int32))


def sign(stream: Iterable[Batch], phrases: range, projection: Projection) -> Signatures:
    """Sign a range of phrases from batches of events, in memory for those phrases alone."""
    sums = np.zeros((len(phrases), len(projection.salts)), np.int64)
    signed = np.zeros(len(phrases), bool)
    for batch in stream:
        _add_events(batch, phrases.start, _Known.of(batch, projection), projection, sums, signed)
    return Signatures(np.packbits(sums >= 0, axis=1), signed)


def weighted_events(matrix: ContextMatrix, phrases: range) -> tuple[Ints, Ints]:
    """Some rows of a matrix of real weights, such as PPMI, as events with integer counts."""
    offsets = matrix.offsets[phrases.start : phrases.stop + 1]
    cells = slice(offsets[0], offsets[-1])
    events = pack(row_numbers(offsets) + phrases.start, matrix.features[cells])
    return events, np.rint(matrix.weights[cells] * _SCALE).astype(np.int64)


@inner_kernel
def _hash(feature: np.uint64, projection: Projection, places: Ints, values: Ints) -> None:
    """Two loops, because the first can then use vector instructions."""
    key, pool_size, half = mix(feature), np.uint64(len(projection.pool)), np.uint64(32)
    for bit in range(len(values)):
        places[bit] = (((key * projection.salts[bit]) >> half) * pool_size) >> half
    for bit in range(len(values)):
        values[bit] = projection.pool[places[bit]]


@inner_kernel
def _hash_all(features: Keys, projection: Projection, places: Ints, values: Ints) -> None:
    for row, feature in enumerate(features):
        _hash(feature, projection, places, values[row])


@inner_kernel
def _carry(partial: Ints, total: Ints) -> None:
    for bit in range(len(partial)):
        total[bit] += partial[bit]
        partial[bit] = 0


@inner_kernel
def _add_events(batch: Batch, first: int, known: _Known, projection: Projection, sums: Ints, signed: Bools) -> None:
    """Vector units add 32 bits far faster than 64, so a phrase's sums start narrow and are carried when full."""
    events, partial, bits = batch.events, known.partial, len(known.partial)
    phrase, room = 0, 0
    for at, count in enumerate(batch.counts):
        ahead = known.rows[events[min(at + _EVENTS_AHEAD, len(events) - 1)] & 0xFFFFFFFF] * bits
        for place in range(ahead, ahead + bits, 32):
            prefetch(known.values, place)
        if (events[at] >> 32) - first != phrase or count > room:
            _carry(partial, sums[phrase])
            phrase, room = (events[at] >> 32) - first, known.largest_count
        signed[phrase] |= count > 0
        feature = events[at] & 0xFFFFFFFF
        start = known.rows[feature] * bits
        values = known.values[start : start + bits]
        if start + bits == len(known.values):
            _hash(batch.features[feature], projection, known.places, values)
        if count <= room:
            room -= count
            for bit in range(bits):
                partial[bit] += np.int32(count) * np.int32(values[bit])
        else:
            for bit in range(bits):
                sums[phrase, bit] += count * values[bit]
    if len(events):
        _carry(partial, sums[phrase])
