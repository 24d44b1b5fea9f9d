"""The chance of each of a phrase's senses in its sentence: a softmax over the weighted sums of a few clues."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, kernel, offsets_of, ranges, row_numbers
from parapivot.core.matrices import unit
from parapivot.language.inventory import Inventory, ListedSense
from parapivot.profile.usage import SLOTS
from parapivot.profile.words import UNKNOWN
from parapivot.substitute.choices import Choice
from parapivot.substitute.mixtures import Rows, mixed_vectors
from parapivot.substitute.pool import in_form
from parapivot.substitute.sense_table import SenseTable
from parapivot.substitute.suitability import Contexts, Features, Suitability, numbered
from parapivot.substitute.tags import TAGS

WEIGHTS_FILE = "weights.json"
_TRIED = 5  # of a sense's substitutes
_OF_SUBSTITUTES = ["size.words", "bigrams.weaker_attraction", "company.best", "meaning.context"]
_OF_SUBSTITUTES += ["syntax.left", "syntax.right", "syntax.content"]
_LEAST_SHARE = 0.01
_LEAST_CHANCE = 0.003  # of a part of speech
_REMEMBERED = 20_000


class _Reading(NamedTuple):
    """One sense of a phrase, in the phrase's inflection."""

    sense: ListedSense
    tags: Floats  # its share of the phrase's uses with each tag
    tried: list[str]  # its best substitutes


class SenseClues(NamedTuple):
    """The senses of some choices, end to end."""

    senses: list[ListedSense]
    owners: Ints
    clues: Features
    centres: Floats  # of their substitutes' meanings

    @property
    def rows(self) -> Ints:
        return np.array([sense.row for sense in self.senses], int)

    def chances(self, weights: dict[str, float]) -> Floats:
        if not self.senses:
            return np.empty(0)
        odds = np.exp(np.sum([weight * self.clues[name] for name, weight in weights.items()], axis=0))
        return odds / np.bincount(self.owners, odds)[self.owners]


