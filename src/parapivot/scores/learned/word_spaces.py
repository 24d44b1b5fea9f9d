"""Features that compare two phrases word by word, which reach pairs that the corpora never saw whole."""

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, find, inner_kernel, kernel
from parapivot.core.intrinsics import LANES, lane_sum, load, spread
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.learned.strings import contains, information

_DIMENSIONS = 192
MEASURES = ["cosine", "changed_cosine", "recall", "precision", "worst_match", "unknown_words"]


@once
def translation_vectors(evidence: Evidence) -> tuple[Floats, Ints]:
    """Unit vectors that are close for words with the same translations, or with synonyms that have.

    A random projection of sqrt p(f|e) keeps its cosines. One more pivot, e to f to e', is the second hop.
    """
    random, keys = np.random.RandomState(0), evidence.words().word_keys
    vectors = np.zeros((len(keys), _DIMENSIONS), np.float32)
    for table in evidence.tables("words"):
        words = table.keys()
        counts = table.counts(words)
        matrix = counts.matrix()
        to_pivot = (sparse.diags_array(1 / counts.target_totals) @ matrix).astype(np.float32)
        to_target = (matrix @ sparse.diags_array(1 / counts.pivot_totals)).T.astype(np.float32)
        signs = random.randint(0, 2, (matrix.shape[1], _DIMENSIONS), np.int8) * np.float32(2) - 1
        first_hop = _unit(to_pivot.sqrt() @ signs)
        both = first_hop + _unit(to_pivot.sqrt() @ (to_target @ first_hop))
        rows = find(words, keys)
        vectors[rows >= 0] += both[rows[rows >= 0]]
    rows = np.where(vectors.any(axis=1), np.arange(len(keys)), -1).astype(np.int32)
    return _unit(vectors), rows[evidence.words().tokens]


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)


def compare_words(evidence: Evidence, space: tuple[Floats, Ints], firsts: Ints, seconds: Ints) -> Floats:
    """One row for each of `MEASURES`. `space` is unit vectors, and each token's row in them or -1."""
    words, (vectors, rows) = evidence.words(), space
    weights = information(evidence).astype(np.float32)
    return _compare(vectors.ravel(), vectors.shape[1], rows, words.tokens, words.offsets, weights, firsts, seconds)


@inner_kernel
def _dot(vectors: Floats, size: int, first: int, second: int) -> float:
    if first == second:
        return 1.0
    total = spread(0)
    for dimension in range(0, size, LANES):
        total = total + load(vectors, first * size + dimension) * load(vectors, second * size + dimension)
    return lane_sum(total)


@kernel
def _compare(
    vectors: Floats, size: int, rows: Ints, tokens: Ints, offsets: Ints, weights: Floats, firsts: Ints, seconds: Ints
) -> Floats:
    measures = np.full((6, len(firsts)), np.nan, np.float32)
    # Products of the weighted sums: [all words or changed ones, first-first, first-second or second-second]
    products, matched, totals = np.empty((2, 3)), np.empty(2), np.empty(2)
    places, sides, changed, best = (
        np.empty(16, np.int64),
        np.empty(16, np.int64),
        np.empty(16, np.bool_),
        np.empty(16),
    )
    for pair in range(len(firsts)):
        count = unknown = 0
        for side, (own, other) in enumerate(((firsts[pair], seconds[pair]), (seconds[pair], firsts[pair]))):
            for place in range(offsets[own], min(offsets[own + 1], offsets[own] + 8)):
                is_changed = not contains(tokens, offsets[other], offsets[other + 1], tokens[place])
                if rows[place] < 0:
                    unknown += is_changed
                    continue
                places[count], sides[count], changed[count], best[count] = (place, side, is_changed, 1.0 - is_changed)
                count += 1
        products[:], matched[:], totals[:] = 0, 0, 0
        for i in range(count):
            for j in range(i, count):
                cosine = _dot(vectors, size, rows[places[i]], rows[places[j]])
                term = cosine * weights[tokens[places[i]]] * weights[tokens[places[j]]]
                if sides[i] != sides[j]:
                    best[i], best[j] = max(best[i], cosine), max(best[j], cosine)
                elif i != j:
                    term *= 2
                products[0, sides[i] + sides[j]] += term
                products[1, sides[i] + sides[j]] += term * (changed[i] and changed[j])
        worst = 0.0
        for i in range(count):
            weight = weights[tokens[places[i]]]
            matched[sides[i]] += weight * best[i]
            totals[sides[i]] += weight
            worst = max(worst, weight * (1 - best[i]))
        for which in range(2):
            measures[which, pair] = products[which, 1] / np.sqrt(products[which, 0] * products[which, 2])
        if totals[0] > 0 and totals[1] > 0:
            measures[2, pair], measures[3, pair], measures[4, pair] = (
                matched[0] / totals[0],
                matched[1] / totals[1],
                worst,
            )
        measures[5, pair] = unknown
    return measures
