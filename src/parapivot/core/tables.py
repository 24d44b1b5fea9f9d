"""Parquet tables between stages, and the bucketed files that shards spill for a stage's gather step."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from parapivot.core.arrays import Ints, Keys, offsets_of
from parapivot.core.errors import ParapivotError
from parapivot.core.parallel import thread_map

#: A gather step holds one bucket of every shard in memory at a time.
BUCKETS = 64
_ROWS_A_GROUP = 1 << 20


@contextmanager
def parquet_writer(path: Path) -> Iterator[Callable[[pa.Table], None]]:
    """A function that appends a table to the file. The first gives the schema."""
    with ExitStack() as stack:
        writer = None

        def write(table: pa.Table) -> None:
            nonlocal writer
            if writer is None:
                writer = pq.ParquetWriter(
                    path, table.schema, compression="lz4", use_dictionary=False, write_page_checksum=True
                )
                stack.enter_context(writer)
            if len(table):
                writer.write_table(table, _ROWS_A_GROUP)

        yield write


def write_parquet(path: Path, tables: Iterable[pa.Table]) -> None:
    """Write one or more tables of one schema, as they come."""
    with parquet_writer(path) as write:
        for table in tables:
            write(table)


def first_rows(tables: Iterable[pa.Table], limit: int | None) -> Iterator[pa.Table]:
    """Tables up to a total number of rows, if there is a limit."""
    for table in tables:
        yield table.slice(0, limit)
        if limit is not None and (limit := limit - len(table)) <= 0:
            return


@contextmanager
def _opened(path: Path, metadata: pq.FileMetaData | None = None) -> Iterator[pq.ParquetFile]:
    """Each page that is read is checked against its checksum."""
    try:
        with pa.OSFile(bytes(path)) as stored:  # the name need not be UTF-8
            yield pq.ParquetFile(stored, metadata=metadata, page_checksum_verification=True)
    except (pa.ArrowInvalid, OSError) as error:
        if getattr(error, "errno", None):  # the system's complaint, not Parquet's
            raise
        remedy = "If it is in a cache, delete its folder and run the command again. Otherwise copy it again."
        raise ParapivotError(f"is damaged ({str(error).strip()}).", remedy, path=path) from None


def read_groups(path: Path, columns: Sequence[str], threads: int = 1) -> Iterator[pa.Table]:
    """A table too large to hold, one row group at a time; an empty one if it has no rows."""
    with _opened(path) as whole:
        metadata = whole.metadata

    def read(groups: list[int]) -> pa.Table:
        with _opened(path, metadata) as file:
            return file.read_row_groups(groups, columns, use_threads=False)

    return thread_map(read, [[group] for group in range(metadata.num_row_groups)] or [[]], threads)


def read_column(path: Path, name: str, dtype: type | None = None) -> NDArray[Any]:
    """A numeric column, decoded a row group at a time so that it is in memory only once."""
    values = np.empty(row_count(path), dtype or pq.read_schema(path).field(name).type.to_pandas_dtype())
    start = 0
    for group in read_groups(path, [name]):
        values[start : start + len(group)] = group[name].to_numpy()
        start += len(group)
    return values


def row_count(path: Path) -> int:
    with _opened(path) as file:
        return int(file.metadata.num_rows)


def read_rows(path: Path, rows: Ints | slice, columns: Sequence[str] | None = None) -> pa.Table:
    """Some rows of a table, in the order asked for, reading only the row groups that hold them."""
    with _opened(path) as file:
        return _rows(file, rows, columns)


def _rows(file: pq.ParquetFile, rows: Ints | slice, columns: Sequence[str] | None) -> pa.Table:
    rows = np.arange(*rows.indices(file.metadata.num_rows)) if isinstance(rows, slice) else rows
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


def bucket_edges(sorted_keys: Keys, buckets: int = BUCKETS) -> Ints:
    """Where each bucket begins and ends. The buckets divide the range of all keys evenly."""
    lowest = np.arange(buckets, dtype=np.uint64) * np.uint64(2**64 // buckets)
    return np.append(np.searchsorted(sorted_keys, lowest), len(sorted_keys))


def write_buckets(path: Path, columns: dict[str, Any], edges: Ints) -> None:
    batch = pa.record_batch(columns)
    with pa.ipc.new_file(path, batch.schema) as writer:
        for first, end in pairwise(edges):
            writer.write_batch(batch.slice(first, end - first))


def bucket_count(path: Path) -> int:
    with pa.OSFile(str(path)) as file:
        return int(pa.ipc.open_file(file).num_record_batches)


def read_bucket(path: Path, bucket: int) -> pa.RecordBatch:
    with pa.OSFile(str(path)) as file:
        return pa.ipc.open_file(file).get_batch(bucket)


def join_buckets(parts: Iterable[pa.RecordBatch]) -> tuple[pa.Table, Ints]:
    """The rows of several buckets, and where each begins and ends."""
    parts = list(parts)
    return pa.Table.from_batches(parts), offsets_of(np.array([len(part) for part in parts]))


def columns_of(table: pa.Table) -> dict[str, NDArray[Any]]:
    return {name: table[name].to_numpy() for name in table.column_names}
