"""The chance of each part of speech and inflection for an English phrase in its sentence, by logistic regression."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Floats, Ints
from parapivot.language import inflection
from parapivot.language.facts import function_words
from parapivot.language.inflection import tag_bits
from parapivot.profile.storage import read_table, write_table
from parapivot.substitute.choices import Choice, Forms
from parapivot.substitute.suitability import Features

TAGS = [*inflection.TAGS, "X"]  # the last stands for all others
VERB_TAGS = [place for place, tag in enumerate(TAGS) if tag.startswith("VB")]
TAGGER_FILE = "tagger.parquet"
_STEPS = 8  # a weight is stored in eighths
_REMEMBERED = 1 << 17
_PARTICIPLES = 1 << TAGS.index("VBN") | 1 << TAGS.index("VBG")


def tag_clues(before: Sequence[str], phrase: str, after: Sequence[str]) -> list[str]:
    """The words around, and their kinds: a function word is its own kind, and any other has its possible tags."""
    far_left, left, right, far_right = *["", "", *before[-2:]][-2:], *[*after[:2], "", ""][:2]
    farthest, farther, near = map(_kind, ["", "", "", *before[-3:]][-3:])
    own, following, later = _kind(phrase), _kind(right), _kind(far_right)
    clues = [left, right, far_left, near, farther, farthest, following, later, left[-2:], right[-2:]]
    clues += [f"{near} {own}", f"{own} {following}", f"{farther} {near}", f"{following} {later}", f"{near} {following}"]
    clues += [f"{near} {phrase}", f"{phrase} {following}", f"{near} {own} {following}"]
    return [*_own_clues(phrase), *(f"{place} {clue}" for place, clue in enumerate(clues, 2))]


def _own_clues(phrase: str) -> list[str]:
    return [f"0 {phrase}", f"1 {_kind(phrase)}"]


@lru_cache(_REMEMBERED)
def _kind(word: str) -> str:
    if word[:1].isdigit():
        return "NUMBER"
    return str(tag_bits(word, "en")) if word[:1].isalpha() and word not in function_words("en") else word


def possible_tags(bits: Ints) -> Floats:
    """A row of 0 and 1 for each of `tag_bits`. A participle may also serve as an adjective."""
    bits = bits | ((bits & _PARTICIPLES) > 0) << TAGS.index("JJ")
    return ((bits[:, None] >> np.arange(len(TAGS))) & 1).astype(np.float32)


class Tagger:
    def __init__(self, clues: list[str], weights: Floats) -> None:
        """`weights` has a row for each clue, and a column for each of `TAGS`."""
        self._rows = dict(zip(clues, range(len(clues)), strict=True))
        self._weights = np.vstack([weights, np.zeros(len(TAGS))]).astype(np.float32)
        self._known = lru_cache(_REMEMBERED)(self._look_up)

    @classmethod
    def load(cls, folder: Path) -> "Tagger":
        table = read_table(folder / TAGGER_FILE).combine_chunks()
        steps = np.column_stack([np.from_dlpack(table[tag].chunk(0)) for tag in TAGS])
        return cls(table["clue"].to_pylist(), steps / _STEPS)

    def save(self, folder: Path) -> None:
        steps = np.round(self._weights[:-1] * _STEPS).astype(np.int32)
        table = pa.table({"clue": list(self._rows), **dict(zip(TAGS, steps.T, strict=True))})
        write_table(folder / TAGGER_FILE, table.filter(steps.any(axis=1)), smallest=True)

    def chances(self, before: Sequence[str], phrase: str, after: Sequence[str]) -> Floats:
        rows = [self._rows.get(clue, -1) for clue in tag_clues(before, phrase, after)]
        return _softmax(self._weights[rows].sum(axis=0))

    def agreement(self, choices: Sequence[Choice], forms: Forms) -> Features:
        """Whether each form can have the tag that the phrase has in its sentence, and whether it usually does."""
        tags, known = (
            np.array([choice.tags for choice in choices])[forms.owners],
            np.array(list(map(self._known, forms.texts))),
        )
        possible, usual = possible_tags(known[:, 0]), _softmax(self._weights[known[:, 1:]].sum(axis=1))
        unknown = np.where(known[forms.rows, 0] == 0, np.nan, 0)
        return {
            "tags.can_agree": np.einsum("rt,rt->r", tags, possible[forms.rows]) + unknown,
            "tags.agrees": np.einsum("rt,rt->r", tags, usual[forms.rows]) + unknown,
            "tags.likeliest": tags.argmax(axis=1),
        }

    def _look_up(self, form: str) -> tuple[int, ...]:
        """Its `tag_bits`, and the rows of the clues that it has in no sentence."""
        return tag_bits(form, "en"), *(self._rows.get(clue, -1) for clue in _own_clues(form))


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits)
    return odds / odds.sum(axis=-1, keepdims=True)
