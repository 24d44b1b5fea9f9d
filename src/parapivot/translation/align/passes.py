"""One pass over a block of sentence pairs: the E-step, or decoding."""

from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, inner_kernel, kernel
from parapivot.core.intrinsics import atomic_add, prefetch
from parapivot.translation.align.hmm import Jumps, Lattice, hmm_posteriors, model1_posteriors, row_width
from parapivot.translation.align.pair_table import PairTable, find_slot, home_slot

#: Expected counts are integers in this unit, so that their sums do not depend on the threads.
COUNT_UNIT = 1 << 24
_NEGLIGIBLE = 1e-5


class Side(NamedTuple):
    """One side of the bitext, and the direction that emits its words."""

    tokens: Ints
    offsets: Ints
    null_emissions: Floats  # t(word | null)
    jumps: Jumps


class Counts(NamedTuple):
    """What one block adds to a side's null emissions and jumps."""

    null: Ints
    jumps: Floats


class Block(NamedTuple):
    first: int
    end: int
    target: Lattice
    pivot: Lattice
    slots: Ints


@inner_kernel
def _fill_emissions(table: PairTable, target: Side, pivot: Side, sentence: int, block: Block) -> tuple[int, int]:
    target_words = target.tokens[target.offsets[sentence] : target.offsets[sentence + 1]]
    pivot_words = pivot.tokens[pivot.offsets[sentence] : pivot.offsets[sentence + 1]]
    targets, pivots = len(target_words), len(pivot_words)
    pairs, probabilities, buckets, slots = table.pairs, table.probabilities, table.buckets, block.slots
    of_target, of_pivot = block.target.emission, block.pivot.emission
    target_width, pivot_width = row_width(pivots), row_width(targets)
    of_target[: targets * target_width] = 0
    of_pivot[: pivots * pivot_width] = 0
    for i in range(targets):
        word = np.int64(target_words[i]) << 32
        next_word = np.int64(target_words[min(i + 1, targets - 1)]) << 32
        block.target.null_emission[i] = target.null_emissions[target_words[i]]
        for j in range(pivots):
            prefetch(pairs, 2 * home_slot(next_word | pivot_words[j], buckets))
            slot = find_slot(pairs, buckets, word | pivot_words[j])
            # Unsigned indices spare numba's test for negative ones, which costs a fifth of this loop.
            slots[np.uint64(i * pivots + j)] = slot
            of_pivot[np.uint64(j * pivot_width + i + 1)] = probabilities[np.uint64(4 * slot + 2)]
            of_target[np.uint64(i * target_width + j + 1)] = probabilities[np.uint64(4 * slot + 3)]
    for j in range(pivots):
        block.pivot.null_emission[j] = pivot.null_emissions[pivot_words[j]]
    return targets, pivots


@inner_kernel
def expect(
    table: PairTable,
    target: Side,
    pivot: Side,
    block: Block,
    null_probability: float,
    use_hmm: bool,
    pair_counts: Ints,
    target_counts: Counts,
    pivot_counts: Counts,
) -> None:
    """Agreement training: a link's expected count is the product of its posteriors in the two directions."""
    of_target, of_pivot, slots = block.target.posterior, block.pivot.posterior, block.slots
    for sentence in range(block.first, block.end):
        targets, pivots = _fill_emissions(table, target, pivot, sentence, block)
        if use_hmm:
            hmm_posteriors(block.target, targets, pivots, null_probability, target.jumps, target_counts.jumps)
            hmm_posteriors(block.pivot, pivots, targets, null_probability, pivot.jumps, pivot_counts.jumps)
        else:
            model1_posteriors(block.target, targets, pivots, null_probability)
            model1_posteriors(block.pivot, pivots, targets, null_probability)
        target_width, pivot_width = row_width(pivots), row_width(targets)
        for i in range(targets):
            for j in range(pivots):
                agreement = of_target[np.uint64(i * target_width + j + 1)]
                agreement *= of_pivot[np.uint64(j * pivot_width + i + 1)]
                if agreement > _NEGLIGIBLE:
                    atomic_add(pair_counts, slots[i * pivots + j], np.int64(agreement * COUNT_UNIT))
        _count_nulls(target, sentence, block.target, target_counts.null)
        _count_nulls(pivot, sentence, block.pivot, pivot_counts.null)


@inner_kernel
def _count_nulls(side: Side, sentence: int, lattice: Lattice, counts: Ints) -> None:
    start = side.offsets[sentence]
    for step in range(side.offsets[sentence + 1] - start):
        counts[side.tokens[start + step]] += np.int64(lattice.null_posterior[step] * COUNT_UNIT)


@kernel
def decode(
    table: PairTable, target: Side, pivot: Side, block: Block, null_probability: float, threshold: float
) -> tuple[Ints, Ints]:
    """The number of links in each sentence, and the links as (pivot position, target position)."""
    words = target.offsets[block.end] - target.offsets[block.first]
    words += pivot.offsets[block.end] - pivot.offsets[block.first]
    links = np.empty((int(words / (2 * threshold)) + 1, 2), np.int16)  # a word's posteriors sum to 1 at most
    counts, found = np.zeros(block.end - block.first, np.int64), 0
    of_target, of_pivot, no_jump_counts = (block.target.posterior, block.pivot.posterior, np.empty(0, np.float32))
    for sentence in range(block.first, block.end):
        targets, pivots = _fill_emissions(table, target, pivot, sentence, block)
        if targets == 0 or pivots == 0:
            continue
        hmm_posteriors(block.target, targets, pivots, null_probability, target.jumps, no_jump_counts)
        hmm_posteriors(block.pivot, pivots, targets, null_probability, pivot.jumps, no_jump_counts)
        target_width, pivot_width = row_width(pivots), row_width(targets)
        for j in range(pivots):
            for i in range(targets):
                total = of_target[np.uint64(i * target_width + j + 1)]
                total += of_pivot[np.uint64(j * pivot_width + i + 1)]
                if total > 2 * threshold:
                    links[found, 0], links[found, 1] = j, i
                    counts[sentence - block.first] += 1
                    found += 1
    return counts, links[:found]
