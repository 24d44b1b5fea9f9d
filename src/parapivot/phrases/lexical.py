"""Lexical weights (Koehn, Och & Marcu 2003).

A consistent phrase pair holds all the links of its words. So each word's factor in the weight is the same
in every pair that it is part of, and a weight is just a product over a span.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.align.links import Links
from parapivot.core.arrays import Floats, Ints, find, kernel, pack, sum_by, take
from parapivot.core.tables import read_column, write_parquet
from parapivot.core.text import Text

_SIDES = ("targets", "pivots")


class WordFactors(NamedTuple):
    """For each token, the mean of w(word | linked word), or w(word | null)."""

    target: Floats
    pivot: Floats


def count_unlinked(target: Text, pivot: Text, links: Links, folder: Path) -> None:
    for side, text, linked in zip(_SIDES, (target, pivot), links.in_corpus(target, pivot), strict=True):
        counts = np.bincount(np.delete(text.tokens, linked), minlength=len(text.vocabulary))
        write_parquet(folder / f"unlinked_{side}.parquet", [pa.table({"key": text.word_keys, "count": counts})])


def gather_unlinked(shards: list[Path], folder: Path) -> None:
    for name in (f"unlinked_{side}.parquet" for side in _SIDES):
        columns = (np.concatenate([read_column(shard / name, c) for shard in shards]) for c in ("key", "count"))
        write_parquet(folder / name, [pa.table(list(sum_by(*columns)), names=["key", "count"])])


def word_factors(target: Text, pivot: Text, links: Links, word_table: Path) -> WordFactors:
    texts, linked = (target, pivot), links.in_corpus(target, pivot)
    ids, totals, null_weights = [], [], []
    for side, text, tokens in zip(_SIDES, texts, linked, strict=True):
        words, nulls = word_table / f"{side}.parquet", word_table / f"unlinked_{side}.parquet"
        rows = find(read_column(words, "key"), text.word_keys)
        null_counts = read_column(nulls, "count")
        unlinked = null_counts[find(read_column(nulls, "key"), text.word_keys)]
        ids.append(rows[text.tokens[tokens]])
        totals.append((take(read_column(words, "count"), rows, 0) + unlinked)[text.tokens[tokens]])
        null_weights.append((unlinked / max(null_counts.sum(), 1))[text.tokens])
    pairs = word_table / "pairs.parquet"
    rows = find(pack(read_column(pairs, "target_id"), read_column(pairs, "pivot_id")), pack(*ids))
    joint = take(read_column(pairs, "count"), rows, 0)

    def factors(own: int) -> Floats:
        size = len(texts[own].tokens)
        partners = np.bincount(linked[own], minlength=size)
        weights = np.bincount(linked[own], joint / totals[1 - own].clip(min=1), size)
        return np.where(partners > 0, weights / partners.clip(min=1), null_weights[own])

    return WordFactors(factors(0), factors(1))


@kernel
def lexical_weights(factors: Floats, starts: Ints, lengths: Ints) -> Floats:
    weights = np.empty(len(starts), np.float32)
    for span, start in enumerate(starts):
        weight = 1.0
        for position in range(start, start + lengths[span]):
            weight *= factors[position]
        weights[span] = max(weight, 1e-37)  # never 0, which has no logarithm
    return weights
