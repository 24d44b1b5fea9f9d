"""Counting one shard's instances, and spilling the counts for `gathering`."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Ints, Keys, distinct, number, pack, run_starts, sort_order, sum_by
from parapivot.core.keys import phrase_keys
from parapivot.core.tables import BUCKETS, bucket_count, bucket_edges, write_buckets
from parapivot.core.text import Text
from parapivot.translation.phrases.extraction import Instances
from parapivot.translation.phrases.lexical import WordFactors, weighted_patterns


def count_instances(
    target: Text,
    pivot: Text,
    instances: Instances,
    folder: Path,
    factors: WordFactors | None = None,
    labels: pa.DictionaryArray | None = None,
    buckets: int = BUCKETS,
) -> None:
    """With `factors`, pairs are counted by link pattern and get lexical weights.

    With `labels`, one for each instance, both phrases count as different ones under each label.
    """
    target_ids, edges = _count_side(
        target, instances.target_starts, instances.target_lengths, labels, folder / "targets.arrow", buckets
    )
    pivot_ids, _ = _count_side(
        pivot, instances.pivot_starts, instances.pivot_lengths, labels, folder / "pivots.arrow", buckets
    )
    columns = [target_ids, pivot_ids]
    if factors:
        columns.append(pa.array(instances.patterns).dictionary_encode().indices.to_numpy())
    order = sort_order(*columns)
    columns = [column[order] for column in columns]
    starts = run_starts(*columns)
    pairs = {
        "target_id": columns[0][starts],
        "count": np.diff(starts, append=len(order)).astype(np.int32),
        "segments": _distinct_sentences(instances.sentences[order], run_starts(*columns[:2]), starts),
    }
    if factors:
        pairs |= weighted_patterns(instances.select(order[starts]), factors)
    edges = np.searchsorted(pairs["target_id"], edges.astype(np.int32))
    write_buckets(folder / "pairs.arrow", pairs, edges)
    write_buckets(folder / "pivot_ids.arrow", {"pivot_id": columns[1][starts]}, edges)


def count_occurrences(keys: Keys, folder: Path) -> None:
    """How often each target phrase occurs at all, in a pair or not. It follows `count_instances`."""
    keys, counts = sum_by(keys)
    edges = bucket_edges(keys, bucket_count(folder / "targets.arrow"))
    write_buckets(folder / "occurrences.arrow", {"key": keys, "count": counts.astype(np.int32)}, edges)


def label_keys(labels: pa.DictionaryArray) -> Keys:
    """A labelled phrase's key is its phrase's key plus this."""
    return (phrase_keys(labels.dictionary) * np.uint64(3))[labels.indices.to_numpy()]


def _count_side(
    text: Text, starts: Ints, lengths: Ints, labels: pa.DictionaryArray | None, path: Path, buckets: int
) -> tuple[Ints, Ints]:
    """Spill a side's distinct phrases. Returns each instance's id, and the ids at which buckets begin."""
    keys = text.keys(starts, lengths)
    if labels is not None:
        keys += label_keys(labels)
    ids, examples = number(keys)
    columns = {
        "key": keys[examples],
        "phrase": text.phrases(starts[examples], lengths[examples]),
        "count": np.bincount(ids).astype(np.int32),
    }
    if labels is not None:
        columns["label"] = labels.take(examples).dictionary_decode()
    edges = bucket_edges(columns["key"], buckets)
    write_buckets(path, columns, edges)
    return ids, edges


def _distinct_sentences(sentences: Ints, pair_starts: Ints, row_starts: Ints) -> Ints:
    """The number of sentences that each pair is in, credited to the first of its rows."""
    first_places = np.repeat(pair_starts, np.diff(pair_starts, append=len(sentences)))
    places = distinct(pack(first_places, sentences)) >> 32
    return np.bincount(places, minlength=len(sentences))[row_starts].astype(np.int32)
