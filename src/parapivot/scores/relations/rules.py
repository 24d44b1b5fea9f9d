"""The relations that the letters of two phrases settle, before the trees are asked."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Floats, Ints
from parapivot.core.keys import phrase_keys
from parapivot.profile.definitions import SHORT
from parapivot.profile.terms import Terms
from parapivot.scores.comparison.affixes import Affixes
from parapivot.scores.comparison.differences import Differences
from parapivot.scores.comparison.words import PhraseWords

Rule = tuple[str, Bools]  # a relation, and the pairs that have it unless an earlier rule took them

_NAME_SHARE = 0.8  # of a word's occurrences that are capitalised
_SAME_NAME_OVERLAP = 0.3  # two names of one thing, such as Burma and Myanmar, share more of their translations
_ALIKE_OVERLAP, _ALIKE_SUPPORT = 0.3, 10
_CLIPPING_SUPPORT = 3


class Compared(NamedTuple):
    """Pairs of phrases, with all that the rules read."""

    affixes: Affixes
    terms: Terms
    first: Ints
    second: Ints
    differences: Differences
    support: Floats
    overlap: Floats  # of the two phrases' translations
    word_overlap: Floats  # and of their main words'

    @property
    def interchangeable(self) -> Bools:
        """Whether translators so often treat two phrases alike that this outweighs a guess."""
        return (self.overlap > _ALIKE_OVERLAP) & (self.support >= _ALIKE_SUPPORT)

    def in_both(self, first_flags: Bools, second_flags: Bools) -> Bools:
        """Whether a flag holds for the one word that changes on each side."""
        first, second = self.differences[:2]
        return (first.changed_content == 1) & (second.changed_content == 1) & first_flags & second_flags


class Abbreviations(NamedTuple):
    """For each pair, about its shorter phrase."""

    whole: Bools  # the longer one spells it out
    partial: Bools  # it is an acronym, and the longer one has too much or too little for that
    clipped: Bools
    is_acronym: Bools
    two_acronyms: Bools


def abbreviations(pairs: Compared) -> Abbreviations:
    words, terms = pairs.affixes.words, pairs.terms
    phrases, lengths = words.phrases, np.array(pc.utf8_length(words.phrases))
    is_shorter = lengths[pairs.first] <= lengths[pairs.second]
    shorts, longs = np.where(is_shorter, pairs.first, pairs.second), np.where(is_shorter, pairs.second, pairs.first)
    initials = phrase_keys(pc.utf8_slice_codeunits(pc.utf8_normalize(phrases, "NFD"), 0, 1))
    is_short = np.array(pc.and_(*(pc.match_substring_regex(phrases, own) for own in (SHORT, r"\pL"))))[shorts]
    is_acronym = np.array(pc.is_in(phrases, terms.acronyms))[shorts]

    whole, partial, clipped = np.zeros((3, len(shorts)), bool)
    may_match = is_short & (initials[shorts] == initials[longs]) & (lengths[longs] > lengths[shorts] + 1)
    rows = np.flatnonzero(may_match | is_acronym)
    for row, short, long in zip(rows, *(phrases.take(side[rows]).to_pylist() for side in (shorts, longs)), strict=True):
        whole[row] = may_match[row] and terms.spells_out(short, long)
        partial[row] = is_acronym[row] and not whole[row] and terms.overlaps_expansion(short, long)
        clipped[row] = may_match[row] and pairs.support[row] >= _CLIPPING_SUPPORT and terms.is_clipped_from(short, long)
    of_words = np.array(pc.is_in(words.parts.vocabulary, terms.acronyms))
    two_acronyms = pairs.in_both(*(of_words[side.main_word] for side in pairs.differences[:2]))
    clipped &= is_acronym | ~_unlisted_words(words)[shorts]
    return Abbreviations(whole, partial, clipped, is_acronym, two_acronyms)


def _unlisted_words(words: PhraseWords) -> Bools:
    """Phrases that are words, though they have no inflections: what, non, eight and Japan clip nothing."""
    is_word = ~words.content | (words.values != 0) | (words.known.name_shares[words.rows] > _NAME_SHARE)
    return np.array(pc.is_in(words.phrases, words.parts.vocabulary.filter(is_word)))


def equivalents(pairs: Compared, short: Abbreviations) -> list[Rule]:
    """The same words, written differently."""
    spellings, _ = pairs.affixes.words.phrase_spellings
    return [
        ("spelling", spellings[pairs.first] == spellings[pairs.second]),
        ("abbreviation", short.whole),
        ("fragment", short.partial & ~short.two_acronyms),
    ]


def pieces(pairs: Compared) -> list[Rule]:
    """One phrase says nothing that the other does not."""
    first, second = pairs.differences[:2]
    nothing_new = (first.changed == 0) & (second.changed == 0) & (first.words == second.words)
    shares_content = (first.content > first.changed_content) & (second.content > second.changed_content)
    one_adds_content = (first.changed_content > 0) != (second.changed_content > 0)
    same_content = (first.changed_content == 0) & (second.changed_content == 0)
    begins, ends = pairs.affixes.compounded(first.main_word, second.main_word)
    is_begun, is_ended = pairs.affixes.compounded(second.main_word, first.main_word)
    one_word_each = (first.changed_content == 1) & (second.changed_content == 1)
    _, stemmed = pairs.affixes.words.phrase_spellings
    return [
        ("synonym", same_content & pairs.differences.inverted & (first.content > 1)),
        ("form", nothing_new & (first.inflected > 0)),
        ("fragment", (first.changed == 0) != (second.changed == 0)),
        ("fragment", shares_content & one_adds_content & ~pairs.interchangeable),
        ("fragment", same_content & pairs.differences.shifted & ~nothing_new),
        ("fragment", (first.changed_punctuation > 0) != (second.changed_punctuation > 0)),
        ("form", stemmed[pairs.first] == stemmed[pairs.second]),
        ("form", shares_content & same_content & (first.inflected > 0)),
        ("fragment", one_word_each & (begins | is_begun)),
        ("broader", one_word_each & ends),
        ("narrower", one_word_each & is_ended),
    ]


def siblings(pairs: Compared, short: Abbreviations) -> Bools:
    """Other members of one series: once and twice, monday and tuesday, WHO and FAO."""
    (first, second), words = pairs.differences[:2], pairs.affixes.words
    is_name = words.known.name_shares[words.rows] > _NAME_SHARE
    other_name = pairs.in_both(is_name[first.main_word], is_name[second.main_word])
    other_value = (first.changed_values > 0) & (second.changed_values > 0)
    return other_value | other_name & (pairs.word_overlap < _SAME_NAME_OVERLAP) | short.two_acronyms
