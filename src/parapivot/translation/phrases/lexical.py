"""Lexical weights (Koehn, Och & Marcu 2003).

A consistent phrase pair holds all the links of its words. So each word's factor in the weight is the same
in every pair that it is part of, and a weight is just a product over a span.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Floats, Ints, find, kernel, pack, sum_by, take
from parapivot.core.tables import read_column, write_parquet
from parapivot.core.text import Text
from parapivot.translation.align.links import Links
from parapivot.translation.phrases.extraction import Instances, word_links

_SIDES = ("targets", "pivots")


class WordFactors(NamedTuple):
    """For each token, the mean of w(word | linked word), or w(word | null)."""

    target: Floats
    pivot: Floats


class _WordCounts(NamedTuple):
    """For each word of one side's vocabulary."""

    linked: Ints
    unlinked: Ints
    all_unlinked: int


def _unlinked(text: Text, linked_tokens: Ints) -> Ints:
    return np.bincount(np.delete(text.tokens, linked_tokens), minlength=len(text.vocabulary))


def count_unlinked(target: Text, pivot: Text, links: Links, folder: Path) -> None:
    for side, text, linked in zip(_SIDES, (target, pivot), links.in_corpus(target, pivot), strict=True):
        counts = {"key": text.word_keys, "count": _unlinked(text, linked)}
        write_parquet(folder / f"unlinked_{side}.parquet", [pa.table(counts)])


def gather_unlinked(shards: list[Path], folder: Path) -> None:
    for name in (f"unlinked_{side}.parquet" for side in _SIDES):
        columns = (np.concatenate([read_column(shard / name, c) for shard in shards]) for c in ("key", "count"))
        write_parquet(folder / name, [pa.table(list(sum_by(*columns)), names=["key", "count"])])


def shard_factors(target: Text, pivot: Text, links: Links, word_table: Path) -> WordFactors:
    """From the word table of the corpus that the shard is part of."""
    texts, linked = (target, pivot), links.in_corpus(target, pivot)
    ids, counts = [], []
    for side, text, tokens in zip(_SIDES, texts, linked, strict=True):
        words, nulls = word_table / f"{side}.parquet", word_table / f"unlinked_{side}.parquet"
        rows, null_counts = find(read_column(words, "key"), text.word_keys), read_column(nulls, "count")
        unlinked = null_counts[find(read_column(nulls, "key"), text.word_keys)]
        ids.append(rows[text.tokens[tokens]])
        counts.append(_WordCounts(take(read_column(words, "count"), rows, 0), unlinked, null_counts.sum()))
    pairs = word_table / "pairs.parquet"
    rows = find(pack(read_column(pairs, "target_id"), read_column(pairs, "pivot_id")), pack(*ids))
    return _factors(texts, linked, take(read_column(pairs, "count"), rows, 0), counts)


def corpus_factors(target: Text, pivot: Text, links: Links) -> WordFactors:
    """From a whole corpus's own links."""
    texts, linked = (target, pivot), links.in_corpus(target, pivot)
    found, counts = word_links(target, pivot, links), []
    for text, tokens, counted in zip(texts, linked, (found.target_starts, found.pivot_starts), strict=True):
        totals, unlinked = np.bincount(text.tokens[counted], minlength=len(text.vocabulary)), _unlinked(text, tokens)
        counts.append(_WordCounts(totals, unlinked, unlinked.sum()))
    pairs = pa.array(pack(target.tokens[linked[0]], pivot.tokens[linked[1]])).dictionary_encode().indices.to_numpy()
    return _factors(texts, linked, np.bincount(pairs)[pairs], counts)


def _factors(texts: Sequence[Text], linked: Sequence[Ints], joint: Ints, counts: list[_WordCounts]) -> WordFactors:
    """`joint` is how often the two words of each link are linked."""

    def factors(own: int, other: int) -> Floats:
        tokens, totals = texts[own].tokens, (counts[other].linked + counts[other].unlinked).clip(min=1)
        partners = np.bincount(linked[own], minlength=len(tokens))
        weights = np.bincount(linked[own], joint / totals[texts[other].tokens[linked[other]]], len(tokens))
        null_weights = counts[own].unlinked / max(counts[own].all_unlinked, 1)
        return np.where(partners > 0, weights / partners.clip(min=1), null_weights[tokens])

    return WordFactors(factors(0, 1), factors(1, 0))


def weighted_patterns(instances: Instances, factors: WordFactors) -> dict[str, np.ndarray]:
    """Each instance's link pattern, and the two lexical weights that it implies."""
    return {
        "links": instances.patterns,
        "lex_target": _weights(factors.target, instances.target_starts, instances.target_lengths),
        "lex_pivot": _weights(factors.pivot, instances.pivot_starts, instances.pivot_lengths),
    }


@kernel
def _weights(factors: Floats, starts: Ints, lengths: Ints) -> Floats:
    weights = np.empty(len(starts), np.float32)
    for span, start in enumerate(starts):
        weight = 1.0
        for position in range(start, start + lengths[span]):
            weight *= factors[position]
        weights[span] = max(weight, 1e-37)  # never 0, which has no logarithm
    return weights
