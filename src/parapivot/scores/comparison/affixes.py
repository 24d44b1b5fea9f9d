"""What two words' letters say: that one is derived from the other, is part of it, or negates it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Ints, Keys, distinct, find
from parapivot.core.keys import phrase_keys
from parapivot.profile.words import UNKNOWN
from parapivot.scores.comparison.words import PhraseWords, root_keys, stem_keys

_MIN_ROOT = 4
_LONG_ROOT = 7
_MAX_ENDING = 6
#: Endings are learnt from this many of the commonest words. Two alternate if enough roots take both.
_COMMON_WORDS = 30_000
_ROOTS_A_WORD = 1 / 3000
_MIN_ROOTS = 3
_BASE_SHARE = 0.3  # of the negated word's count; `ept` is too rare to be what `inept` negates


class Affixed(NamedTuple):
    """For each pair of words."""

    negated: Bools  # able, unable
    reversed: Bools  # agree, disagree; but also solve, dissolve
    contrasted: Bools  # import, export
    listed: Bools  # high, low


class Affixes:
    """Takes the words of a `PhraseWords` by their numbers."""

    def __init__(self, words: PhraseWords) -> None:
        self.words, vocabulary = words, words.parts.vocabulary
        # Few pairs agree in their first or last letters, and only those need a closer look.
        self._beginnings = phrase_keys(pc.utf8_slice_codeunits(vocabulary, 0, _MIN_ROOT))
        self._ends = phrase_keys(pc.utf8_slice_codeunits(vocabulary, -_MIN_ROOT))
        self._plurals = np.where(words.content, phrase_keys([text + "s" for text in words.texts]), 0)

    def opposed(self, first: Ints, second: Ints) -> Affixed:
        def among(oppositions: Keys, own: Keys, other: Keys) -> Bools:
            forward, backward = _joined(own[first], other[second]), _joined(own[second], other[first])
            return (find(oppositions, forward) >= 0) | (find(oppositions, backward) >= 0)

        *by_affix, listed = self._oppositions
        affixed = (among(oppositions, self.words.keys, self.words.stems) for oppositions in by_affix)
        return Affixed._make([*affixed, among(listed, self.words.roots, self.words.roots)])

    @cached_property
    def unnegated_rows(self) -> Ints:
        """For each word, the profile's row of what is left without its negating affix; or else the unknown word's."""
        words, bases = self.words, np.full(len(self.words.keys), UNKNOWN, np.int32)
        for affix in [*words.language.reversing, *words.language.negating]:
            rows, others = self._with_affix_changed(affix, "")
            is_word = words.known.counts_of(others) > _BASE_SHARE * words.counts[rows]
            bases[rows[is_word]] = words.known.rows(others)[is_word]
        return bases

    def derived(self, first: Ints, second: Ints) -> Bools:
        """Whether two words share a long root, or one with endings that alternate in the corpus: deci|de, deci|sion."""
        texts, keys, found = self.words.texts, self.words.keys, np.zeros(len(first), bool)
        for pair in np.flatnonzero(self._beginnings[first] == self._beginnings[second]):
            one, other = texts[first[pair]], texts[second[pair]]
            shared = len(commonprefix([one, other]))  # noqa: RUF071 (by characters, as meant)
            is_long = shared >= _LONG_ROOT and len(one) + len(other) - 2 * shared < shared  # province, provincial
            found[pair] = is_long or self._alternate(one[shared:], other[shared:])
        # Stemmers leave the plurals of acronyms alone.
        return found | (self._plurals[first] == keys[second]) | (self._plurals[second] == keys[first])

    def compounded(self, compounds: Ints, parts: Ints) -> tuple[Bools, Bools]:
        """Whether a word begins a compound, and whether it ends one.

        The rest of the compound must be a commoner word than the whole: file|name, but not tele|phone.
        """
        words, (begins, finishes) = self.words, np.zeros((2, len(parts)), bool)
        rests, same_start = np.full(len(parts), "", object), self._beginnings[compounds] == self._beginnings[parts]
        for pair in np.flatnonzero(same_start | (self._ends[compounds] == self._ends[parts])):
            compound, part = words.texts[compounds[pair]], words.texts[parts[pair]]
            if len(compound) - len(part) >= _MIN_ROOT:
                begins[pair], finishes[pair] = compound.startswith(part), compound.endswith(part)
                rests[pair] = compound[len(part) :] if begins[pair] else compound[: -len(part)]
        rows = np.flatnonzero(begins | finishes)
        # A letter may link the parts, as in Arbeit|s|speicher.
        spellings = rests[rows].tolist(), [rest[1:] for rest in rests[rows]], [rest[:-1] for rest in rests[rows]]
        is_word = np.zeros(len(parts), bool)
        is_word[rows] = np.max(list(map(words.known.counts_of, spellings)), axis=0) > words.counts[compounds[rows]]
        is_word[rows] &= ~np.isin(rests[rows], list(words.known.function_words))  # über|prüfen
        return begins & is_word, finishes & is_word

    @cached_property
    def _oppositions(self) -> list[Keys]:
        """For each field of `Affixed`, the words that have such an opposite, each joined to that one's stem."""
        language = self.words.language

        def by_affix(changes: Iterable[tuple[str, str]]) -> Keys:
            rows, others = zip(*(self._with_affix_changed(old, new) for old, new in changes), strict=True)
            other_stems = stem_keys(pa.concat_arrays(others), language.code)
            return distinct(_joined(self.words.keys[np.concatenate(rows)], other_stems))

        listed = [(one, other) for ones, others in language.opposites for one in ones for other in others]
        return [
            by_affix((affix, "") for affix in language.negating),
            by_affix((affix, "") for affix in language.reversing),
            by_affix([*language.contrasting, *((other, one) for one, other in language.contrasting)]),
            distinct(_joined(*(root_keys([pair[side] for pair in listed], language.code) for side in (0, 1)))),
        ]

    def _with_affix_changed(self, old: str, new: str) -> tuple[Ints, pa.Array]:
        old_letters, new_letters = old.strip("-"), new.strip("-")
        if old.endswith("-"):
            pattern, replacement = rf"^{old_letters}(\D{{3,}})$", rf"{new_letters}\1"
        else:  # a suffix may be inflected, as in nutzlose
            pattern, replacement = rf"^(\D{{3,}}){old_letters}(?:ly|ness|e[mnrs]?|s)?$", rf"\1{new_letters}"
        rows = np.flatnonzero(pc.match_substring_regex(self.words.parts.vocabulary, pattern))
        return rows, pc.replace_substring_regex(self.words.parts.vocabulary.take(rows), pattern, replacement)

    @cached_property
    def _alternate(self) -> Callable[[str, str], bool]:
        known, roots = self.words.known, defaultdict(set)
        commonest = known.texts.filter(known.counts > 0)[:_COMMON_WORDS].to_pylist()
        for word in filter(str.isalpha, commonest):
            for cut in range(max(_MIN_ROOT, len(word) - _MAX_ENDING), len(word) + 1):
                roots[word[cut:]].add(word[:cut])
        least = max(_MIN_ROOTS, _ROOTS_A_WORD * len(commonest))
        return cache(lambda one, other: len(roots[one] & roots[other]) >= least)


def _joined(first: Keys, second: Keys) -> Keys:
    return first * np.uint64(3) + second
