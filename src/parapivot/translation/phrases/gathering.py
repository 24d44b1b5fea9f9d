"""Adding up the shards' counts into one table, in the memory that one bucket or one shard takes."""

import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Ints, find, number, sum_by, take
from parapivot.core.parallel import thread_map
from parapivot.core.tables import (
    bucket_count,
    columns_of,
    join_buckets,
    parquet_writer,
    read_bucket,
    write_buckets,
    write_parquet,
)
from parapivot.translation.phrases.adding import add_up, conditionals


def gather(shards: list[Path], folder: Path, threads: int) -> None:
    """Pairs are bucketed by their target. So the pivots are numbered first, and each shard told their ids."""
    buckets = range(bucket_count(shards[0] / "pairs.arrow"))
    with (
        tempfile.TemporaryDirectory(dir=folder) as scratch,
        parquet_writer(folder / "targets.parquet") as write_targets,
        parquet_writer(folder / "pairs.parquet") as write_pairs,
    ):
        by_bucket = [Path(scratch, f"bucket{bucket}") for bucket in buckets]
        by_shard = [Path(scratch, f"shard{shard}") for shard in range(len(shards))]
        write_parquet(folder / "pivots.parquet", _number_pivots(shards, by_bucket, threads))
        list(thread_map(lambda n: _look_up_pivots(shards[n], n, by_bucket, by_shard[n]), range(len(shards)), threads))
        written = 0
        for targets, pairs in thread_map(lambda b: _gather_bucket(shards, by_shard, b), buckets, threads, "adding up"):
            write_targets(targets)
            write_pairs(pa.table(pairs | {"target_id": pairs["target_id"] + written}))
            written += len(targets)


def _merge_phrases(paths: list[Path], bucket: int) -> tuple[pa.Table, Ints, Ints]:
    """A bucket's distinct phrases, the row among them of each shard's phrases, and where each shard's begin."""
    rows, edges = join_buckets(read_bucket(path, bucket) for path in paths)
    ids, examples = number(rows["key"].to_numpy())
    counts = np.bincount(ids, rows["count"].to_numpy()).astype(np.int64)
    return rows.drop_columns("count").take(examples).append_column("count", pa.array(counts)), ids, edges


def _number_pivots(shards: list[Path], by_bucket: list[Path], threads: int) -> Iterator[pa.Table]:
    """Each bucket of pivots. It also spills the final id and count of every shard's pivots in it."""
    paths, written = [shard / "pivots.arrow" for shard in shards], 0
    merged = thread_map(lambda bucket: _merge_phrases(paths, bucket), range(len(by_bucket)), threads)
    for spill, (pivots, ids, edges) in zip(by_bucket, merged, strict=True):
        counts = pivots["count"].to_numpy().astype(np.int32)
        write_buckets(spill, {"pivot_id": ids + written, "pivot_count": counts[ids]}, edges)
        written += len(pivots)
        yield pivots


def _look_up_pivots(shard: Path, index: int, by_bucket: list[Path], spill: Path) -> None:
    """Spill the final id and count of the pivot of each of a shard's pairs."""
    pivots, _ = join_buckets(read_bucket(path, index) for path in by_bucket)
    own, edges = join_buckets(read_bucket(shard / "pivot_ids.arrow", bucket) for bucket in range(len(by_bucket)))
    ids = own["pivot_id"].to_numpy()
    write_buckets(spill, {name: column[ids] for name, column in columns_of(pivots).items()}, edges)


def _gather_bucket(shards: list[Path], by_shard: list[Path], bucket: int) -> tuple[pa.Table, dict[str, np.ndarray]]:
    """A bucket's targets, and their pairs. Target ids count from the bucket's first."""

    def rows_in(paths: list[Path]) -> tuple[dict[str, np.ndarray], Ints]:
        rows, edges = join_buckets(read_bucket(path, bucket) for path in paths)
        return columns_of(rows), edges

    targets, ids, target_edges = _merge_phrases([shard / "targets.arrow" for shard in shards], bucket)
    if (shards[0] / "occurrences.arrow").exists():
        keys, counts = sum_by(*rows_in([shard / "occurrences.arrow" for shard in shards])[0].values())
        occurrences = take(counts, find(keys, targets["key"].to_numpy()), 0)
        targets = targets.append_column("occurrences", pa.array(occurrences))

    columns, edges = rows_in([shard / "pairs.arrow" for shard in shards])
    own_ids = [columns["target_id"][start:end] for start, end in pairwise(edges)]
    places = [own - own[:1] + first for own, first in zip(own_ids, target_edges, strict=False)]
    columns |= rows_in(by_shard)[0] | {"target_id": ids[np.concatenate(places)]}
    pairs = add_up(columns, "target_id", "pivot_id")
    pivot_counts = pairs.pop("pivot_count")
    if "links" in pairs:
        pairs |= conditionals(pairs["count"], targets["count"].to_numpy()[pairs["target_id"]], pivot_counts)
    return targets, pairs
