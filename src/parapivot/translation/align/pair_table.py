"""A hash table from a word pair to its two translation probabilities.

One look-up serves both directions. A bucket of four pairs fills one cache line, so a look-up costs one
memory access, which the caller can prefetch.
"""

from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, inner_kernel, kernel
from parapivot.core.intrinsics import first_match

#: The probability of a pair that was pruned or never seen.
FLOOR = 1e-7
_EMPTY = -1
_WAYS = 4


class PairTable(NamedTuple):
    """Two views of the same 16-byte slots. The last slot stands for every absent pair."""

    pairs: Ints  # [2 * slot] is pack(target word, pivot word)
    probabilities: Floats  # [4 * slot + 2] is t(f|e) and [4 * slot + 3] is t(e|f)
    buckets: int


def make_pair_table(pairs: Ints, pivot_given_target: Floats, target_given_pivot: Floats) -> tuple[PairTable, Ints]:
    """The table, and the slot of each pair."""
    buckets = len(pairs) * 2 // 3 + 1
    size = 2 * (_WAYS * buckets + 1)
    memory = np.full(size + 8, _EMPTY, np.int64)
    memory = memory[-memory.ctypes.data % 64 // 8 :][:size]
    table = PairTable(memory, memory.view(np.float32), buckets)
    table.probabilities[-2:] = FLOOR
    return table, _insert(table, pairs, pivot_given_target, target_given_pivot)


@kernel
def home_slot(pair: int, buckets: int) -> int:
    scattered = (np.uint64(pair) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)
    return _WAYS * int((scattered * np.uint64(buckets)) >> np.uint64(32))


@inner_kernel
def find_slot(pairs: Ints, buckets: int, pair: int) -> int:
    home, absent = home_slot(pair, buckets), _WAYS * buckets
    while True:
        # Whether a pair is present is a coin toss, and a mispredicted branch costs more than the look-up.
        way = first_match(pairs, 2 * home, pair)
        missed = way >> 2
        if missed * (pairs[np.uint64(2 * (home + _WAYS - 1))] - _EMPTY) == 0:  # else the bucket is full: go on
            return home + way + missed * (absent - home - _WAYS)
        home = 0 if home + _WAYS == absent else home + _WAYS


@kernel
def _insert(table: PairTable, pairs: Ints, pivot_given_target: Floats, target_given_pivot: Floats) -> Ints:
    slots = np.empty(len(pairs), np.int64)
    for row, pair in enumerate(pairs):
        slot = home_slot(pair, table.buckets)
        while table.pairs[2 * slot] != _EMPTY:
            slot = (slot + 1) % (_WAYS * table.buckets)
        table.pairs[2 * slot] = pair
        table.probabilities[4 * slot + 2] = max(pivot_given_target[row], FLOOR)
        table.probabilities[4 * slot + 3] = max(target_given_pivot[row], FLOOR)
        slots[row] = slot
    return slots
