"""Guessing an English word's inflection in its sentence, from the corpus's bigrams and no labelled text.

Words with only one reading show which neighbours go with which tag. That settles the others.
"""

from functools import lru_cache

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints
from parapivot.core.morphology import english_readings
from parapivot.core.stop_words import stop_words
from parapivot.lexicon.substitute.usage import Usage, ngram_words

TAGS = ("NN", "NNS", "VB", "VBD", "VBN", "VBG", "VBZ", "JJ", "JJR", "JJS", "RB", "RBR", "RBS")
BITS = {tag: 1 << place for place, tag in enumerate(TAGS)}
_VERBS = sum(bit for tag, bit in BITS.items() if tag.startswith("VB"))
_PSEUDO_COUNT = 3


@lru_cache(1 << 17)
def tag_bits(phrase: str) -> int:
    """A bit for each of `TAGS` that a phrase may have, by its first word as a verb and its last as anything else."""
    if " " in phrase:
        return tag_bits(phrase.partition(" ")[0]) & _VERBS | tag_bits(phrase.rpartition(" ")[2]) & ~_VERBS
    bits = 0
    for _, tag in english_readings(phrase):
        bits |= BITS[tag]
    return bits


def possible_tags(bits: Ints) -> Floats:
    """A row of 0 and 1 for each of `tag_bits`."""
    return ((bits[:, None] >> np.arange(len(TAGS))) & 1).astype(np.float32)


class Tagger:
    def __init__(self, usage: Usage) -> None:
        size = len(usage.spellings)
        possible = possible_tags(np.array([tag_bits(word) for word in usage.ids]))
        is_content = ~np.array(list(map(stop_words("en").__contains__, usage.words)))
        certain = possible * ((possible.sum(axis=1) == 1) & is_content)[:, None]
        # Roots of the counts keep a few common phrases from deciding.
        keys, counts = usage.ngrams["bigrams"]
        first, second = ngram_words(keys, 2)
        pairs = sparse.csr_array((np.sqrt(counts), second, np.searchsorted(first, np.arange(size + 1))), (size, size))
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
