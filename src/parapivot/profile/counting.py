"""Counting which words stand together, and whether they do so in more than one passage."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Bools, Floats, Ints, find, run_starts, take

_WORD_BITS = 24
_CONTEXT_BITS = np.uint64(16)


class PairCounts(NamedTuple):
    keys: Ints  # sorted
    counts: Floats

    def seen(self, firsts: Ints, seconds: Ints) -> Floats:
        """0 for a pair that was not seen, or was too rare to keep."""
        return take(self.counts, find(self.keys, pair_keys(firsts, seconds)), 0)

    def words(self) -> tuple[Ints, Ints]:
        return (self.keys >> _WORD_BITS).astype(np.int32), (self.keys % (1 << _WORD_BITS)).astype(np.int32)

    def where(self, kept: Bools) -> "PairCounts":
        return PairCounts(self.keys[kept], self.counts[kept])

    def commonest(self, limit: int) -> "PairCounts":
        return self if len(self.keys) <= limit else self.where(self.counts > np.sort(self.counts)[-limit - 1])

    def matrix(self, size: int) -> sparse.csr_array:
        """With a row for each first word."""
        firsts, seconds = self.words()
        offsets = np.searchsorted(firsts, np.arange(size + 1)).astype(np.int32)
        return sparse.csr_array((self.counts.astype(np.int32), seconds, offsets), (size, size))


def pair_keys(firsts: Ints, seconds: Ints) -> Ints:
    return firsts.astype(np.int64) << _WORD_BITS | seconds


class Counted(NamedTuple):
    pairs: PairCounts
    #: Whether each was seen between different neighbours. The others would chain up into the passage that has them.
    is_varied: Bools


def contexts_of(stream: Ints, width: int) -> Ints:
    """For each stretch that ends `width` words after its start, a hash of the word before it and the word after."""
    padded = np.pad(stream.astype(np.uint16), 1)
    return padded[: -width - 2] * np.uint16(40_503) + padded[width + 2 :]


def count(keys: Ints, contexts: Ints) -> Counted:
    """One sort serves both the counts and the contexts. It reuses the keys' memory."""
    packed = keys.view(np.uint64)
    packed <<= _CONTEXT_BITS
    packed |= contexts
    packed.sort()
    contexts = packed.astype(np.uint16)
    packed >>= _CONTEXT_BITS
    starts = run_starts(packed)
    counts = np.diff(starts, append=len(packed))
    return Counted(PairCounts(keys[starts], counts.astype(np.int32)), contexts[starts] != contexts[starts + counts - 1])