class SenseReader:
    def __init__(self, inventory: Inventory, suitability: Suitability) -> None:
        self._inventory, self.suitability, self.table = inventory, suitability, SenseTable(inventory, suitability)
        self._vectors, self._lemmas = suitability.spaces["meaning"], suitability.words.lemmas
        self._readings = lru_cache(_REMEMBERED)(self._readings_of)

    def read(self, choices: Sequence[Choice]) -> SenseClues:
        lists = [self._readings(choice.phrase) for choice in choices]
        readings, owners = list(chain.from_iterable(lists)), row_numbers(offsets_of(np.array(list(map(len, lists)))))
        found = SenseClues([each.sense for each in readings], owners, {}, self._vectors[:0])
        if not readings:
            return found
        contexts = self.suitability.contexts((choice.before, choice.after) for choice in choices)
        clues = _by_form(readings, [choices[owner] for owner in owners.tolist()])
        clues |= self._by_cues(found.rows, contexts, owners) | self._by_examples(found.rows, contexts.slots[:, owners])
        of_substitutes, centres = self._by_substitutes(readings, contexts, owners)
        return found._replace(clues=clues | of_substitutes, centres=centres)

    def _readings_of(self, phrase: str) -> list[_Reading]:
        found, readings = self._inventory.of(phrase), []
        shares = np.array([[(sense.share + _LEAST_SHARE) * (tag in tags) for tag in TAGS] for sense, tags in found])
        for (sense, tags), own in zip(found, shares / shares.sum(axis=0).clip(min=_LEAST_SHARE), strict=True):
            tried = [form for each in sense.substitutes[:_TRIED] if (form := in_form(each, sense, phrase, tags[0]))]
            readings.append(_Reading(sense, own, tried or [phrase]))
        return readings

    def _by_cues(self, senses: Ints, contexts: Contexts, owners: Ints) -> Features:
        """How like its cues the words around are, and whether they are among those of its relatives."""
        table, topics, relatives = self.table, contexts.topics[owners], self.table.relatives(senses)
        weights = self.suitability.weights[topics]
        centres = unit(table.cue_centres[senses] + unit(mixed_vectors(relatives, table.cue_centres)))

        def borrowed(matrix: Rows, words: Ints) -> Floats:
            rows = np.arange(len(senses)).repeat(words.shape[1])
            return np.sqrt(relatives.cells(matrix, rows, words.ravel())).reshape(words.shape)

        return {
            "cues": np.sum(weights * _best_cosines(self._vectors, topics, senses, table.cues) ** 2, axis=1),
            "centre": np.einsum("sd,sd->s", centres, contexts.topic_vectors["meaning"][owners]),
            "relatives.cues": np.sum(weights * borrowed(table.cues, self._lemmas[topics]), axis=1),
            "relatives.nearest": borrowed(table.cues, self._lemmas[contexts.company[:2, owners].T]).sum(axis=1),
            "relatives.left": borrowed(table.lefts, contexts.slots[1, owners, None])[:, 0],
            "relatives.right": borrowed(table.rights, contexts.slots[2, owners, None])[:, 0],
        }

    def _by_examples(self, senses: Ints, slots: Ints) -> Features:
        """How like the neighbours in its likest example the phrase's own are."""
        starts = self.table.example_offsets[senses]
        sizes = self.table.example_offsets[senses + 1] - starts
        owners, best = row_numbers(offsets_of(sizes)), np.zeros((len(senses), len(SLOTS)))
        theirs, ours = self.table.slots[:, ranges(starts, sizes)], slots[:, owners]
        cosines = np.einsum("sed,sed->es", self._vectors[theirs], self._vectors[ours]) * (theirs != UNKNOWN).T
        np.maximum.at(best, owners, cosines)
        return {f"examples.{slot}": own**2 for slot, own in zip(SLOTS, best.T, strict=True)}

    def _by_substitutes(self, readings: list[_Reading], contexts: Contexts, owners: Ints) -> tuple[Features, Floats]:
        """How well its substitutes suit the place, for they are seldom ambiguous in the same way; and their centre."""
        rows, texts = numbered(each.tried for each in readings)
        sizes, phrases = np.array([len(each.tried) for each in readings]), self.suitability.phrases(texts)
        fit, offsets = self.suitability.of(phrases, rows, contexts, np.repeat(owners, sizes)), offsets_of(sizes)
        centres = mixed_vectors(
            Rows.of_lists(offsets, rows, np.ones(len(rows)), len(texts)), phrases.vectors["meaning"]
        )
        return {name: np.add.reduceat(fit[name], offsets[:-1]) / sizes for name in _OF_SUBSTITUTES}, unit(centres)


def _by_form(readings: list[_Reading], choices: list[Choice]) -> Features:
    """What is known before any topic: how common the sense is, and whether its part of speech fits."""
    tags, shares = np.array([choice.tags for choice in choices]), np.array([each.tags for each in readings])
    is_word = np.array([" " not in choice.phrase for choice in choices])  # the tagger knows only words
    return {
        "share": np.log([each.sense.share + _LEAST_SHARE for each in readings]),
        "share_of_part": np.log(shares.max(axis=1) + _LEAST_SHARE) * is_word,
        "part": np.log(np.sum(tags * (shares > 0), axis=1) + _LEAST_CHANCE) * is_word,
        "form": np.array([own.phrase in each.sense.forms for each, own in zip(readings, choices, strict=True)], float),
    }


@kernel
def _best_cosines(vectors: Floats, words: Ints, senses: Ints, cues: Rows) -> Floats:
    """For each sense's row of words, each word's highest cosine with one of its cues, or 0."""
    best = np.zeros(words.shape, np.float32)
    for row, sense in enumerate(senses):
        for cue in cues.columns[cues.offsets[sense] : cues.offsets[sense + 1]]:
            for place, word in enumerate(words[row]):
                if word != UNKNOWN:
                    best[row, place] = max(best[row, place], np.dot(vectors[cue], vectors[word]))
    return best
