"""Which reading a word has in its sentence, by a hidden Markov model over the kinds of word."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints
from parapivot.language.grammar.forms import Forms
from parapivot.language.grammar.words import Reading

EDGE, NAME, NUMBER = "EDGE", "NAME", "NUMBER"
_REACH = 3  # words on either side
_REMEMBERED = 1 << 16


class _Kinds(NamedTuple):
    ids: Ints
    chances: Floats


def small_words(forms: Forms) -> frozenset[str]:
    """Each is a kind of its own."""
    grammar, determiners = forms.grammar, " ".join(forms.determiners).split()
    return forms.facts.function_words.union(grammar.degrees, grammar.linking, grammar.cases, determiners, ',.:"(')


def kind_of(reading: Reading, forms: Forms) -> str:
    is_auxiliary = reading.lemma in forms.grammar.auxiliaries and reading.tag.part == "verb"
    return f"to {reading.lemma}" if is_auxiliary else reading.tag.kind


def word_kinds(word: str, forms: Forms, small: frozenset[str]) -> dict[str, float]:
    """With the chance of each, out of context."""
    if word in small or word in (EDGE, NAME):
        return {word: 1}
    if not word[:1].isalpha():
        return {NUMBER if word[:1].isdigit() or word == NUMBER else ".": 1}
    weights: dict[str, float] = defaultdict(float)
    for reading in forms.readings(word):
        weights[kind_of(reading, forms)] += reading.weight
    total = sum(weights.values())
    return {kind: weight / total for kind, weight in weights.items()} or {NAME: 1}


class Tagger:
    def __init__(self, forms: Forms) -> None:
        self._forms, table = forms, forms.words.table
        self._ids = {kind: number for number, kind in enumerate(table.kinds)}
        self._lifts, self.small = np.array(table.lifts), small_words(forms)
        self._kinds = lru_cache(_REMEMBERED)(self._kinds_of)

    def weighed(self, before: Sequence[str], readings: list[Reading], after: Sequence[str]) -> list[Reading]:
        """The likeliest first, with weights that add up to 1. A neighbour may be `NAME`."""
        left = self._expected([EDGE, *before][-_REACH:], self._lifts)
        right = self._expected([*after, EDGE][:_REACH][::-1], self._lifts.T)
        ids = [self._ids.get(kind_of(each, self._forms), self._ids[NAME]) for each in readings]
        weights = left[ids] * right[ids] * [each.weight for each in readings]
        shares = (weights / weights.sum()).tolist()
        weighed = (each._replace(weight=share) for each, share in zip(readings, shares, strict=True))
        return sorted(weighed, key=lambda each: -each.weight)

    def _expected(self, words: Sequence[str], lifts: Floats) -> Floats:
        """How much likelier each kind is after these words."""
        expected = np.ones(len(lifts))
        for ids, chances in map(self._kinds, words):
            weights = expected[ids] * chances
            expected = weights / weights.sum() @ lifts[ids]
        return expected

    def _kinds_of(self, word: str) -> _Kinds:
        kinds = word_kinds(word, self._forms, self.small)
        return _Kinds(np.array([self._ids.get(kind, self._ids[NAME]) for kind in kinds]), np.array([*kinds.values()]))
