"""How a corpus uses its words: the counts and vectors by which a substitute is fitted to a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.arrays import Floats, Ints, find, take
from parapivot.core.errors import ParapivotError
from parapivot.lexicon.columns import numpy_numbers
from parapivot.lexicon.sorted_table import naming_damage

FORMAT_VERSION = 1
#: The first rows of every vocabulary. No token has a space, so none is spelled like these.
UNKNOWN, EDGE, NUMBER = 0, 1, 2
RESERVED = ["unknown word", "sentence edge", "any number"]
ID_BITS = 16
_FUNCTION_WORDS = 100
_STEPS_A_DOUBLING = 2  # counts are stored as logarithms
_VECTOR_STEPS = 15  # and vectors as whole numbers up to this, which compress to about 4 bits


class Slot(NamedTuple):
    """A place beside a word."""

    name: str
    follows: bool
    distance: int | None  # None for the nearest content word
    words: int  # only so many of the commonest count there


#: The words in these places make up a word's `syntax` vector.
SLOTS = (
    Slot("far_left", False, 2, 1_500),
    Slot("left", False, 1, 8_000),
    Slot("right", True, 1, 8_000),
    Slot("far_right", True, 2, 1_500),
    Slot("left_content", False, None, 8_000),
    Slot("right_content", True, None, 8_000),
)


def first_content_word(size: int) -> int:
    """In a vocabulary of this size. The commonest words of any language say little about a topic."""
    return len(RESERVED) + min(_FUNCTION_WORDS, size // 20)


class Ngrams(NamedTuple):
    keys: Ints  # sorted
    counts: Floats

    def seen(self, *words: Ints) -> Floats:
        """0 for an n-gram that was not seen, or was too rare to keep."""
        return take(self.counts, find(self.keys, ngram_keys(*words)), 0)


def ngram_keys(*words: Ints) -> Ints:
    keys = words[0].astype(np.int64)
    for following in words[1:]:
        keys <<= ID_BITS
        keys |= following
    return keys


def ngram_words(keys: Ints, length: int) -> tuple[Ints, ...]:
    return tuple((keys >> (ID_BITS * place)).astype(np.uint16).astype(np.int32) for place in reversed(range(length)))


@dataclass(frozen=True)
class Usage:
    words: list[str]  # in lower case, the commonest first
    spellings: list[str]  # each with the capitals that it usually has inside a sentence
    capitalised: Floats  # the share of its uses inside a sentence that have a capital
    counts: Floats
    heads: Ints  # for each word, the commonest one that has its stem
    #: `bigrams` and `trigrams`, and in `company` the heads that stand near each other, the smaller id first.
    ngrams: dict[str, Ngrams]
    #: A vector for each word, by the name of the space; zero where a word has none.
    spaces: dict[str, Floats]
    #: For each of `SLOTS`, vectors of the commonest words. The product of one with a word's `syntax` vector
    #: estimates how strongly the two attract each other there.
    neighbours: list[Floats]

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def ids_of(self, words: Iterable[str]) -> list[int]:
        ids = self.ids
        return [ids.get(word, NUMBER if word[:1].isdigit() else UNKNOWN) for word in words]

    def spelling(self, word: str) -> str:
        return self.spellings[self.ids[word]] if word in self.ids else word

    def information(self, word: str) -> float:
        """In bits. An unknown word counts as the rarest."""
        return float(np.log2(self._tokens / (self.counts[self.ids[word]] if word in self.ids else self.counts[-1] + 1)))

    @cached_property
    def _tokens(self) -> float:
        return float(self.counts.sum()) + 2

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        words = {"word": self.words, "spelling": self.spellings, "count": self.counts.astype(np.int64)}
        write_table(folder / "words.parquet", words | {"head": self.heads, "capitalised": self.capitalised.round(2)})
        for name, ngrams in self.ngrams.items():
            levels = np.round(np.log2(ngrams.counts) * _STEPS_A_DOUBLING).astype(np.uint8)
            write_table(folder / f"{name}.counts.parquet", {"step": np.diff(ngrams.keys, prepend=0), "level": levels})
        for name, vectors in self.spaces.items():
            _write_vectors(folder / f"{name}.vectors.parquet", vectors)
        for slot, vectors in zip(SLOTS, self.neighbours, strict=True):
            _write_vectors(folder / f"{slot.name}.neighbours.parquet", vectors)

    @classmethod
    def load(cls, folder: Path) -> "Usage":
        words = read_table(folder / "words.parquet")
        spaces = sorted(folder.glob("[!.]*.vectors.parquet"))  # a zip from a Mac adds hidden files
        return cls(
            words["word"].to_pylist(),
            words["spelling"].to_pylist(),
            numpy_numbers(words["capitalised"]),
            numpy_numbers(words["count"]).astype(np.float32),
            numpy_numbers(words["head"]),
            {name: _read_ngrams(folder / f"{name}.counts.parquet") for name in ("bigrams", "trigrams", "company")},
            {path.name.partition(".")[0]: _read_vectors(path) for path in spaces},
            [_read_vectors(folder / f"{slot.name}.neighbours.parquet") for slot in SLOTS],
        )


def unit(vectors: Floats) -> Floats:
    """Each row at length 1. A zero stays zero."""
    return vectors / np.sqrt(np.einsum("...d,...d->...", vectors, vectors)).clip(min=1e-9)[..., None]


def write_table(path: Path, columns: dict[str, Any]) -> None:
    table = pa.table(columns, metadata={"format_version": str(FORMAT_VERSION)})
    # Small numbers share their leading bytes, which compress well once they are stored together.
    wide = [name for name in columns if name in ("step", "count", "row")]
    lists = [f"{field.name}.list.element" for field in table.schema if pa.types.is_list(field.type)]
    pq.write_table(
        table, path, compression="zstd", compression_level=9, use_dictionary=lists,
        column_encoding=dict.fromkeys(wide, "BYTE_STREAM_SPLIT"), write_page_checksum=True,
    )  # fmt: skip


def read_table(path: Path) -> pa.Table:
    with naming_damage(path), pa.OSFile(bytes(path)) as stored:
        table = pq.ParquetFile(stored, page_checksum_verification=True).read()
    if int(table.schema.metadata[b"format_version"]) > FORMAT_VERSION:
        raise ParapivotError("was written by a newer parapivot.", "Upgrade parapivot.", path=path)
    return table


def _read_ngrams(path: Path) -> Ngrams:
    table, counts = read_table(path), np.exp2(np.arange(128) / _STEPS_A_DOUBLING).astype(np.float32)
    return Ngrams(np.cumsum(numpy_numbers(table["step"])), counts[numpy_numbers(table["level"])])


def _write_vectors(path: Path, vectors: Floats) -> None:
    """A vector that several words share is stored in its first row, and `row` points there."""
    scales = (np.abs(vectors).max(axis=1) / _VECTOR_STEPS).astype(np.float32)
    steps = np.round(vectors / scales[:, None].clip(min=1e-12)).astype(np.int8)
    firsts: dict[bytes, int] = {}
    rows = np.array([firsts.setdefault(vector.tobytes(), row) for row, vector in enumerate(steps)], np.int32)
    steps[rows != np.arange(len(rows))] = 0
    cells = pa.FixedSizeBinaryArray.from_buffers(pa.binary(steps.shape[1]), len(steps), [None, pa.py_buffer(steps)])
    write_table(path, {"scale": scales, "row": rows, "steps": cells})


def _read_vectors(path: Path) -> Floats:
    table = read_table(path)
    cells = table["steps"].combine_chunks()
    steps = np.frombuffer(cells.buffers()[1], np.int8, len(cells) * cells.type.byte_width).reshape(len(cells), -1)
    return steps[numpy_numbers(table["row"])] * numpy_numbers(table["scale"])[:, None]
