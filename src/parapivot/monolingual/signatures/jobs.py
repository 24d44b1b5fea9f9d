"""The workflow's step that signs every phrase of the lexicon."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from parapivot.core.arrays import number, pack, sum_by
from parapivot.core.job import Job
from parapivot.core.parallel import thread_map
from parapivot.core.tables import BUCKETS, bucket_edges, read_column
from parapivot.monolingual.contexts.events import feature_keys
from parapivot.monolingual.contexts.matrix import ContextMatrix
from parapivot.monolingual.contexts.spills import read_spills
from parapivot.monolingual.contexts.unigrams import Unigrams
from parapivot.monolingual.signatures.lsh import Batch, Projection, Signatures, sign, weighted_events


def signatures(job: Job) -> None:
    settings, keys = job.settings, read_column(job.inputs["phrases"] / "phrases.parquet", "key")
    edges, projection = bucket_edges(keys), Projection.draw(settings["bits"], settings["pool"], settings["seed"])
    weigh = _ppmi_weights(job, len(keys)) if settings["weighting"] == "ppmi" else None

    def sign_bucket(bucket: int) -> Signatures:
        phrases = range(edges[bucket], edges[bucket + 1])
        return sign([weigh(phrases)] if weigh else _raw_counts(job.inputs["shards"], bucket), phrases, projection)

    parts = zip(*thread_map(sign_bucket, range(BUCKETS), job.threads, "signing"), strict=True)
    Signatures(*map(np.concatenate, parts)).save(job.out / "signatures.parquet", keys, settings)


def _raw_counts(shards: list[Path], bucket: int) -> Iterator[Batch]:
    """These stream past: neither the text's size nor its vocabulary takes memory."""
    for phrase_ids, features, counts in read_spills(shards, bucket):
        feature_ids, examples = number(features)
        yield Batch(*sum_by(pack(phrase_ids, feature_ids), counts), features[examples])


def _ppmi_weights(job: Job, phrases: int) -> Callable[[range], Batch]:
    """PPMI is not additive, so it needs the gathered counts."""
    unigrams = Unigrams.load(job.inputs["unigrams"])
    matrix = ContextMatrix.load(job.inputs["contexts"], phrases, len(unigrams.keys)).ppmi(unigrams)
    features = feature_keys(unigrams.keys, job.settings["width"])
    return lambda rows: Batch(*weighted_events(matrix, rows), features)
