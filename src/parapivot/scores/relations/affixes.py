"""What two words' letters say: that one is derived from the other, is part of it, or negates it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Ints, Keys, distinct, find
from parapivot.core.keys import phrase_keys
from parapivot.core.morphology import stems
from parapivot.core.stop_words import stop_words
from parapivot.core.tables import read_rows
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.relations.spelling import respelled
from parapivot.scores.relations.words import Words, language_of, root_keys, words_of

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


def opposed(evidence: Evidence, first: Ints, second: Ints) -> Affixed:
    words = words_of(evidence)

    def among(oppositions: Keys, own: Keys, other: Keys) -> Bools:
        return (find(oppositions, _joined(own[first], other[second])) >= 0) | (
            find(oppositions, _joined(own[second], other[first])) >= 0
        )

    affixed = (among(oppositions, words.keys, words.stems) for oppositions in _affix_oppositions(evidence))
    return Affixed._make([*affixed, among(_listed_oppositions(evidence), words.roots, words.roots)])


def _joined(first: Keys, second: Keys) -> Keys:
    return first * np.uint64(3) + second


@once
def _affix_oppositions(evidence: Evidence) -> list[Keys]:
    """For each kind of affix, the words that have one, each joined to the stem that it would be opposed to."""
    language, words = language_of(evidence), words_of(evidence)

    def oppositions(changes: Iterable[tuple[str, str]]) -> Keys:
        rows, others = zip(*(_with_affix_changed(words, old, new) for old, new in changes), strict=True)
        other_stems = stems(respelled(pa.concat_arrays(others), language.code).to_pylist(), language.code)
        return distinct(_joined(words.keys[np.concatenate(rows)], phrase_keys(other_stems)))

    return [
        oppositions((affix, "") for affix in language.negating),
        oppositions((affix, "") for affix in language.reversing),
        oppositions([*language.contrasting, *((other, one) for one, other in language.contrasting)]),
    ]


def _with_affix_changed(words: Words, old: str, new: str) -> tuple[Ints, pa.Array]:
    old_letters, new_letters = old.strip("-"), new.strip("-")
    if old.endswith("-"):
        pattern, replacement = rf"^{old_letters}(\D{{3,}})$", rf"{new_letters}\1"
    else:  # a suffix may be inflected, as in nutzlose
        pattern, replacement = rf"^(\D{{3,}}){old_letters}(?:ly|ness|e[mnrs]?|s)?$", rf"\1{new_letters}"
    vocabulary = words.phrases.vocabulary
    rows = np.flatnonzero(pc.match_substring_regex(vocabulary, pattern))
    return rows, pc.replace_substring_regex(vocabulary.take(rows), pattern, replacement)


@once
def unnegated(evidence: Evidence) -> list[str]:
    """For each word, the word that is left without its negating affix; or else the empty string."""
    language, words = language_of(evidence), words_of(evidence)
    bases = np.full(len(words.keys), "", object)
    for affix in [*language.reversing, *language.negating]:
        rows, others = _with_affix_changed(words, affix, "")
        is_word = evidence.unigrams().counts_of(phrase_keys(others)) > _BASE_SHARE * words.counts[rows]
        bases[rows[is_word]] = others.filter(is_word).to_pylist()
    return bases.tolist()


@once
def _listed_oppositions(evidence: Evidence) -> Keys:
    language = language_of(evidence)
    pairs = [(one, other) for ones, others in language.opposites for one in ones for other in others]
    return distinct(_joined(*(root_keys([pair[side] for pair in pairs], language) for side in (0, 1))))


def derived(evidence: Evidence, first: Ints, second: Ints) -> Bools:
    """Whether two words share a long root, or a root with endings that alternate in this corpus: deci|de, deci|sion."""
    words, beginnings = words_of(evidence), _edges(evidence)[0]
    alternate = _alternating_endings(evidence)
    found = np.zeros(len(first), bool)
    for pair in np.flatnonzero(beginnings[first] == beginnings[second]):
        one, other = words.texts[first[pair]], words.texts[second[pair]]
        shared = len(commonprefix([one, other]))  # noqa: RUF071 (by characters, as meant)
        is_long = shared >= _LONG_ROOT and len(one) + len(other) - 2 * shared < shared  # province, provincial
        found[pair] = is_long or alternate(one[shared:], other[shared:])
    plurals = _with_s(evidence)  # of acronyms, which stemmers leave alone
    return found | (plurals[first] == words.keys[second]) | (plurals[second] == words.keys[first])


@once
def _with_s(evidence: Evidence) -> Keys:
    words = words_of(evidence)
    return np.where(words.content, phrase_keys([text + "s" for text in words.texts]), 0)


@once
def _alternating_endings(evidence: Evidence) -> Callable[[str, str], bool]:
    counts = evidence.unigrams().counts
    rows = np.sort(np.argsort(-counts, kind="stable")[:_COMMON_WORDS])
    roots = defaultdict(set)
    for word in read_rows(evidence.sources.unigrams / "unigrams.parquet", rows, ["word"])["word"].to_pylist():
        if word.isalpha():
            for cut in range(max(_MIN_ROOT, len(word) - _MAX_ENDING), len(word) + 1):
                roots[word[cut:]].add(word[:cut])
    least = max(_MIN_ROOTS, _ROOTS_A_WORD * len(rows))
    return cache(lambda one, other: len(roots[one] & roots[other]) >= least)


@once
def _edges(evidence: Evidence) -> tuple[Keys, Keys]:
    """Each word's first and last few letters: few pairs agree in either, and only those need a closer look."""
    vocabulary = words_of(evidence).phrases.vocabulary
    beginnings, ends = (
        pc.utf8_slice_codeunits(vocabulary, 0, _MIN_ROOT),
        pc.utf8_slice_codeunits(vocabulary, -_MIN_ROOT),
    )
    return phrase_keys(beginnings), phrase_keys(ends)


def compounded(evidence: Evidence, compounds: Ints, parts: Ints) -> tuple[Bools, Bools]:
    """Whether a word begins a compound, and whether it ends one.

    The rest of the compound must be a commoner word than the whole: file|name, but not tele|phone.
    """
    words, (beginnings, ends) = words_of(evidence), _edges(evidence)
    begins, finishes = np.zeros((2, len(parts)), bool)
    rests = np.full(len(parts), "", object)
    for pair in np.flatnonzero((beginnings[compounds] == beginnings[parts]) | (ends[compounds] == ends[parts])):
        compound, part = words.texts[compounds[pair]], words.texts[parts[pair]]
        if len(compound) - len(part) >= _MIN_ROOT:
            begins[pair], finishes[pair] = compound.startswith(part), compound.endswith(part)
            rests[pair] = compound[len(part) :] if begins[pair] else compound[: -len(part)]
    rows = np.flatnonzero(begins | finishes)
    spellings = rests[rows].tolist(), [rest[1:] for rest in rests[rows]], [rest[:-1] for rest in rests[rows]]
    # A letter may link the parts, as in Arbeit|s|speicher.
    counts = np.max([evidence.unigrams().counts_of(phrase_keys(spelling)) for spelling in spellings], axis=0)
    is_word = np.zeros(len(parts), bool)
    is_word[rows] = counts > words.counts[compounds[rows]]
    is_word[rows] &= ~np.isin(rests[rows], list(stop_words(language_of(evidence).code)))  # über|prüfen
    return begins & is_word, finishes & is_word
