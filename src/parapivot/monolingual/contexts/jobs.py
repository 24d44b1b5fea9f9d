"""The workflow's steps for the contexts of phrases."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.arrays import find, in_order, pack, unpack
from parapivot.core.parallel import thread_map
from parapivot.core.tables import BUCKETS, bucket_edges, read_column, write_parquet
from parapivot.monolingual.contexts.events import add_batches, count_events, feature_keys
from parapivot.monolingual.contexts.spills import read_spills, spill_events
from parapivot.monolingual.contexts.unigrams import Unigrams


def count_contexts(text: Path, phrases: Path, width: int, held_out: list[str], out: Path) -> None:
    keys, lengths = (read_column(phrases / "phrases.parquet", name) for name in ("key", "length"))
    events, words = count_events(text, keys, int(lengths.max(initial=1)), width, held_out)
    spill_events(events, feature_keys(words, width), bucket_edges(keys), out)
    write_parquet(out / "occurrences.parquet", [pa.table({"count": events.occurrences})])


def contexts(shards: list[Path], phrases: Path, unigrams: Path, width: int, out: Path, threads: int) -> None:
    """Numbers the features by the unigram model, and adds up the shards."""
    ids, features = in_order(feature_keys(Unigrams.load(unigrams).keys, width))
    listed = pq.read_table(phrases / "phrases.parquet", columns=["phrase", "key"])
    edges, feature_counts = bucket_edges(listed["key"].to_numpy()), np.zeros(len(listed), np.int64)

    def gather(bucket: int) -> pa.Table:
        batches = read_spills(shards, bucket)
        events, counts = add_batches((pack(own, ids[find(features, keys)]), n) for own, keys, n in batches)
        phrase_ids, feature_ids = unpack(events)
        first, end = edges[bucket], edges[bucket + 1]
        feature_counts[first:end] = np.bincount(phrase_ids - first, minlength=end - first)
        return pa.table({"phrase_id": phrase_ids, "feature_id": feature_ids, "count": counts})

    write_parquet(out / "contexts.parquet", thread_map(gather, range(BUCKETS), threads, "adding up contexts"))
    counts = (read_column(shard / "occurrences.parquet", "count") for shard in shards)
    occurrences = sum(counts, np.zeros(len(listed), np.int64))
    listed = listed.append_column("occurrences", [occurrences]).append_column("features", [feature_counts])
    write_parquet(out / "phrases.parquet", [listed])
