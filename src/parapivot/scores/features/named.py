"""A pair's features by name. A group is computed when one of its features is first asked for."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace

import numpy as np

from parapivot.core.arrays import Bools, Floats, Ints, number, pack, unpack
from parapivot.scores.comparison.differences import Differences, differences
from parapivot.scores.features import phrases, words
from parapivot.scores.features.commonness import commonness
from parapivot.scores.features.dictionary import dictionary, hops
from parapivot.scores.features.knowledge import Columns, knowledge_of
from parapivot.scores.features.words import Word
from parapivot.scores.pairs import Pairs


def _by_name(*groups: Callable[..., Columns]) -> dict[str, Callable[..., Columns]]:
    return {group.__name__: group for group in groups}


OF_WORDS = _by_name(
    words.links,
    words.lists,
    words.frequency,
    words.company,
    words.negation,
    words.kind,
    words.inflection,
    words.encoder,
)
OF_PHRASES = _by_name(
    phrases.pivots,
    dictionary,
    hops,
    commonness,
    phrases.contexts,
    phrases.occurrences,
    phrases.edges,
    phrases.changes,
    phrases.matches,
    phrases.characters,
    phrases.wordnet,
)
#: These need English, WordNet and the encoder. The others need only the user's corpora.
PRETRAINED = ["wordnet", "encoder"]
OUTSIDE_ENGLISH = ["hops", "commonness"]
OF_CORPORA = [group for group in [*OF_PHRASES, *OF_WORDS] if group not in PRETRAINED + OUTSIDE_ENGLISH]


class Features:
    """No pair's features depend on the other pairs."""

    def __init__(self, pairs: Pairs, groups: dict[str, Columns] | None = None) -> None:
        self.pairs, self.knowledge, self._groups = pairs, knowledge_of(pairs.evidence), groups or {}
        self.differences: Differences = differences(self.knowledge.affixes, pairs.first, pairs.second)
        first, second = self.differences[:2]
        self._main_words = pack(first.main_row, first.main_word), pack(second.main_row, second.main_word)

    def __getitem__(self, name: str) -> Floats:
        group, _, feature = name.partition(".")
        return self._group(group)[feature]

    def table(self, groups: Iterable[str]) -> Columns:
        return {f"{group}.{name}": column for group in groups for name, column in self._group(group).items()}

    def where(self, kept: Bools | Ints) -> "Features":
        """Of some of the pairs."""
        pairs = replace(self.pairs, first=self.pairs.first[kept], second=self.pairs.second[kept])
        groups = {group: {name: column[kept] for name, column in own.items()} for group, own in self._groups.items()}
        return Features(pairs, groups)

    def unordered(self) -> "Features":
        """With the commoner main word first, so that a pair and its reverse have the same features of words."""
        other = copy(self)
        other._groups, other._main_words = {}, (np.minimum(*self._main_words), np.maximum(*self._main_words))
        return other

    def _group(self, name: str) -> Columns:
        if name not in self._groups:
            if name in OF_WORDS:
                first, second, rows = self._word_pairs()
                columns = {own: column[rows] for own, column in OF_WORDS[name](self.knowledge, first, second).items()}
            else:
                columns = OF_PHRASES[name](self.knowledge, self.pairs, self.differences)
            self._groups[name] = {own: np.asarray(column, np.float32) for own, column in columns.items()}
        return self._groups[name]

    def _word_pairs(self) -> tuple[Word, Word, Ints]:
        """The distinct pairs of main words, and which of them each pair has."""
        first, second = self._main_words
        rows, examples = number(pack(number(first)[0], number(second)[0]))
        return self._word(first[examples]), self._word(second[examples]), rows

    def _word(self, packed: Ints) -> Word:
        rows, numbers = unpack(packed)
        return Word(numbers, rows, self.knowledge.profile.words.lemmas[rows])
