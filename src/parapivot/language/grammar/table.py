"""A language's table of inflections, as the package stores it."""

import json
import lzma
from pathlib import Path
from typing import NamedTuple

from parapivot.language.grammar.tags import Tag

#: For each of some tags, by number: the lemma's ending, and the form's in its place.
Paradigm = list[tuple[int, str, str]]


class Table(NamedTuple):
    tags: list[Tag]
    shares: list[float]  # of a word's uses that each tag has
    paradigms: list[Paradigm]
    lemmas: list[str]  # this and the next two have a row for each word in each part of speech
    paradigm_ids: list[int]
    levels: list[int]  # the binary logarithm of how often the word occurs, in any form
    kinds: list[str]  # of word: see `kind_of`
    lifts: list[list[float]]  # how much more often than by chance each kind is followed by each

    def save(self, path: Path) -> None:
        path.write_bytes(lzma.compress(json.dumps(self._asdict(), separators=(",", ":"), ensure_ascii=False).encode()))

    @classmethod
    def load(cls, path: Path) -> "Table":
        table = cls(**json.loads(lzma.decompress(path.read_bytes())))
        return table._replace(tags=[Tag(*tag) for tag in table.tags])


def table_path(folder: Path, language: str) -> Path:
    return folder / f"{language}.json.xz"
