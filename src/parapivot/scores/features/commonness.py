"""The group of features that says how common two phrases are in the language at large."""

from functools import cache

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.language.frequency import commonest_words, frequencies
from parapivot.language.morphology import lemmas
from parapivot.scores.comparison.differences import Differences
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.features.knowledge import Columns, Knowledge, knowledge_of
from parapivot.scores.pairs import Pairs

_LEMMATISED = 50_000
_UNLISTED = 1e-8


def commonness(_: Knowledge, pairs: Pairs, __: Differences) -> Columns:
    """People give everyday words, and a dictionary does not say which those are. A phrase goes by its rarest word."""
    features: Columns = {}
    for name, shares in _shares(pairs.evidence).items():
        first, second = shares[pairs.first], shares[pairs.second]
        features |= {f"first_{name}": first, f"second_{name}": second, f"{name}_ratio": second / first}
    return features


@once
def _shares(evidence: Evidence) -> dict[str, Floats]:
    words, language = knowledge_of(evidence).words, evidence.scoring.language
    of_forms, by_lemma = frequencies(words.texts, language), _lemma_shares(language)
    of_lemmas = np.maximum(of_forms, [by_lemma.get(lemma, 0) for lemma in lemmas(words.texts, language)])
    english = frequencies(words.texts, "en") / (of_forms + _UNLISTED)  # a loan or a name looks commoner than it is
    return {
        name: np.minimum.reduceat(np.append(shares[words.parts.tokens], 1), words.parts.offsets[:-1]) + _UNLISTED
        for name, shares in (("form", of_forms), ("lemma", of_lemmas), ("english", english))
    }


@cache
def _lemma_shares(language: str) -> dict[str, float]:
    words, totals = commonest_words(language, _LEMMATISED), dict[str, float]()
    for lemma, share in zip(lemmas(words, language), frequencies(words, language).tolist(), strict=True):
        totals[lemma] = totals.get(lemma, 0) + share
    return totals
