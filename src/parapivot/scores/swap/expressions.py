"""Telling expressions, such as `in spite of`, from runs of words, such as `presented in the`."""

import operator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Ints
from parapivot.language.facts import function_words, language_facts
from parapivot.language.senses import wordnet_senses

_WORDS = r"^\pL[\pL\pM-]*( \pL[\pL\pM-]*)+$"
_SHARED_LETTERS = 4  # words that start alike count as one


def may_be_expressions(phrases: pa.Array, language: str) -> Bools:
    """Several words, with no number or punctuation and no loose end."""
    facts = language_facts(language)
    starts, ends = "|".join(facts.loose_ends), "|".join([*facts.loose_ends, *facts.indefinite_articles])
    loose = pc.match_substring_regex(phrases, f"^({starts}) | ({ends})$")
    return np.array(pc.and_not(pc.match_substring_regex(phrases, _WORDS), loose))


def are_expressions(
    phrases: list[str], owners: Ints, candidates: list[str], language: str, wordnet: Path | None
) -> Bools:
    """Those that WordNet lists, those that a good candidate replaces whole, and terms with a good candidate.

    `owners` gives each good candidate's phrase.
    """
    found = np.array([bool(wordnet and wordnet_senses(wordnet).ranks(text)) for text in phrases], bool)
    small = function_words(language)
    for owner, candidate in zip(owners, candidates, strict=True):
        words = phrases[owner].split()
        is_term = small.isdisjoint([words[0], words[-1]])
        found[owner] |= is_term or _replaces_whole(words, candidate.split(), small)
    return found


def _replaces_whole(words: list[str], others: list[str], small: frozenset[str]) -> bool:
    """They share no content word, and it is more than one word's change, as in `useful for` and `helpful for`."""
    changed = len(words) != len(others) or sum(map(operator.ne, words, others)) > 1
    first, second = ({word[:_SHARED_LETTERS] for word in side if word not in small} for side in (words, others))
    return changed and first.isdisjoint(second)
