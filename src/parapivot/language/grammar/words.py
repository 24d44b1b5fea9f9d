"""The readings and forms of single words. A word that the table lacks inflects like those that end as it does."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

from parapivot.language.grammar.table import Table
from parapivot.language.grammar.tags import ADJECTIVE, NOUN, Tag

_SHORTEST_LIKENESS = 3  # letters
_MODELS = 8  # on either side, in the order of endings
_AGREEING_MODELS = 0.75
_GUESS_WEIGHT = 1e-3
NO_PARADIGM = -1  # of an expression that is never inflected


class Reading(NamedTuple):
    """One way to parse a word or phrase."""

    lemma: str
    tag: Tag
    weight: float  # in proportion to how often the text means it so
    paradigm: int


class WordForms:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, lemma in enumerate(table.lemmas):
            self._rows[lemma].append(row)
        self._lemma_endings: dict[str, set[str]] = defaultdict(set)
        for paradigm in table.paradigms:
            for _, old, new in paradigm:
                self._lemma_endings[new].add(old)

    def readings(self, word: str) -> list[Reading]:
        return [
            reading
            for lemma in self._possible_lemmas(word)
            for row in self._rows.get(lemma, ())
            for reading in self._as_form_of(word, lemma, self.table.paradigm_ids[row], 2.0 ** self.table.levels[row])
        ]

    def guesses(self, word: str) -> list[Reading]:
        """For a noun or an adjective, by the lemma that has the closest models."""
        found = []
        for lemma in self._possible_lemmas(word):
            likeness, paradigm = self._model(lemma)
            if readings := list(self._as_form_of(word, lemma, paradigm, _GUESS_WEIGHT)) if likeness else []:
                found.append((likeness - len(lemma), readings))
        return max(found, default=(0, []))[1]

    def forms(self, reading: Reading) -> dict[Tag, str]:
        lemma, tags = reading.lemma, self.table.tags
        return {tags[tag]: lemma.removesuffix(old) + new for tag, old, new in self.table.paradigms[reading.paradigm]}

    def _possible_lemmas(self, word: str) -> list[str]:
        cuts = range(len(word) + 1)
        return sorted({word[:cut] + old for cut in cuts for old in self._lemma_endings.get(word[cut:], ())})

    def _as_form_of(self, word: str, lemma: str, paradigm: int, weight: float) -> Iterator[Reading]:
        for tag, old, new in self.table.paradigms[paradigm]:
            if word.endswith(new) and word.removesuffix(new) + old == lemma:
                yield Reading(lemma, self.table.tags[tag], weight * self.table.shares[tag], paradigm)

    def _model(self, lemma: str) -> tuple[int, int]:
        """How many last letters the closest words share with it, or 0 if they disagree; and their paradigm."""
        backwards, models = lemma[::-1], self._models
        place = bisect(models, (backwards, 0))
        near = models[max(place - _MODELS, 0) : place + _MODELS]
        shared = [len(commonprefix([backwards, other])) for other, _ in near]  # noqa: RUF071 (by characters)
        closest = Counter(paradigm for (_, paradigm), own in zip(near, shared, strict=True) if own == max(shared))
        paradigm, count = max(closest.items(), key=lambda each: each[1], default=(0, 0))
        is_sure = count and max(shared) >= _SHORTEST_LIKENESS and count >= _AGREEING_MODELS * closest.total()
        return max(shared) if is_sure else 0, paradigm

    @cached_property
    def _models(self) -> list[tuple[str, int]]:
        table = self.table
        is_open = [table.tags[paradigm[0][0]].part in (NOUN, ADJECTIVE) for paradigm in table.paradigms]
        rows = zip(table.lemmas, table.paradigm_ids, strict=True)
        return sorted((lemma[::-1], paradigm) for lemma, paradigm in rows if is_open[paradigm])
