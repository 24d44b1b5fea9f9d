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

from parapivot.contexts.matrix import ContextMatrix
from parapivot.core.arrays import Bools, Floats, Ints, Keys, kernel, pack, row_numbers
from parapivot.core.errors import ParapivotError
from parapivot.core.keys import mix

FORMAT_VERSION = 1
_SCALE = 1024  # of pool values and of real-valued weights
_CACHED_FEATURES = 1 << 14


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
    def load(cls, path: Path) -> "Signatures":
        table = pq.read_table(path)
        if int(table.schema.metadata[b"format_version"]) > FORMAT_VERSION:
            raise ParapivotError("was written by a newer parapivot.", "Upgrade parapivot.", path=path)
        bits = table["signature"].combine_chunks()
        width = bits.type.byte_width
        data = np.frombuffer(bits.buffers()[1] or b"", np.uint8)[: len(bits) * width]
        return cls(data.reshape(-1, width), np.array(table["signed"]))


def sign(stream: Iterable[Batch], phrases: range, projection: Projection) -> Signatures:
    """Sign a range of phrases from batches of events, in memory for those phrases alone."""
    sums = np.zeros((len(phrases), len(projection.salts)), np.int64)
    signed = np.zeros(len(phrases), bool)
    for events, counts, features in stream:
        _project(events, counts, phrases.start, features, projection, sums, signed)
    return Signatures(np.packbits(sums >= 0, axis=1), signed)


def weighted_events(matrix: ContextMatrix, phrases: range) -> tuple[Ints, Ints]:
    """Some rows of a matrix of real weights, such as PPMI, as events with integer counts."""
    offsets = matrix.offsets[phrases.start : phrases.stop + 1]
    cells = slice(offsets[0], offsets[-1])
    events = pack(row_numbers(offsets) + phrases.start, matrix.features[cells])
    return events, np.rint(matrix.weights[cells] * _SCALE).astype(np.int64)


@kernel
def _project(
    events: Ints, counts: Ints, first: int, feature_keys: Keys, projection: Projection, sums: Ints, signed: Bools
) -> None:
    # A feature's projection is the same for every phrase, so those of frequent features stay in a cache.
    bits, pool_size = len(projection.salts), np.uint64(len(projection.pool))
    cache, cached = np.empty((_CACHED_FEATURES, bits), np.int16), np.full(_CACHED_FEATURES, -1)
    for event, count in zip(events, counts):  # noqa: B905  (numba has no `strict`)
        if count == 0:
            continue
        phrase, feature = (event >> 32) - first, event & 0xFFFFFFFF
        line = feature % _CACHED_FEATURES
        values, total = cache[line], sums[phrase]
        if cached[line] != feature:
            cached[line], key = feature, mix(feature_keys[feature])
            for bit in range(bits):
                scattered = (key * projection.salts[bit]) >> np.uint64(32)
                values[bit] = projection.pool[(scattered * pool_size) >> np.uint64(32)]
        signed[phrase] = True
        if count < 2**31:  # vector units multiply 32 bits far faster than 64
            for bit in range(bits):
                total[bit] += np.int64(np.int32(count)) * values[bit]
        else:
            for bit in range(bits):
                total[bit] += count * values[bit]
