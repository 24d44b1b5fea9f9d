"""A table that is sorted by its first column, so that its row groups' statistics are an index."""

import threading
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.columns import arrow_integers
from parapivot.core.errors import ParapivotError
from parapivot.lexicon.checksums import CheckedFile
from parapivot.lexicon.layout import REBUILD

_GROUPS_KEPT = 32  # about 100 MB of entries
_TRAILER_BYTES = 8  # a Parquet file ends in the length of its metadata, and four letters


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise ParapivotError("cannot be read (Permission denied).", "Check its permissions.", path=path) from None
    except (pa.ArrowException, OSError, UnicodeError, LookupError) as error:
        raise ParapivotError(f"is damaged ({str(error).strip()}).", REBUILD, path=path) from None


class _Group(NamedTuple):
    rows: pa.Table
    places: dict[Any, tuple[int, int]]  # where each value's rows start and end


class SortedTable:
    def __init__(self, source: CheckedFile, path: Path) -> None:
        self._source, self._path, self._lock = source, path, threading.Lock()
        with naming_damage(path):
            metadata_bytes = int.from_bytes(source.file.read_at(4, source.size - _TRAILER_BYTES), "little")
            source.check(source.size - _TRAILER_BYTES - metadata_bytes)
            self._file = pq.ParquetFile(source.file, page_checksum_verification=True)
            self.schema: pa.Schema = self._file.schema_arrow
            self.row_count: int = self._file.metadata.num_rows
            groups = map(self._file.metadata.row_group, range(self._file.num_row_groups))
            self._bounds = [_bounds(group.column(0).statistics) for group in groups]
        self._group = lru_cache(_GROUPS_KEPT)(self._indexed_group)

    def rows_of(self, values: Iterable[Any]) -> pa.Table:
        """Those that start with one of the values, in the table's order."""
        wanted, parts = sorted(set(values)), []
        for number, bounds in enumerate(self._bounds):
            within = wanted[bisect_left(wanted, bounds[0]) : bisect_right(wanted, bounds[1])] if bounds else wanted
            if within:
                rows, places = self._group(number)
                ranges = [np.arange(*places[value]) for value in within if value in places]
                if ranges:
                    parts.append(rows.take(arrow_integers(np.concatenate(ranges))))
        return pa.concat_tables(parts) if parts else pa.Table.from_batches([], self.schema)

    def groups(self) -> Iterator[pa.Table]:
        return map(self._read, range(len(self._bounds)))

    def _indexed_group(self, number: int) -> _Group:
        rows = self._read(number)
        with naming_damage(self._path):
            runs = pc.run_end_encode(rows.column(0).combine_chunks())
            places = pairwise([0, *runs.run_ends.to_pylist()])
            return _Group(rows, dict(zip(runs.values.to_pylist(), places, strict=True)))

    def _read(self, number: int) -> pa.Table:
        with self._lock, naming_damage(self._path):
            group = self._file.metadata.row_group(number)
            for column in map(group.column, range(group.num_columns)):
                start = column.dictionary_page_offset or column.data_page_offset
                self._source.check(start, start + column.total_compressed_size)
            return self._file.read_row_group(number, use_threads=False)


def _bounds(statistics: pq.Statistics | None) -> tuple[Any, Any] | None:
    """Parquet leaves them out where a value is very long."""
    if not statistics or not statistics.has_min_max:
        return None
    if isinstance(statistics.min_raw, bytes):  # `min` would import pandas
        return statistics.min_raw.decode(), statistics.max_raw.decode()
    return statistics.min_raw, statistics.max_raw
