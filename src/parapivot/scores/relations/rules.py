"""The relations that the letters of two phrases settle, before any model is asked."""

from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Bools, Keys
from parapivot.core.keys import phrase_keys
from parapivot.core.morphology import stems
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations.acronyms import expansions, is_acronym
from parapivot.scores.relations.affixes import compounded
from parapivot.scores.relations.differences import Differences, Side
from parapivot.scores.relations.features import Features, capitalised_shares, interchangeable
from parapivot.scores.relations.spelling import spelling_keys
from parapivot.scores.relations.words import language_of

Rule = tuple[str, Bools]  # a relation, and the pairs that have it unless an earlier rule took them
_NAME_SHARE = 0.8  # of a word's occurrences that are capitalised
_SAME_NAME_OVERLAP = 0.3  # two names of one thing, such as Burma and Myanmar, share more of their translations


def equivalents(pairs: Pairs, changes: Differences) -> list[Rule]:
    """The same words, written differently."""
    keys, sides = _spelling_keys(pairs.evidence).whole, (pairs.first, pairs.second)
    whole, partial = np.logical_or(expansions(pairs.evidence, *sides), expansions(pairs.evidence, *sides[::-1]))
    both_acronyms = _both(is_acronym(pairs.evidence), changes)
    return [
        ("spelling", keys[pairs.first] == keys[pairs.second]),
        ("abbreviation", whole),
        ("fragment", partial & ~both_acronyms),
    ]


class _SpellingKeys(NamedTuple):
    whole: Keys
    stemmed: Keys  # also equal for cut-offs and cutoff


@once
def _spelling_keys(evidence: Evidence) -> _SpellingKeys:
    language = language_of(evidence).code
    spellings = spelling_keys(evidence.phrases, language)
    return _SpellingKeys(phrase_keys(spellings), phrase_keys(stems(spellings.to_pylist(), language)))


def siblings(pairs: Pairs, changes: Differences, features: Features) -> list[Rule]:
    """Other members of one series: once and twice, monday and tuesday, WHO and FAO."""
    first, second = changes.first, changes.second
    other_value = (first.changed_values > 0) & (second.changed_values > 0)
    other_name = _both(capitalised_shares(pairs.evidence) > _NAME_SHARE, changes)
    other_name &= features["word.overlap"] < _SAME_NAME_OVERLAP
    return [("related", other_value | other_name | _both(is_acronym(pairs.evidence), changes))]


def pieces(pairs: Pairs, changes: Differences, features: Features) -> list[Rule]:
    """One phrase says nothing that the other does not."""
    first, second = changes.first, changes.second
    nothing_new = (first.changed == 0) & (second.changed == 0) & (first.words == second.words)
    shares_content = (first.content > first.changed_content) & (second.content > second.changed_content)
    one_adds_content = (first.changed_content > 0) != (second.changed_content > 0)
    same_content = (first.changed_content == 0) & (second.changed_content == 0)
    begins, ends = compounded(pairs.evidence, first.main_word, second.main_word)
    is_begun, is_ended = compounded(pairs.evidence, second.main_word, first.main_word)
    one_word_each = (first.changed_content == 1) & (second.changed_content == 1)
    stemmed = _spelling_keys(pairs.evidence).stemmed
    return [
        ("synonym", same_content & changes.inverted & (first.content > 1)),
        ("form", nothing_new & (first.inflected > 0)),
        ("fragment", (first.changed == 0) != (second.changed == 0)),
        ("fragment", shares_content & one_adds_content & ~interchangeable(features)),
        ("fragment", same_content & changes.shifted & ~nothing_new),
        ("fragment", (first.changed_punctuation > 0) != (second.changed_punctuation > 0)),
        ("form", stemmed[pairs.first] == stemmed[pairs.second]),
        ("form", shares_content & same_content & (first.inflected > 0)),
        ("fragment", one_word_each & (begins | is_begun)),
        ("broader", one_word_each & ends),
        ("narrower", one_word_each & is_ended),
    ]


def _both(flags: Bools, changes: Differences) -> Bools:
    """Whether a flag holds for the one word that changes on each side."""

    def holds(side: Side) -> Bools:
        return (side.changed_content == 1) & flags[side.main_word]

    return holds(changes.first) & holds(changes.second)
