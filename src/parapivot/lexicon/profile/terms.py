"""The acronyms and spellings of a lexicon's running text: all that `export` needs of it."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

import pyarrow as pa

from parapivot.core.languages import base_language
from parapivot.core.morphology import stems
from parapivot.core.tables import write_parquet
from parapivot.lexicon.profile.definitions import SHORT, TWO_CAPITALS, Definition, Stated, singulars, stated_in, weighed
from parapivot.lexicon.profile.running_text import count_phrases, read_shards
from parapivot.lexicon.profile.spellings import Spellings, single_words, spellings, written_apart

_ARROW_TYPES = {str: pa.large_string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


class Capitals(NamedTuple):
    """Of a word that is ever written as an acronym is."""

    word: str
    in_capitals: int
    plain: int
    has_plain_stem: bool  # as AIDS has in `aid`


@dataclass(frozen=True)
class Terms:
    capitals: list[Capitals]
    definitions: list[Definition]
    spellings: list[Spellings]

    @property
    def phrases(self) -> set[str]:
        """Those that the text itself pairs."""
        pairs = [each[:2] for each in self.definitions] + [each[:2] for each in self.spellings]
        return {phrase for pair in pairs for phrase in pair}

    def within(self, phrases: Collection[str]) -> "Terms":
        """Without the capitals of other words, such as reference numbers."""
        return replace(self, capitals=[row for row in self.capitals if row.word in phrases])

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, kind in _TABLES.items():
            schema = pa.schema({column: _ARROW_TYPES[own] for column, own in get_type_hints(kind).items()})
            rows = [row._asdict() for row in getattr(self, name)]
            write_parquet(folder / f"{name}.parquet", [pa.Table.from_pylist(rows, schema)])

    @classmethod
    def load(cls, read: Callable[[str], pa.Table]) -> "Terms":
        """`read` gives a table by its file's name."""
        return cls(
            **{name: [kind(**row) for row in read(f"{name}.parquet").to_pylist()] for name, kind in _TABLES.items()}
        )


_TABLES: dict[str, Any] = {"capitals": Capitals, "definitions": Definition, "spellings": Spellings}


def profile_terms(text: list[Path], language: str, out: Path) -> None:
    find_terms(text, language).save(out)


def find_terms(shards: Sequence[Path], language: str) -> Terms:
    """In two passes, each of which holds one shard at a time."""
    in_capitals, plain, words = Counter[str](), Counter[str](), Counter[str]()
    stated, code = Stated(), base_language(language)
    for text in read_shards(shards, language):
        in_capitals.update(text.word_counts(text.matching(SHORT) & text.matching(TWO_CAPITALS)))
        plain.update(text.word_counts(~text.matching(TWO_CAPITALS)))
        words.update(single_words(text))
        stated.update(stated_in(text))
    definitions = weighed(stated, code)
    possible = singulars(definitions, code)
    apart = written_apart(sorted(words), language)
    counts = count_phrases(shards, language, [*apart, *(side for each in possible for side in each[:2])])
    definitions += [each for each in possible if counts[each.short] and counts[each.long]]
    return Terms(
        _capitals(in_capitals, plain, code),
        definitions,
        spellings({**words, **{phrase: counts[phrase] for phrase in apart if counts[phrase]}}, language),
    )


def _capitals(in_capitals: Counter[str], plain: Counter[str], language: str) -> list[Capitals]:
    words, plain_stems = sorted(in_capitals), set(stems(list(plain), language))
    return [
        Capitals(word, in_capitals[word], plain[word], stem in plain_stems)
        for word, stem in zip(words, stems(words, language), strict=True)
    ]
