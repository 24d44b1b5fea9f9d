"""Context vectors as sparse rows: their weighting, and exact cosines."""

from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, kernel, seek, unpack
from parapivot.monolingual.contexts.events import Events
from parapivot.monolingual.contexts.unigrams import Unigrams


class ContextMatrix(NamedTuple):
    offsets: Ints
    features: Ints
    weights: Floats
    words: int  # features in a slot

    @classmethod
    def of(cls, phrase_ids: Ints, features: Ints, counts: np.ndarray, phrases: int, words: int) -> "ContextMatrix":
        offsets = np.searchsorted(phrase_ids, np.arange(phrases + 1, dtype=np.int32))
        return cls(offsets, features, counts.astype(np.float32), words)

    @classmethod
    def from_events(cls, events: Events, words: int) -> "ContextMatrix":
        return cls.of(*unpack(events.events), events.counts, len(events.occurrences), words)

    def ppmi(self, unigrams: Unigrams) -> "ContextMatrix":
        """Positive pointwise mutual information: max(0, log p(word | phrase, position) / p(word))."""
        return self._replace(weights=_ppmi(self, unigrams.counts.clip(min=1) / max(unigrams.counts.sum(), 1)))


class Cosines:
    """Exact cosines between the rows of a matrix."""

    def __init__(self, matrix: ContextMatrix) -> None:
        self._matrix = matrix
        rows = np.arange(len(matrix.offsets) - 1, dtype=np.int32)
        self._squares = _dot_products(matrix, rows, rows)

    def between(self, firsts: Ints, seconds: Ints) -> Floats:
        """Three columns: all features, the word on the left, the word on the right. NaN without context."""
        with np.errstate(invalid="ignore"):
            return _dot_products(self._matrix, firsts, seconds) / np.sqrt(
                self._squares[firsts] * self._squares[seconds]
            )


@kernel
def _ppmi(matrix: ContextMatrix, word_probabilities: Floats) -> Floats:
    weights = np.empty_like(matrix.weights)
    for row in range(len(matrix.offsets) - 1):
        start, row_end = matrix.offsets[row], matrix.offsets[row + 1]
        while start < row_end:
            slot_start = matrix.features[start] // matrix.words * matrix.words
            end = seek(matrix.features, start, row_end, slot_start + matrix.words)
            total = 0.0
            for at in range(start, end):
                total += matrix.weights[at]
            for at in range(start, end):
                expected = total * word_probabilities[matrix.features[at] - slot_start]
                weights[at] = max(0, np.log(matrix.weights[at] / expected))
            start = end
    return weights


@kernel
def _dot_products(matrix: ContextMatrix, firsts: Ints, seconds: Ints) -> Floats:
    offsets, features, weights = matrix.offsets, matrix.features, matrix.weights
    products = np.zeros((len(firsts), 3))
    for pair in range(len(firsts)):
        at1, end1 = offsets[firsts[pair]], offsets[firsts[pair] + 1]
        at2, end2 = offsets[seconds[pair]], offsets[seconds[pair] + 1]
        if end1 - at1 > end2 - at2:
            at1, end1, at2, end2 = at2, end2, at1, end1
        for at in range(at1, end1):
            at2 = seek(features, at2, end2, features[at])
            if at2 < end2 and features[at2] == features[at]:
                product = np.float64(weights[at]) * weights[at2]
                products[pair, 0] += product
                if features[at] < 2 * matrix.words:
                    products[pair, 1 + (features[at] >= matrix.words)] += product
    return products
