"""Adding up the shards' counts into one table, a bucket at a time."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Ints, find, number, offsets_of, run_starts, sort_order, sum_by, sum_runs, take
from parapivot.core.parallel import thread_map
from parapivot.core.tables import BUCKETS, read_bucket, write_parquet
from parapivot.phrases.extraction import PATTERN_STRIDE, pattern_links


def gather(shards: list[Path], folder: Path, threads: int) -> None:
    pivots = _Inventory(shards, "pivots", folder, threads)
    targets = _Inventory(shards, "targets", folder, threads)

    def gather_pairs(bucket: int) -> pa.Table:
        parts = [read_bucket(shard / "pairs.arrow", bucket) for shard in shards]
        rows = pa.Table.from_batches(parts).drop_columns(["target_id", "pivot_id"])
        columns = {name: rows[name].to_numpy() for name in rows.column_names}
        for name, side in (("target_id", targets), ("pivot_id", pivots)):
            columns[name] = np.concatenate([ids[p[name].to_numpy()] for ids, p in zip(side.ids, parts, strict=True)])
        pairs = _add_up(columns)
        if "links" in pairs:
            pairs["p_target"] = (pairs["count"] / pivots.counts[pairs["pivot_id"]]).astype(np.float32)
            pairs["p_pivot"] = (pairs["count"] / targets.counts[pairs["target_id"]]).astype(np.float32)
        return pa.table(pairs)

    write_parquet(folder / "pairs.parquet", thread_map(gather_pairs, range(BUCKETS), threads, "adding up pairs"))


class _Inventory:
    """Writes one side's phrases, and keeps their counts and the final id of each shard's phrases."""

    def __init__(self, shards: list[Path], side: str, folder: Path, threads: int) -> None:
        ids: list[list[Ints]] = []
        counts: list[Ints] = []

        def tables() -> Iterator[pa.Table]:
            for table, bucket_ids in thread_map(lambda b: _merge_phrases(shards, side, b), range(BUCKETS), threads):
                ids.append([part + sum(map(len, counts)) for part in bucket_ids])
                counts.append(table["count"].to_numpy())
                yield table

        write_parquet(folder / f"{side}.parquet", tables())
        self.ids = [np.concatenate(parts) for parts in zip(*ids, strict=True)]
        self.counts = np.concatenate(counts)


def _merge_phrases(shards: list[Path], side: str, bucket: int) -> tuple[pa.Table, list[Ints]]:
    parts = [read_bucket(shard / f"{side}.arrow", bucket) for shard in shards]
    rows = pa.Table.from_batches(parts)
    ids, examples = number(rows["key"].to_numpy())
    counts = np.bincount(ids, rows["count"].to_numpy()).astype(np.int64)
    table = rows.drop_columns("count").take(examples).append_column("count", pa.array(counts))
    if side == "targets" and (shards[0] / "occurrences.arrow").exists():
        seen = pa.Table.from_batches([read_bucket(shard / "occurrences.arrow", bucket) for shard in shards])
        keys, occurrences = sum_by(seen["key"].to_numpy(), seen["count"].to_numpy())
        table = table.append_column("occurrences", pa.array(take(occurrences, find(keys, table["key"].to_numpy()), 0)))
    return table, np.split(ids, offsets_of(np.array([len(part) for part in parts]))[1:-1])


def _add_up(columns: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """One row a pair, from rows for each shard and link pattern."""
    target_ids, pivot_ids = columns["target_id"], columns["pivot_id"]
    keys = [target_ids - (target_ids.min() if len(target_ids) else 0), pivot_ids]
    if "links" in columns:
        patterns = pa.array(columns["links"]).dictionary_encode()
        keys.append(patterns.indices.to_numpy())
    order = sort_order(*keys)
    keys = [key[order] for key in keys]
    starts, counts = run_starts(*keys[:2]), columns["count"][order]
    pairs = {
        "target_id": target_ids[order[starts]],
        "pivot_id": keys[1][starts],
        "count": sum_runs(counts, starts).astype(np.int32),
        "segments": sum_runs(columns["segments"][order], starts).astype(np.int32),
    }
    if "links" not in columns:
        return pairs

    # Each direction's lexical weight comes from the pair's commonest pattern.
    variants = run_starts(*keys)
    variant_counts = sum_runs(counts, variants)
    pair_starts = run_starts(keys[0][variants], keys[1][variants])
    for side, name in enumerate(("lex_target", "lex_pivot")):
        preferences = [_preference(pattern, side) for pattern in patterns.dictionary.to_pylist()]
        ranks = np.argsort(sorted(range(len(preferences)), key=preferences.__getitem__))
        merit = (variant_counts << 24) | ranks.astype(np.int64)[keys[2][variants]]
        best = np.repeat(np.maximum.reduceat(merit, pair_starts), np.diff(pair_starts, append=len(merit)))
        chosen = order[variants[merit == best]]
        pairs[name] = columns[name][chosen]
        pairs.setdefault("links", columns["links"][chosen])
    return pairs


@cache
def _preference(pattern: int, side: int) -> list[list[int]]:
    """Among equally common patterns Moses takes the greatest, comparing each word's linked positions."""
    links = pattern_links(pattern)
    return [[link[1 - side] for link in links if link[side] == word] for word in range(PATTERN_STRIDE)]
