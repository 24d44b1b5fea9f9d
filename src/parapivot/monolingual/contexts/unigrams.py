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


def count_unigrams(shards: list[Path], out: Path) -> None:
    """Shards wait until they outnumber the merged words, so a large vocabulary is not merged again for each."""
    merged, waiting = _WordCounts(pa.array(SENTENCE_EDGES, pa.large_string()), np.zeros(2, np.int64)), []
    for done, shard in enumerate(shards, 1):
        waiting.append(_count_shard(shard))
        if done == len(shards) or sum(len(part.words) for part in waiting) >= len(merged.words):
            merged, waiting = _merge([merged, *waiting]), []
    table = pa.table({"key": phrase_keys(merged.words), "word": merged.words, "count": merged.counts})
    write_parquet(out / "unigrams.parquet", [table])


class _WordCounts(NamedTuple):
    words: pa.Array
    counts: Ints


def _count_shard(shard: Path) -> _WordCounts:
    text, line_counts = Text.load(shard / "target").lowercased().canonical(), ngram_counts(shard)
    if line_counts is None:
        counts, edges = text.word_counts, int(np.count_nonzero(text.lengths))
    else:
        counts, edges, single = np.zeros(len(text.vocabulary), np.int64), 0, text.lengths == 1
        np.add.at(counts, text.tokens[text.offsets[:-1][single]], line_counts[single])
    words = pa.concat_arrays([text.vocabulary, pa.array(SENTENCE_EDGES, pa.large_string())])
    return _WordCounts(words, np.r_[counts, edges, edges])


def _merge(parts: list[_WordCounts]) -> _WordCounts:
    words, counts = pa.concat_arrays([part.words for part in parts]), np.concatenate([part.counts for part in parts])
    ids, examples = number(phrase_keys(words))
    return _WordCounts(words.take(examples), np.bincount(ids, counts).astype(np.int64))
