"""The unigram model of the monolingual text. Its words are also the features of contexts."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Ints, Keys, find, number, take
from parapivot.core.keys import phrase_keys
from parapivot.core.tables import read_column, write_parquet
from parapivot.core.text import Text

#: The neighbours of a sentence's first and last word, spelled as in lower-cased Web 1T.
SENTENCE_EDGES = ["<s>", "</s>"]


class Unigrams(NamedTuple):
    keys: Keys  # sorted
    counts: Ints

    @classmethod
    def load(cls, folder: Path) -> "Unigrams":
        return cls(*(read_column(folder / "unigrams.parquet", name) for name in ("key", "count")))

    def counts_of(self, keys: Keys) -> Ints:
        return take(self.counts, find(self.keys, keys), 0)

    @property
    def total(self) -> int:
        return int(self.counts.sum() - self.counts_of(phrase_keys(SENTENCE_EDGES)).sum())


def ngram_counts(shard: Path) -> Ints | None:
    """The count of each line of a shard of n-grams; None for running text."""
    path = shard / "counts.parquet"
    return read_column(path, "count") if path.exists() else None


def count_unigrams(shards: list[Path], folder: Path) -> None:
    words, counts = pa.array(SENTENCE_EDGES, pa.large_string()), np.zeros(2, np.int64)
    for shard in shards:
        text, line_counts = Text.load(shard / "target").lowercased().canonical(), ngram_counts(shard)
        if line_counts is None:
            more, edges = text.word_counts, int(np.count_nonzero(text.lengths))
        else:
            more, edges, single = np.zeros(len(text.vocabulary), np.int64), 0, text.lengths == 1
            np.add.at(more, text.tokens[text.offsets[:-1][single]], line_counts[single])
        words = pa.concat_arrays([words, text.vocabulary, pa.array(SENTENCE_EDGES, pa.large_string())])
        ids, examples = number(phrase_keys(words))
        words, counts = (words.take(examples), np.bincount(ids, np.r_[counts, more, edges, edges]).astype(np.int64))
    write_parquet(folder / "unigrams.parquet", [pa.table({"key": phrase_keys(words), "word": words, "count": counts})])
