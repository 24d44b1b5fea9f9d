"""Guessing a word's inflection in its sentence, from the corpus's bigrams and no labelled text.

Words with only one reading show which neighbours go with which tag. That settles the others.
"""

import numpy as np

from parapivot.core.arrays import Floats, Ints
from parapivot.language.inflection import TAGS
from parapivot.profile.counting import PairCounts
from parapivot.profile.words import Words

_PSEUDO_COUNT = 3


def possible_tags(bits: Ints) -> Floats:
    """A row of 0 and 1 for each of `tag_bits`."""
    return ((bits[:, None] >> np.arange(len(TAGS))) & 1).astype(np.float32)


class Tagger:
    def __init__(self, words: Words, bigrams: PairCounts) -> None:
        possible = possible_tags(words.tags)
        certain = possible * ((possible.sum(axis=1) == 1) & words.is_content)[:, None]
        pairs = bigrams.matrix(len(words)).astype(np.float32).sqrt()  # roots keep a few common phrases from deciding
        after, before = pairs @ certain, pairs.T @ certain
        self._overall = _shares(after.sum(axis=0) + 1)
        self._after, self._before = (_shares(seen + _PSEUDO_COUNT * self._overall) for seen in (after, before))
        self._usual = (pairs.T @ self._after + self._overall) * (pairs @ self._before + self._overall) / self._overall

    def alone(self, words: Ints, bits: Ints) -> Floats:
        """The chance of each tag for words in no sentence. All 0 for one without readings."""
        return _shares(possible_tags(bits) * self._usual[words] ** 2 / self._overall)

    def between(self, previous: Ints, alone: Floats, following: Ints) -> Floats:
        """The same, with a neighbour on each side, by naive Bayes."""
        return _shares(alone * self._after[previous] * self._before[following] / self._overall**2)


def _shares(weights: Floats) -> Floats:
    return weights / weights.sum(axis=-1, keepdims=True).clip(min=1e-30)
