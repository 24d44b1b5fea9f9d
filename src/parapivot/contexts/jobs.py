"""The workflow's steps for monolingual text."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from parapivot.contexts.events import count_events
from parapivot.contexts.unigrams import Unigrams, count_unigrams
from parapivot.core.arrays import Ints, sum_by, unpack
from parapivot.core.job import Job
from parapivot.core.parallel import thread_map
from parapivot.core.tables import BUCKETS, bucket_edges, read_bucket, read_column, write_buckets, write_parquet


def unigrams(job: Job) -> None:
    count_unigrams(job.inputs["text"], job.out)


def count_contexts(job: Job) -> None:
    keys = read_column(job.inputs["candidates"] / "phrases.parquet", "key")
    events = count_events(job.inputs["text"], keys, unigrams=Unigrams.load(job.inputs["unigrams"]), **job.settings)
    edges = np.searchsorted(events.events, bucket_edges(keys) << 32)
    write_buckets(job.out / "events.arrow", {"event": events.events, "count": events.counts}, edges)
    write_parquet(job.out / "occurrences.parquet", [pa.table({"count": events.occurrences})])


def bucket_events(shards: list[Path], bucket: int, limit: float = np.inf) -> Iterator[tuple[Ints, Ints]]:
    """One bucket's events and counts, added up over as many shards at a time as give `limit` rows."""
    parts: list[pa.RecordBatch] = []
    for shard in shards:
        parts.append(read_bucket(shard / "events.arrow", bucket))
        if shard == shards[-1] or sum(map(len, parts)) >= limit:
            rows, parts = pa.Table.from_batches(parts), []
            yield sum_by(rows["event"].to_numpy(), rows["count"].to_numpy())


def contexts(job: Job) -> None:
    shards = job.inputs["shards"]

    def gather(bucket: int) -> pa.Table:
        events, counts = next(bucket_events(shards, bucket))
        return pa.table([*unpack(events), counts], names=["phrase_id", "feature_id", "count"])

    write_parquet(job.out / "contexts.parquet", thread_map(gather, range(BUCKETS), job.threads, "adding up contexts"))
    occurrences = sum(read_column(shard / "occurrences.parquet", "count") for shard in shards)
    write_parquet(job.out / "occurrences.parquet", [pa.table({"count": occurrences})])
