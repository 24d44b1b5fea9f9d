"""Telling another form of the same words from other words. It errs towards calling them the same."""

import unicodedata
from functools import lru_cache
from os.path import commonprefix

import regex

from parapivot.core.stop_words import stop_words

_MIN_STEM = 3
_MAX_ENDING = 3
_AFFIXES = {
    "en": regex.compile(r"(?<=...)(?:ations?|ings?|ed|en|es|ly|e|s)$|(?<=^..)(?:ing|ed|es?)$"),
    # Participles and infinitives also take a syllable before the root: an-ge-zeigt, an-zu-zeigen.
    "de": regex.compile(
        r"(?<=^(?:ab|an|auf|aus|bei|dar|durch|ein|fest|frei|her|hinzu|los|mit|nach|um|vor|weg|zu|zuruck"
        r"|sicher|wiederher|zusammen)?)(?:ge|zu)(?=.{4})|(?<=...)(?:ung|end|e?t)?(?:e[mnrs]?|s)?$"
    ),
    "nl": regex.compile(r"(?<=^(?:aan|af|in|op|toe|uit)?)ge(?=.{4})|(?<=...)(?:ingen|ing|en|[dest])$"),
    "fr": regex.compile(r"(?<=...)(?:ation|ement|aient|ai[st]|[ae]nt|ons|er|ez|ee|e)?s?$"),
}
#: These languages inflect by changing a vowel: find, found.
_ABLAUT = ("en", "de", "nl")
_VOWELS = regex.compile(r"(?<=.)[aeiou]+")
_BRITISH = regex.compile(r"(?<=...)(?:our|(?<=[iy])s(?=e|ing|ation)|ogue)")
_AMERICAN = {"our": "or", "s": "z", "ogue": "og"}


def are_variants(first: str, second: str, language: str) -> bool:
    """Whether one phrase adds nothing to the other but endings, function words or more text around it."""
    shorter, longer = sorted((first.replace("-", " "), second.replace("-", " ")), key=len)
    if shorter != longer and _spelling(shorter, language) == _spelling(longer, language):
        return False  # no stemmer joins colour with color, or log file with logfile, so a rule must
    if shorter in longer:
        return True
    ones, others = (_content_words(phrase, language) for phrase in (first, second))
    return _covers(ones, others, language) or _covers(others, ones, language)


def _content_words(phrase: str, language: str) -> list[str]:
    words = phrase.replace("-", " ").split()
    return [word for word in words if word not in stop_words(language)] or words


def same_word(first: str, second: str, language: str) -> bool:
    first, second = _stem(first, language), _stem(second, language)
    shared = len(commonprefix([first, second]))  # noqa: RUF071 (by characters, as meant)
    if first == second or shared >= max(_MIN_STEM, min(len(first), len(second)) - _MAX_ENDING):
        return True
    return language in _ABLAUT and _VOWELS.sub("*", first) == _VOWELS.sub("*", second)


@lru_cache(maxsize=1 << 16)
def _stem(word: str, language: str) -> str:
    plain = regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFD", word.casefold()))
    return _AFFIXES[language].sub("", plain) if language in _AFFIXES else plain


def _covers(words: list[str], parts: list[str], language: str) -> bool:
    """Whether every part is among the words, in some form or inside a compound."""
    return all(
        any(
            same_word(part, word, language)
            or (len(root := _stem(part, language)) > _MIN_STEM and root in _stem(word, language))
            for word in words
        )
        for part in parts
    )


def _spelling(phrase: str, language: str) -> str:
    if language == "en":
        phrase = _BRITISH.sub(lambda match: _AMERICAN[match.group()], phrase)
    return phrase.replace(" ", "")
