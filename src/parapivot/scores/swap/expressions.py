"""Telling expressions, such as `in spite of`, from runs of words, such as `presented in the`."""

import operator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Ints
from parapivot.core.stop_words import stop_words
from parapivot.scores.learned.relations import wordnet_relations
from parapivot.scores.swap.senses import senses_of

#: A phrase that starts or ends with one of these English words was cut out of something longer.
_LOOSE_ENDS = (
    "the|an|this|that|these|those|my|your|his|her|its|our|their|i|you|he|she|it|we|they|me|him|us|them|"
    "and|or|but|which|who|is|are|am|was|were|has|have|had|will|would|be|been|does|not"
)
_WORDS = r"^\pL[\pL\pM-]*( \pL[\pL\pM-]*)+$"
_BEST_CANDIDATES = 3
_SHARED_LETTERS = 4  # words that start alike count as one


def may_be_expressions(phrases: pa.Array) -> Bools:
    """Several words, with no number or punctuation and no loose end."""
    loose = pc.match_substring_regex(phrases, f"^({_LOOSE_ENDS}) | ({_LOOSE_ENDS}|a)$")
    return np.array(pc.and_not(pc.match_substring_regex(phrases, _WORDS), loose))


def are_expressions(phrases: list[str], owners: Ints, candidates: list[str], wordnet: Path | None) -> Bools:
    """Those that WordNet lists, those that a good candidate replaces whole, and terms with a good candidate.

    `owners` is sorted, and gives each good candidate's phrase. A phrase's candidates come best first.
    """
    found = np.array([bool(wordnet and senses_of(text, wordnet_relations(wordnet).wordnet)) for text in phrases], bool)
    best = np.flatnonzero(np.arange(len(owners)) - np.searchsorted(owners, owners) < _BEST_CANDIDATES)
    for row in best:
        words = phrases[owners[row]].split()
        is_term = stop_words("en").isdisjoint([words[0], words[-1]])
        found[owners[row]] |= is_term or _replaces_whole(words, candidates[row].split())
    return found


def _replaces_whole(words: list[str], others: list[str]) -> bool:
    """They share no content word, and it is more than one word's change, as in `useful for` and `helpful for`."""
    changed = len(words) != len(others) or sum(map(operator.ne, words, others)) > 1
    return changed and _content_starts(words).isdisjoint(_content_starts(others))


def _content_starts(words: list[str]) -> set[str]:
    return {word[:_SHARED_LETTERS] for word in words if word not in stop_words("en")}
