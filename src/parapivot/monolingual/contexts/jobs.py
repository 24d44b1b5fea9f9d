"""The workflow's steps for monolingual text."""

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import find, in_order, pack, unpack
from parapivot.core.job import Job
from parapivot.core.parallel import thread_map
from parapivot.core.tables import BUCKETS, bucket_edges, read_column, write_parquet
from parapivot.monolingual.contexts.events import add_batches, count_events, feature_keys
from parapivot.monolingual.contexts.spills import read_spills, spill_events
from parapivot.monolingual.contexts.unigrams import Unigrams, count_unigrams


def unigrams(job: Job) -> None:
    count_unigrams(job.inputs["text"], job.out)


def count_contexts(job: Job) -> None:
    keys, lengths = (read_column(job.inputs["phrases"] / "phrases.parquet", name) for name in ("key", "length"))
    events, words = count_events(job.inputs["text"], keys, int(lengths.max(initial=1)), **job.settings)
    spill_events(events, feature_keys(words, job.settings["width"]), bucket_edges(keys), job.out)
    write_parquet(job.out / "occurrences.parquet", [pa.table({"count": events.occurrences})])


def contexts(job: Job) -> None:
    """Numbers the features by the unigram model, and adds up the shards."""
    shards = job.inputs["shards"]
    ids, features = in_order(feature_keys(Unigrams.load(job.inputs["unigrams"]).keys, job.settings["width"]))

    def gather(bucket: int) -> pa.Table:
        batches = read_spills(shards, bucket)
        events, counts = add_batches((pack(phrases, ids[find(features, keys)]), n) for phrases, keys, n in batches)
        return pa.table([*unpack(events), counts], names=["phrase_id", "feature_id", "count"])

    write_parquet(job.out / "contexts.parquet", thread_map(gather, range(BUCKETS), job.threads, "adding up contexts"))
    occurrences = sum(read_column(shard / "occurrences.parquet", "count") for shard in shards)
    write_parquet(job.out / "occurrences.parquet", [pa.table({"count": np.asarray(occurrences)})])
