"""How common words are in a language at large, by wordfreq (Speer 2022)."""

from collections.abc import Iterable
from functools import cache
from itertools import islice

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.core.languages import base_language

_CODES = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh"}


def frequency(word: str, language: str) -> float:
    """Its share of running text: 0 if it is too rare to be listed, and NaN if the language has no list."""
    listed = _listed(language)
    return listed.get(word.casefold(), 0) if listed else np.nan


def frequencies(words: Iterable[str], language: str) -> Floats:
    return np.array([frequency(word, language) for word in words], np.float32)


def commonest_words(language: str, count: int) -> list[str]:
    return list(islice(_listed(language), count))


@cache
def _listed(language: str) -> dict[str, float]:
    """The commonest first."""
    import wordfreq

    code = _CODES.get(base_language(language), base_language(language))
    return wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}
