"""Unit word vectors, and the cosine between phrases."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.arrays import Floats, Ints, Keys, find, inner_kernel, kernel
from parapivot.core.intrinsics import LANES, lane_sum, load, spread
from parapivot.core.keys import phrase_keys
from parapivot.core.text import Text


class WordVectors(NamedTuple):
    keys: Keys  # sorted
    vectors: Floats  # of length 1, padded with zeros to whole lanes

    @staticmethod
    def save(folder: Path, words: list[str], vectors: Floats) -> None:
        """Of words that differ only in case, the first is kept."""
        words = [word.lower() for word in words]
        keys, rows = np.unique(phrase_keys(words), return_index=True)
        units = vectors[rows] / np.linalg.norm(vectors[rows], axis=1, keepdims=True).clip(min=1e-12)
        lists = pa.FixedSizeListArray.from_arrays(units.astype(np.float32).ravel(), vectors.shape[1])
        table = pa.table({"key": keys, "word": pa.array(words, pa.string()).take(rows), "vector": lists})
        pq.write_table(table, folder / "vectors.parquet", compression="none", use_dictionary=False)

    @classmethod
    def load(cls, folder: Path) -> "WordVectors":
        table = pq.read_table(folder / "vectors.parquet", columns=["key", "vector"])
        lists = table["vector"].combine_chunks()
        vectors = lists.flatten().to_numpy().reshape(-1, lists.type.list_size)
        return cls(np.array(table["key"]), np.pad(vectors, ((0, 0), (0, -vectors.shape[1] % LANES))))

    def rows(self, phrases: Text) -> Ints:
        """The row of each token's vector, or -1."""
        return find(self.keys, phrases.word_keys).astype(np.int32)[phrases.tokens]


@inner_kernel
def _all_known(rows: Ints) -> bool:
    """A loop, which compiles far sooner than `min`."""
    lowest = 0
    for row in rows:
        lowest = min(lowest, row)
    return len(rows) > 0 and lowest >= 0


@kernel
def phrase_cosines(vectors: Floats, rows: Ints, offsets: Ints, firsts: Ints, seconds: Ints) -> Floats:
    """The cosine between the means of two phrases' word vectors; NaN if a word has none."""
    flat, size = vectors.ravel(), vectors.shape[1]
    cosines = np.full(len(firsts), np.nan)
    for pair in range(len(firsts)):
        first = rows[offsets[firsts[pair]] : offsets[firsts[pair] + 1]]
        second = rows[offsets[seconds[pair]] : offsets[seconds[pair] + 1]]
        if not (_all_known(first) and _all_known(second)):
            continue
        product = first_square = second_square = spread(0)
        for dimension in range(0, size, LANES):
            first_sum = second_sum = spread(0)
            for row in first:
                first_sum = first_sum + load(flat, row * size + dimension)
            for row in second:
                second_sum = second_sum + load(flat, row * size + dimension)
            product = product + first_sum * second_sum
            first_square = first_square + first_sum * first_sum
            second_square = second_square + second_sum * second_sum
        cosines[pair] = lane_sum(product) / np.sqrt(lane_sum(first_square) * lane_sum(second_square))
    return cosines
