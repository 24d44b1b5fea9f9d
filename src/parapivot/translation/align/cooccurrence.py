"""The first iteration of joint Model 1.

From a uniform start, every cell of an I by J sentence pair has the expected count 1 / (I * J). So the
counts can be summed one target word at a time and pruned at once, and the table of all pairs that ever
co-occur, the largest that alignment would need, never exists.
"""

import numpy as np

from parapivot.core.arrays import Floats, Ints, kernel, offsets_of, row_numbers, run_starts
from parapivot.core.parallel import thread_map
from parapivot.core.text import Text

_TOKENS_A_BLOCK = 100_000


def first_iteration(target: Text, pivot: Text, prune: float, threads: int) -> tuple[Ints, Floats, Floats]:
    """Packed word pairs, t(f|e) and t(e|f)."""
    cell_weights = 1 / np.maximum(target.lengths * pivot.lengths, 1)
    pivot_totals = np.bincount(
        pivot.tokens, np.repeat(cell_weights * target.lengths, pivot.lengths), len(pivot.vocabulary)
    )
    starts = offsets_of(target.word_counts)
    sentences = _group_by_word(target.tokens, row_numbers(target.offsets), starts)
    edges = [*run_starts(starts[:-1] // _TOKENS_A_BLOCK), len(starts) - 1]

    def count(block: int) -> tuple[Ints, Floats, Floats]:
        words = edges[block], edges[block + 1]
        return _count(*words, starts, sentences, pivot.tokens, pivot.offsets, cell_weights, pivot_totals, prune)

    pairs, forward, backward = zip(*thread_map(count, range(len(edges) - 1), threads), strict=True)
    return np.concatenate(pairs), np.concatenate(forward), np.concatenate(backward)


@kernel
def _group_by_word(tokens: Ints, sentences: Ints, starts: Ints) -> Ints:
    grouped, places = np.empty_like(sentences), starts.copy()
    for position, word in enumerate(tokens):
        grouped[places[word]] = sentences[position]
        places[word] += 1
    return grouped


@kernel
def _count(
    first_word: int,
    end_word: int,
    starts: Ints,
    sentences: Ints,
    pivot_tokens: Ints,
    pivot_offsets: Ints,
    cell_weights: Floats,
    pivot_totals: Floats,
    prune: float,
) -> tuple[Ints, Floats, Floats]:
    cells = 0
    for sentence in sentences[starts[first_word] : starts[end_word]]:
        cells += pivot_offsets[sentence + 1] - pivot_offsets[sentence]
    room = min(cells, (end_word - first_word) * len(pivot_totals))
    pairs, forward, backward = (np.empty(room, np.int64), np.empty(room, np.float32), np.empty(room, np.float32))
    counts, partners = np.zeros(len(pivot_totals)), np.empty(len(pivot_totals) + 1, np.int32)
    kept = 0
    for word in range(first_word, end_word):
        total, seen = 0.0, 0
        for sentence in sentences[starts[word] : starts[word + 1]]:
            weight = cell_weights[sentence]
            for position in range(pivot_offsets[sentence], pivot_offsets[sentence + 1]):
                partner = pivot_tokens[position]
                partners[seen] = partner
                seen += counts[partner] == 0
                counts[partner] += weight
            total += weight * (pivot_offsets[sentence + 1] - pivot_offsets[sentence])
        for partner in partners[:seen]:
            count, counts[partner] = counts[partner], 0
            if count >= prune * min(total, pivot_totals[partner]):
                pairs[kept] = (word << 32) | partner
                forward[kept], backward[kept] = count / total, count / pivot_totals[partner]
                kept += 1
    return pairs[:kept].copy(), forward[:kept].copy(), backward[:kept].copy()
