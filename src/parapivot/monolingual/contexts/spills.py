"""A shard's events on disk, in buckets of phrases. Features go by their keys, so shards share no vocabulary."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Ints, Keys, unpack
from parapivot.core.tables import read_bucket, write_buckets
from parapivot.monolingual.contexts.events import Events

_EVENTS_A_BATCH = 4_000_000


def spill_events(events: Events, features: Keys, phrase_edges: Ints, folder: Path) -> None:
    phrase_ids, feature_ids = unpack(events.events)
    columns = {"phrase_id": phrase_ids, "feature": features[feature_ids], "count": events.counts}
    write_buckets(folder / "events.arrow", columns, np.searchsorted(events.events, phrase_edges << 32))


def read_spills(shards: list[Path], bucket: int) -> Iterator[tuple[Ints, Keys, Ints]]:
    """One bucket's phrase ids, feature keys and counts, in batches whose size no amount of text changes."""
    parts: list[pa.RecordBatch] = []
    for number, shard in enumerate(shards, 1):
        parts.append(read_bucket(shard / "events.arrow", bucket))
        if number == len(shards) or sum(map(len, parts)) >= _EVENTS_A_BATCH:
            rows, parts = pa.Table.from_batches(parts), []
            yield rows["phrase_id"].to_numpy(), rows["feature"].to_numpy(), rows["count"].to_numpy()
