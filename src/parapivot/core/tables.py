"""Parquet tables between stages, and the bucketed files that shards spill for a stage's gather step."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from parapivot.core.arrays import Ints, Keys, offsets_of

#: A gather step holds one bucket of every shard in memory at a time.
BUCKETS = 64


def write_parquet(path: Path, tables: Iterable[pa.Table], row_group_size: int = 1 << 20) -> None:
    """Write one or more tables of one schema, as they come."""
    tables = iter(tables)
    first = next(tables)
    with pq.ParquetWriter(path, first.schema, compression="lz4", use_dictionary=False) as writer:
        for table in chain([first], tables):
            if len(table):
                writer.write_table(table, row_group_size)


def first_rows(tables: Iterable[pa.Table], limit: int | None) -> Iterator[pa.Table]:
    """Tables up to a total number of rows, if there is a limit."""
    for table in tables:
        yield table.slice(0, limit)
        if limit is not None and (limit := limit - len(table)) <= 0:
            return


def read_column(path: Path, name: str) -> NDArray[Any]:
    """A numeric column, decoded a row group at a time so that it is in memory only once."""
    file = pq.ParquetFile(path)
    values = np.empty(file.metadata.num_rows, file.schema_arrow.field(name).type.to_pandas_dtype())
    start = 0
    for group in range(file.num_row_groups):
        part = file.read_row_group(group, [name], use_threads=False)[name].to_numpy()
        values[start : start + len(part)] = part
        start += len(part)
    return values


def row_count(path: Path) -> int:
    return int(pq.ParquetFile(path).metadata.num_rows)


def read_rows(path: Path, rows: Ints | slice, columns: Sequence[str] | None = None) -> pa.Table:
    """Some rows of a table, in the order asked for, reading only the row groups that hold them."""
    file = pq.ParquetFile(path)
    rows = np.arange(file.metadata.num_rows)[rows] if isinstance(rows, slice) else rows
    sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
    starts = offsets_of(np.array(sizes, np.int64))
    order = np.argsort(rows, kind="stable")
    ordered = rows[order]
    parts = [
        file.read_row_group(group, columns).take(ordered[first:end] - starts[group])
        for group, (first, end) in enumerate(pairwise(np.searchsorted(ordered, starts)))
        if end > first
    ]
    return pa.concat_tables([file.read_row_groups([], columns), *parts]).take(np.argsort(order, kind="stable"))


def bucket_edges(sorted_keys: Keys) -> Ints:
    """Where each bucket begins and ends. A key's bucket is given by its top bits."""
    lowest = np.arange(BUCKETS, dtype=np.uint64) * np.uint64(2**64 // BUCKETS)
    return np.append(np.searchsorted(sorted_keys, lowest), len(sorted_keys))


def write_buckets(path: Path, columns: dict[str, Any], edges: Ints) -> None:
    batch = pa.record_batch(columns)
    with pa.ipc.new_file(path, batch.schema) as writer:
        for first, end in pairwise(edges):
            writer.write_batch(batch.slice(first, end - first))


def read_bucket(path: Path, bucket: int) -> pa.RecordBatch:
    with pa.OSFile(str(path)) as file:
        return pa.ipc.open_file(file).get_batch(bucket)
