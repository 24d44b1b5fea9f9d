"""Telling an acronym's whole expansion from a piece of it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Ints, Keys
from parapivot.core.keys import phrase_keys
from parapivot.core.stop_words import stop_words
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.relations.usage import usage_of
from parapivot.scores.relations.words import language_of, words_of

_SHORT = r"^\pL[\pL\pN.&]{1,8}(-\pN+)?$"
_SKELETON = str.maketrans("z", "s", "aou")
_BETWEEN_PARTS = re.compile(r"(?<=\w)-(?=\w)| ")


def is_acronym(evidence: Evidence) -> Bools:
    """For each word: whether the text mostly writes it in capitals."""
    return usage_of(evidence).upper_case > 0.5


def expansions(evidence: Evidence, shorts: Ints, longs: Ints) -> tuple[Bools, Bools]:
    """Whether the second phrase spells the first out, and whether it has too much or too little for that."""
    words, (is_short, initials) = words_of(evidence), _shapes(evidence)
    in_capitals = is_acronym(evidence)[words.phrases.tokens[words.phrases.offsets[shorts]]]
    # An acronym may also be a word, as WHO is, or the text may have no capitals. Then only the initials can tell.
    may_match = (initials[shorts] == initials[longs]) & (words.phrases.lengths[longs] > 1)
    rows = np.flatnonzero(is_short[shorts] & (in_capitals | may_match))
    whole, partial = np.zeros((2, len(shorts)), bool)
    speller = _speller(evidence)
    texts = (evidence.phrases.take(side[rows]).to_pylist() for side in (shorts, longs))
    for row, short, long in zip(rows, *texts, strict=True):
        whole[row] = speller.spells_out(short, long, in_capitals[row])
        partial[row] = in_capitals[row] and not whole[row] and speller.overlaps(short, long)
    return whole, partial


@once
def _shapes(evidence: Evidence) -> tuple[Bools, Keys]:
    """Whether each phrase is short enough for an acronym, and its first letter."""
    initials = pc.utf8_slice_codeunits(pc.utf8_normalize(evidence.phrases, "NFD"), 0, 1)
    return np.array(pc.match_substring_regex(evidence.phrases, _SHORT)), phrase_keys(initials)


@once
def _speller(evidence: Evidence) -> "Speller":
    return Speller(language_of(evidence).code, usage_of(evidence).definitions)


class Speller:
    def __init__(self, language: str, definitions: dict[str, set[tuple[str, ...]]]) -> None:
        """`definitions` has, for an acronym, the words that the text puts before it in brackets."""
        self._definitions = definitions
        self._function_words = {_plain(word) for word in stop_words(language)}
        self._long_forms: dict[str, set[tuple[str, ...]]] = {}

    def spells_out(self, short: str, long: str, in_capitals: bool) -> bool:
        parts = _parts(long)
        if len(long) <= len(short) + 2 or _plain(short) in parts or not self._has_clean_edges(parts):
            return False
        if len(parts) > 1 and self._matches(short, parts, inner_letters=False):
            return in_capitals or len(short) > 2 or self._content(parts) in self._defined(short)
        if defined := self._defined(short):
            return self._content(parts) in defined
        return in_capitals and len(parts) > 1 and self._matches(short, parts, inner_letters=True)

    def overlaps(self, short: str, long: str) -> bool:
        """Whether a phrase is part of the acronym's expansion, or holds it."""
        content = self._content(_parts(long))
        if any(set(content) <= set(form) or set(content) >= set(form) for form in self._defined(short)):
            return True
        initials, letters = "".join(word[0] for word in content), _plain(short)
        return len(content) > 1 and (initials in letters or letters in initials)

    def _defined(self, short: str) -> set[tuple[str, ...]]:
        """The long forms that the text gives for an acronym, in the singular or the plural."""
        if short not in self._long_forms:
            spellings = {short, short + "s", short.removesuffix("s")}
            found = (self._long_form(one, before) for one in spellings for before in self._definitions.get(one, ()))
            self._long_forms[short] = {self._content(parts) for parts in found if parts}
        return self._long_forms[short]

    def _long_form(self, short: str, before: tuple[str, ...]) -> list[str]:
        """The fewest last words whose initials match, or else whose letters do (Schwartz & Hearst 2003)."""
        words, letters = _parts(" ".join(before)), _plain(short)
        endings = [words[start:] for start in reversed(range(len(words))) if words[start][0] == letters[0]]
        endings = [parts for parts in endings if self._has_clean_edges(parts)]
        by_initials = (parts for parts in endings if self._matches(short, parts, inner_letters=False))
        by_letters = (parts for parts in endings if _occur_in_order(letters, "".join(parts)))
        return next(by_initials, None) or next(by_letters, [])

    def _matches(self, short: str, parts: Sequence[str], inner_letters: bool) -> bool:
        """Each content word gives its initial, in order. Only the words before the last may give more."""
        rests = {_plain(short)}  # what may be left of the acronym after the words so far
        for place, part in enumerate(parts, 1):
            given = part if part.isdigit() else part[0]
            after = {rest.removeprefix(given) for rest in rests if rest.startswith(given)}
            if part in self._function_words or not part.isalnum():
                after |= rests
            elif inner_letters and place < len(parts):
                for letter in part[1:]:
                    after |= {rest.removeprefix(letter) for rest in after}
            rests = after
        return "" in rests or ("s" in rests and any(part.endswith("s") for part in parts))

    def _has_clean_edges(self, parts: Sequence[str]) -> bool:
        edges = [*parts[:1], *parts[-1:]]
        return bool(edges) and all(part.isalnum() and part not in self._function_words for part in edges)

    def _content(self, parts: Sequence[str]) -> tuple[str, ...]:
        """The content words, without what spellings and plurals mostly differ in."""
        content = [part for part in parts if part.isalnum() and part not in self._function_words]
        return tuple(word[0] + word[1:].removesuffix("s").translate(_SKELETON) for word in content)


def _occur_in_order(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)


def _parts(phrase: str) -> list[str]:
    return [_plain(part) or part for part in _BETWEEN_PARTS.split(phrase) if part]


@lru_cache(100_000)
def _plain(word: str) -> str:
    """Letters and digits alone, without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", word)))
