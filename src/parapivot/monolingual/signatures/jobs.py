"""The workflow's step that signs every phrase of the lexicon."""

from pathlib import Path

import numpy as np

from parapivot.core.arrays import offsets_of, pack
from parapivot.core.parallel import thread_map
from parapivot.core.tables import BUCKETS, bucket_edges, columns_of, read_column, read_rows
from parapivot.monolingual.contexts.events import feature_keys
from parapivot.monolingual.contexts.matrix import ContextMatrix
from parapivot.monolingual.contexts.unigrams import Unigrams
from parapivot.monolingual.signatures.lsh import Batch, Projection, Signatures, sign, weighted_events


def signatures(
    contexts: Path, unigrams: Path, weighting: str, bits: int, pool: int, width: int, seed: int, out: Path, threads: int
) -> None:
    """A bucket of phrases at a time, so that their contexts are never all in memory."""
    keys = read_column(contexts / "phrases.parquet", "key")
    edges, offsets = bucket_edges(keys), offsets_of(read_column(contexts / "phrases.parquet", "features"))
    words, projection = Unigrams.load(unigrams), Projection.draw(bits, pool, seed)
    features = feature_keys(words.keys, width)

    def sign_bucket(bucket: int) -> Signatures:
        first, end = edges[bucket], edges[bucket + 1]
        cells = columns_of(read_rows(contexts / "contexts.parquet", slice(offsets[first], offsets[end])))
        rows, feature_ids, counts = cells["phrase_id"] - np.int32(first), cells["feature_id"], cells["count"]
        phrases = range(end - first)
        if weighting == "ppmi":
            matrix = ContextMatrix.of(rows, feature_ids.copy(), counts, len(phrases), len(words.keys)).ppmi(words)
            return sign([Batch(*weighted_events(matrix, phrases), features)], phrases, projection)
        return sign([Batch(pack(rows, feature_ids), counts.copy(), features)], phrases, projection)

    parts = zip(*thread_map(sign_bucket, range(BUCKETS), threads, "signing"), strict=True)
    settings = {"weighting": weighting, "bits": bits, "pool": pool, "width": width, "seed": seed}
    Signatures(*map(np.concatenate, parts)).save(out / "signatures.parquet", keys, settings)
