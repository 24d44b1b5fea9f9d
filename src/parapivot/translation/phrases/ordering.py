"""Numbering all of a text's phrases in the order of Moses' table, by sorting its tokens instead of its phrases."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Ints, kernel, sort_order
from parapivot.core.text import Text
from parapivot.translation.phrases.moses import SEPARATOR, spelled_words


class OrderedPhrases(NamedTuple):
    """Spans that cross a sentence's end are numbered too, and never asked for."""

    ranks: Ints  # of the span at [start, length - 1]
    starts: Ints  # of one span for each rank
    lengths: Ints

    @classmethod
    def of(cls, text: Text, longest: int) -> "OrderedPhrases":
        """Moses sorts whole lines by their bytes, so the separator after a phrase sorts as one more word."""
        words = spelled_words(text)
        words = pa.concat_arrays([words, pa.array([f"{SEPARATOR} "], words.type)])
        word_ranks = np.argsort(pc.sort_indices(words).to_numpy()).astype(np.int32)
        tokens = np.pad(word_ranks[text.tokens], (0, longest), constant_values=len(words))  # equal to no word
        order = sort_order(*(tokens[place : place + len(text.tokens)] for place in range(longest)))
        return cls(*_rank(tokens, order, word_ranks[-1], longest))

    def at(self, starts: Ints, lengths: Ints) -> Ints:
        return self.ranks[starts, lengths - 1]

    def spans(self, ranks: Ints) -> tuple[Ints, Ints]:
        return self.starts[ranks], self.lengths[ranks]


@kernel
def _rank(tokens: Ints, order: Ints, separator: int, longest: int) -> tuple[Ints, Ints, Ints]:
    """A phrase's spans are a run of `order`. Its turn comes at the first that goes on above the separator."""
    ranks = np.empty((len(order), longest), np.int32)
    starts, lengths = np.empty(ranks.size, np.int32), np.empty(ranks.size, np.int8)
    run_start, rank = np.zeros(longest + 1, np.int64), np.full(longest + 1, -1)  # of the open run, by length
    ranked = 0
    for row, start in enumerate(order):
        for length in range(1, longest + 1):
            if rank[length] < 0 and tokens[start + length] > separator:
                rank[length], starts[ranked], lengths[ranked] = ranked, start, length
                ranked += 1
        shared = 0
        while row + 1 < len(order) and shared < longest and tokens[start + shared] == tokens[order[row + 1] + shared]:
            shared += 1
        for length in range(longest, shared, -1):  # these runs end here
            if rank[length] < 0:
                rank[length], starts[ranked], lengths[ranked] = ranked, start, length
                ranked += 1
            for member in order[run_start[length] : row + 1]:
                ranks[member, length - 1] = rank[length]
            run_start[length], rank[length] = row + 1, -1
    return ranks, starts[:ranked], lengths[:ranked]
