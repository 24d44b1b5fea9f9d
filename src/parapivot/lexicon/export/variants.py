"""Telling another form of the same words from other words. It errs towards calling them the same."""

import unicodedata
from functools import lru_cache
from os.path import commonprefix

import pyarrow as pa
import regex

from parapivot.core.morphology import lemmas, stems
from parapivot.core.stop_words import stop_words
from parapivot.scores.relations.spelling import spelling_keys

_MIN_STEM = 3
_MAX_ENDING = 3


def are_variants(first: str, second: str, language: str) -> bool:
    """Whether one phrase adds nothing to the other but endings, function words or more text around it."""
    shorter, longer = sorted((first.replace("-", " "), second.replace("-", " ")), key=len)
    if shorter != longer and shorter.replace(" ", "") == longer.replace(" ", ""):
        return False  # no stemmer joins log file with logfile, so a rule must
    ones, others = (_content_words(phrase, language) for phrase in (first, second))
    if not (shorter in longer or _covers(ones, others, language) or _covers(others, ones, language)):
        return False
    return shorter == longer or len(spelling_keys(pa.array([shorter, longer]), language).unique()) > 1


def _content_words(phrase: str, language: str) -> list[str]:
    words = phrase.replace("-", " ").split()
    return [word for word in words if word not in stop_words(language)] or words


def same_word(first: str, second: str, language: str) -> bool:
    (one, stem), (other, other_stem) = _lemma_and_stem(first, language), _lemma_and_stem(second, language)
    shared = len(commonprefix([one, other]))  # noqa: RUF071 (by characters, as meant)
    return stem == other_stem or shared >= max(_MIN_STEM, min(len(one), len(other)) - _MAX_ENDING)


@lru_cache(maxsize=1 << 16)
def _lemma_and_stem(word: str, language: str) -> tuple[str, str]:
    """Without accents."""
    (lemma,) = lemmas([word], language)
    (stem,) = stems([lemma], language)
    return _unaccented(lemma), _unaccented(stem)


def _unaccented(word: str) -> str:
    return regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFD", word))


def _covers(words: list[str], parts: list[str], language: str) -> bool:
    """Whether every part is among the words, in some form or inside a compound."""
    return all(
        any(
            same_word(part, word, language)
            or (len(stem := _lemma_and_stem(part, language)[1]) > _MIN_STEM and stem in _unaccented(word))
            for word in words
        )
        for part in parts
    )
