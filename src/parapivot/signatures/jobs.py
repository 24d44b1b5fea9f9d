"""The workflow's step that signs every phrase of the lexicon."""

import numpy as np

from parapivot.contexts.events import feature_keys
from parapivot.contexts.jobs import bucket_events
from parapivot.contexts.matrix import ContextMatrix
from parapivot.contexts.unigrams import Unigrams
from parapivot.core.job import Job
from parapivot.core.parallel import thread_map
from parapivot.core.tables import BUCKETS, bucket_edges, read_column
from parapivot.signatures.lsh import Projection, Signatures, sign, weighted_events

_EVENTS_IN_MEMORY = 8_000_000


def signatures(job: Job) -> None:
    settings = job.settings
    keys = read_column(job.inputs["candidates"] / "phrases.parquet", "key")
    unigrams = Unigrams.load(job.inputs["unigrams"])
    features, edges = feature_keys(unigrams, settings["width"]), bucket_edges(keys)
    projection = Projection.draw(settings["bits"], settings["pool"], settings["seed"])
    ppmi = None
    if settings["weighting"] == "ppmi":  # not additive, so it needs the gathered counts
        ppmi = ContextMatrix.load(job.inputs["contexts"], len(keys), len(unigrams.keys)).ppmi(unigrams)

    def sign_bucket(bucket: int) -> Signatures:
        phrases = range(edges[bucket], edges[bucket + 1])
        if ppmi:
            return sign([weighted_events(ppmi, phrases)], phrases, features, projection)
        return sign(bucket_events(job.inputs["shards"], bucket, _EVENTS_IN_MEMORY), phrases, features, projection)

    parts = zip(*thread_map(sign_bucket, range(BUCKETS), job.threads, "signing"), strict=True)
    Signatures(*map(np.concatenate, parts)).save(job.out / "signatures.parquet", keys, settings)
