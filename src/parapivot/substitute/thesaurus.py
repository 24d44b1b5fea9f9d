"""The bundled lexicon's table of related English lemmas, from WordNet and from CoInCo's training part."""

import math
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Floats
from parapivot.lexicon.layout import THESAURUS
from parapivot.profile.storage import read_table, write_table

#: How WordNet links two lemmas. A link's `kind` is its place here.
KINDS = ("synonym", "similar", "broader", "defining", "narrower", "none", "opposite")


class Link(NamedTuple):
    """Each field is NaN where nothing is known."""

    kind: float = math.nan
    sense: float = math.nan  # the rank, from 0, of the lemma's sense that has the link
    other_sense: float = math.nan  # and of the substitute's
    given: float = 0  # in how many passages people gave the substitute for the lemma
    given_back: float = 0  # and the lemma for the substitute


class Thesaurus:
    """A headword is a lemma and the first letter of its Penn Treebank tag, as in `buy.V`."""

    def __init__(self, table: pa.Table) -> None:
        self._table = table.combine_chunks()

    @classmethod
    def of(cls, links: dict[str, dict[str, Link]], asked: dict[str, int]) -> "Thesaurus":
        """`asked` is the number of passages in which people were asked for a headword's substitutes."""
        heads = sorted(links)
        rows = [sorted(links[head].items()) for head in heads]
        columns = {"head": pa.array(heads), "asked": pa.array([asked.get(head, 0) for head in heads], pa.int32())}
        columns["substitutes"] = pa.array([[word for word, _ in row] for row in rows], pa.list_(pa.string()))
        for place, name in enumerate(Link._fields):
            columns[name] = pa.array([[link[place] for _, link in row] for row in rows], pa.list_(pa.float32()))
        return cls(pa.table(columns))

    @classmethod
    def load(cls, path: Path) -> "Thesaurus":
        return cls(read_table(path))

    def save(self, folder: Path) -> None:
        write_table(folder / THESAURUS, self._table, smallest=True)

    def links(self, head: str) -> tuple[list[str], Floats]:
        """The substitutes, and a row of the fields of `Link` for each."""
        offsets, words, fields = self._cells
        row = self._rows.get(head)
        cells = slice(0, 0) if row is None else slice(offsets[row], offsets[row + 1])
        return words[cells].to_pylist(), fields[cells]

    def asked(self, head: str) -> int:
        return self._asked[self._rows[head]] if head in self._rows else 0

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self._table["head"].to_pylist(), range(len(self._table)), strict=True))

    @cached_property
    def _asked(self) -> list[int]:
        return self._table["asked"].to_pylist()

    @cached_property
    def _cells(self) -> tuple[list[int], pa.Array, Floats]:
        words = self._table["substitutes"].chunk(0)
        fields = np.column_stack([np.from_dlpack(self._table[name].chunk(0).flatten()) for name in Link._fields])
        return words.offsets.to_pylist(), words.flatten(), fields
