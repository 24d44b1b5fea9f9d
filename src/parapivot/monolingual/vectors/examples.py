"""CBOW's examples from a block of text: subsampled words, their windows, and negative samples."""

from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, inner_kernel

#: Follows each sentence in a stream of word ids.
SENTENCE_END = -1
NEGATIVES = 5

_SUBSAMPLING = 1e-4
_NOISE_ENTRIES_A_WORD = 32
#: A block's negative samples come from a pool, of one draw for this many words, so that it touches few rows.
_WORDS_A_DRAW = 4


class Sampling(NamedTuple):
    keep_chances: Floats  # by word
    noise: Ints  # words, each in proportion to its chance as a negative sample
    window: int

    @classmethod
    def from_counts(cls, counts: Ints, window: int) -> "Sampling":
        rarity = _SUBSAMPLING * counts.sum() / counts
        keep_chances = np.minimum(np.sqrt(rarity) + rarity, 1)  # word2vec's code, not its paper's equation 5
        totals = np.cumsum(np.sqrt(counts * np.sqrt(counts)))  # the power of 3/4, by roots, which round alike anywhere
        entries = _NOISE_ENTRIES_A_WORD * len(counts)
        noise = np.searchsorted(totals, (np.arange(entries) + 0.5) / entries * totals[-1])
        return cls(keep_chances, noise.astype(np.int32), window)


class Examples(NamedTuple):
    """Word `i` of a text is predicted from the others in `starts[i]:ends[i]`."""

    rows: Ints  # each word's input row, then each word's output row, then the output rows of the pool
    starts: Ints
    ends: Ints


def most_rows(words: int) -> int:
    """The length of `Examples.rows` for this many words."""
    return 2 * words + words // _WORDS_A_DRAW + NEGATIVES


def draw_examples(stream: Ints, sampling: Sampling, random: np.random.Generator) -> Examples:
    room = most_rows(len(stream))
    rows, (starts, ends) = np.empty(room, np.int32), np.empty((2, len(stream)), np.int32)
    count = _draw(stream, *sampling, random.random(room), rows, starts, ends)
    return Examples(rows[: most_rows(count)], starts[:count], ends[:count])


@inner_kernel
def _draw(
    stream: Ints, keep_chances: Floats, noise: Ints, window: int, randoms: Floats, rows: Ints, starts: Ints, ends: Ints
) -> int:
    """Returns how many words were kept. `randoms` holds two numbers for each of the stream, and then the pool's."""
    count = sentence_start = 0
    for place in range(len(stream) + 1):
        if place == len(stream) or stream[place] == SENTENCE_END:
            for word in range(sentence_start, count):
                reach = 1 + int(randoms[len(stream) + word] * window)
                starts[word], ends[word] = max(word - reach, sentence_start), min(word + reach + 1, count)
            sentence_start = count
        else:
            rows[count] = stream[place]
            count += randoms[place] < keep_chances[stream[place]]
    first_output = len(keep_chances)
    for word in range(count):
        rows[count + word] = first_output + rows[word]
    for draw in range(count // _WORDS_A_DRAW + NEGATIVES):
        rows[2 * count + draw] = first_output + noise[int(randoms[2 * len(stream) + draw] * len(noise))]
    return count
