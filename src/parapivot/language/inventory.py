"""The senses of common English words and expressions, which are model-labelled, and the fixed expressions."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.languages import base_language
from parapivot.core.shipped import SENSES
from parapivot.language.inflection import readings, with_lemmas

SENSES_FILE, EXPRESSIONS_FILE = "senses.parquet", "expressions.parquet"
#: Each part of speech, with how its Penn Treebank tags begin.
PARTS = {"noun": "NN", "verb": "VB", "adjective": "JJ", "adverb": "RB", "other": "X"}
LITERAL = "literal"  # the gloss for an expression's words where they are no unit
_POSSESSIVE = re.compile(r"\b(?:my|your|his|her|its|our|their)(?= )")
_REMEMBERED = 1 << 16


class ListedSense(NamedTuple):
    row: int
    lemma: str
    part: str
    share: float  # of the lemma's uses
    gloss: str
    substitutes: list[str]  # lemmas, best first
    close: int  # so many of those fit nearly every sentence that has this sense
    forms: list[str]  # of the lemma, in its examples


class Inventory:
    """A row for each sense, sorted by lemma. All text is normalised.

    Beside the fields of `ListedSense`, it has the `cues` that tend to stand near, and the `neighbours` in each example.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.table = folder, _read(folder / SENSES_FILE)
        runs = pc.run_end_encode(self.table["lemma"].chunk(0))
        self._rows = dict(zip(runs.values.to_pylist(), pairwise([0, *runs.run_ends.to_pylist()]), strict=True))
        self._listed = self.table.select(ListedSense._fields[1:])
        self._senses = lru_cache(_REMEMBERED)(self._read_senses)

    def _read_senses(self, lemma: str) -> list[ListedSense]:
        start, end = self._rows[lemma]
        return [ListedSense(row, **cells) for row, cells in enumerate(self._listed[start:end].to_pylist(), start)]

    def of(self, phrase: str) -> list[tuple[ListedSense, list[str]]]:
        """The senses of a phrase in any inflection, each with the tags that the phrase may then have."""
        found, own = [], readings(phrase, "en")
        for lemma in with_lemmas(phrase, "en"):
            for sense in self._with_owner(lemma):
                of_its_part = [reading for reading in own if reading.tag.startswith(PARTS[sense.part])]
                tags = [tag for other, tag in of_its_part if other == lemma]
                if not tags and lemma == phrase:  # as for `proceeds`, or for a word that the table lacks
                    tags = [tag for _, tag in of_its_part] or [PARTS[sense.part]]
                if tags:
                    found.append((sense, tags))
        return found

    def _with_owner(self, lemma: str) -> list[ListedSense]:
        """`lose my temper` has the senses of `lose one's temper`."""
        general = next((each for each in dictionary_spellings(lemma) if each in self._rows), None)
        return [sense._replace(lemma=lemma) for sense in self._senses(general)] if general else []

    def fixed_expressions(self) -> frozenset[str]:
        """The idioms, phrasal verbs and terms in which no word can give way to a synonym."""
        return frozenset(_read(self.folder / EXPRESSIONS_FILE)["lemma"].to_pylist())


def dictionary_spellings(lemma: str) -> list[str]:
    """Itself, and then with a dictionary's placeholder for its possessive."""
    if " " not in lemma or not _POSSESSIVE.search(lemma):
        return [lemma]
    return [lemma, _POSSESSIVE.sub("one 's", lemma), _POSSESSIVE.sub("someone 's", lemma)]


@cache
def inventory_of(language: str, folder: Path = SENSES) -> Inventory | None:
    return Inventory(folder) if base_language(language) == "en" else None


def _read(path: Path) -> pa.Table:
    with pa.OSFile(bytes(path)) as stored:  # the name need not be UTF-8
        return pq.ParquetFile(stored).read().combine_chunks()
