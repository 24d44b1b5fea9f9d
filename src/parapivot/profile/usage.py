"""How a corpus uses its common words: the counts and vectors by which a substitute is fitted to a sentence.

Words count as standing together only if they do so between different neighbours, so this may be passed on.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, row_numbers
from parapivot.core.matrices import factorised
from parapivot.profile.counting import Counted, PairCounts
from parapivot.profile.neighbours import Neighbours
from parapivot.profile.words import RESERVED, UNKNOWN, Words

_MAX_PAIRS = 1_200_000  # of each kind
_MOST_DIMENSIONS, _FEWEST_DIMENSIONS = 96, 32
_TOKENS_A_DIMENSION = 4_000  # a small corpus gets fewer


class Slot(NamedTuple):
    """A place beside a word."""

    counts: str  # the field of `Neighbours`
    follows: bool
    words: int  # only so many of the commonest count there


#: The words in these places make up a word's `syntax` vector.
SLOTS = {
    "far_left": Slot("one_apart", False, 1_500),
    "left": Slot("bigrams", False, 8_000),
    "right": Slot("bigrams", True, 8_000),
    "far_right": Slot("one_apart", True, 1_500),
    "left_content": Slot("successive", False, 8_000),
    "right_content": Slot("successive", True, 8_000),
}


class Usage(NamedTuple):
    bigrams: PairCounts
    near: PairCounts  # lemmas, with the earlier row first
    syntax: Floats  # a vector for each word, by the SVD of its PMI with those (Levy, Goldberg & Dagan 2015)
    #: For each of `SLOTS` in turn, vectors of the commonest words. The product of one with a word's `syntax` vector
    #: estimates how strongly the two attract each other there.
    slots: Floats
    meaning: Floats | None = None  # a vector for each word, from a dictionary's definitions

    def slot_vectors(self) -> list[Floats]:
        return np.split(self.slots, np.cumsum([min(slot.words, len(self.syntax)) for slot in SLOTS.values()])[:-1])


def usage_of(words: Words, neighbours: Neighbours) -> Usage:
    def shareable(counted: Counted) -> PairCounts:
        pairs = counted.pairs.where(counted.is_varied)
        return pairs.where((np.minimum(*pairs.words()) > UNKNOWN) & (np.maximum(*pairs.words()) < words.common))

    blocks = []
    for counts, follows, top in SLOTS.values():
        pairs = shareable(getattr(neighbours, counts)).matrix(words.common)
        blocks.append(_attractions(pairs if follows else pairs.T.tocsr(), top))
    dimensions = int(np.clip(words.total // _TOKENS_A_DIMENSION, _FEWEST_DIMENSIONS, _MOST_DIMENSIONS))
    bigrams, near = (shareable(counted).commonest(_MAX_PAIRS) for counted in (neighbours.bigrams, neighbours.near))
    return Usage(bigrams, near, *factorised(sparse.hstack(blocks, "csr"), dimensions))


def _attractions(pairs: sparse.csr_array, top: int) -> sparse.csr_array:
    """log(1 + observed / expected) for each row's word and each of the commonest columns: a PMI that is 0 if unseen."""
    row_shares, column_totals = pairs.sum(axis=1) / max(pairs.sum(), 1), pairs.sum(axis=0)
    weights = pairs[:, :top].astype(np.float32)
    rows = row_numbers(weights.indptr)
    # Adding to what is expected keeps one chance meeting of two rare words from looking like a bond.
    weights.data[:] = np.log1p(weights.data / (row_shares[rows] * column_totals[weights.indices] + 0.5))
    weights.data[rows < len(RESERVED)] = 0
    return weights
