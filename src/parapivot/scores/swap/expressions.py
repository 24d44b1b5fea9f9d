"""Telling expressions, such as `in spite of`, from runs of words, such as `presented in the`."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Ints
from parapivot.scores.learned.pretrained import wordnet_relations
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
    """Those that one of their best candidates replaces whole, and those that WordNet lists.

    `owners` is sorted, and gives each candidate's phrase. A phrase's candidates come best first.
    """
    found = np.array([bool(wordnet and senses_of(text, wordnet_relations(wordnet).wordnet)) for text in phrases], bool)
    best = np.flatnonzero(np.arange(len(owners)) - np.searchsorted(owners, owners) < _BEST_CANDIDATES)
    for row in best:
        found[owners[row]] |= _starts(phrases[owners[row]]).isdisjoint(_starts(candidates[row]))
    return found


def _starts(phrase: str) -> set[str]:
    return {word[:_SHARED_LETTERS] for word in phrase.split()}
