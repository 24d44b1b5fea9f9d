"""Whether some words spell out an acronym, after Schwartz & Hearst (2003).

They take the fewest words that hold the letters in order, which cuts terms short: `cancer (CC)` for
`cervical cancer (CC)`. We take the words whose initials account for most.
"""

import math
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from parapivot.language.facts import function_words

#: Below the first, words are not taken to spell an acronym out. The second is little but their initials.
LEAST_FIT, INITIALS_FIT = 0.45, 0.9
#: What each departure from plain initials costs. A fit is exp(-cost).
_INNER_LETTER = 0.1  # the b of tuberculosis (TB)
_SILENT_PART = 0.15  # after a hyphen, as in out-of-hospital
_SILENT_WORD = 0.5
_SILENT_LAST_WORD = 1.0  # it may be the sentence going on
_SILENT_STOP_WORD = 0.03
_WORD = regex.compile(r"'?[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}'&-]*")
_JOINING = ("/", ",", "&", "-")
_GREEK = str.maketrans("αβγδκ", "abgdk")  # TNFα is tumour necrosis factor alpha


class LongForm(NamedTuple):
    phrase: str
    fit: float  # 1 if the acronym is its initials, and 0 if it lacks a letter


class _Part(NamedTuple):
    letters: str
    silence: float  # the cost of its giving no letter


def long_form_before(short: str, before: Sequence[str], language: str) -> LongForm:
    """The ending of the lower-case tokens before `(short)` that spells it out best."""
    letters = _letters(short)
    longest = min(len(letters) + 5, 2 * len(letters) + 1)  # theirs, with room for one function word
    best = LongForm("", 0)
    for length in range(1, min(longest, len(before)) + 1):
        tokens = before[-length:]
        if not (_WORD.fullmatch(tokens[0]) or tokens[0] in _JOINING):
            break
        if (fit := fit_of(short, tokens, language)) > best.fit:
            best = LongForm(" ".join(tokens), fit)
    return best


def fit_of(short: str, tokens: Sequence[str], language: str) -> float:
    """How well the lower-case tokens, from first to last, spell out the acronym."""
    letters, parts = _letters(short), _parts(tokens, language)
    if any(token in function_words(language) or token in _JOINING for token in (tokens[0], tokens[-1])):
        return 0
    spelled = [part.letters for part in parts]
    if not parts or letters[:1] != spelled[0][0] or letters in spelled or len("".join(spelled)) < len(letters) + 2:
        return 0

    @cache
    def cost(letter: int, place: int) -> float:
        """Of taking the letters from `letter` on out of the parts from `place` on."""
        if place == len(parts):
            return 0 if letter == len(letters) else math.inf
        part, rest = parts[place], letters[letter:]
        least = part.silence + cost(letter, place + 1) if place else math.inf
        if rest[:1] == part.letters[0]:
            for taken in range(1, _leading_letters_in(rest, part.letters) + 1):
                plural = letter + taken == len(letters) and taken > 1 and letters[-1] == part.letters[-1] == "s"
                least = min(least, (taken - 1 - plural) * _INNER_LETTER + cost(letter + taken, place + 1))
        # A word may give a letter without its initial: the X of extensible, the R of Streptococcus.
        if place and rest and rest[0] in part.letters[1:]:
            least = min(least, part.silence / 2 + 3 * _INNER_LETTER + cost(letter + 1, place + 1))
        return least

    return math.exp(-cost(0, 0))


def _parts(tokens: Sequence[str], language: str) -> list[_Part]:
    parts = []
    for number, token in enumerate(tokens, 1):
        for place, piece in enumerate(token.split("-")):
            if piece in function_words(language):
                silence = _SILENT_STOP_WORD
            elif place:
                silence = _SILENT_PART
            else:
                silence = _SILENT_LAST_WORD if number == len(tokens) else _SILENT_WORD
            if letters := _letters(piece):
                parts.append(_Part(letters, silence))
    return parts


def _leading_letters_in(letters: str, word: str) -> int:
    """How many of the letters, from the first on, the word holds in order."""
    unused = iter(word)
    return next((count for count, letter in enumerate(letters) if letter not in unused), len(letters))


@lru_cache(1 << 16)
def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.lower()).translate(_GREEK)))
