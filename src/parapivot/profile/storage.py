"""The profile on disk: a folder for each record, with a Parquet file for each of its fields."""

from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from parapivot.core.arrays import Floats
from parapivot.core.columns import numpy_numbers
from parapivot.profile.counting import PairCounts

Record = TypeVar("Record", bound=tuple)
#: Vectors are stored as whole numbers up to this, which also rounds away a processor's last digits.
FINE, COARSE = 127, 15  # the latter compress to about 4 bits
_LARGE_DICTIONARY = 1 << 24  # bytes
_STEPS_A_DOUBLING = 2  # the counts of pairs are stored as logarithms


def save(record: Any, folder: Path, steps: int = FINE) -> None:
    """Its fields are counts of pairs, matrices, vectors or columns. One that is None gets no file."""
    for name, value in record._asdict().items():
        if value is not None:
            write_table(folder / f"{name}.parquet", _table_of(value, steps), smallest=steps == COARSE)


def load(kind: type[Record], folder: Path) -> Record:
    fields: Any = kind
    paths = {name: folder / f"{name}.parquet" for name in fields._fields}
    present = {name: path for name, path in paths.items() if name not in fields._field_defaults or path.exists()}
    return kind(**{name: _value_of(read_table(path)) for name, path in present.items()})


def write_table(path: Path, table: pa.Table, smallest: bool = False) -> None:
    """`smallest` is slow, and for what the package ships with."""
    # Small numbers share their leading bytes, which compress well once they are stored together.
    wide = [field.name for field in table.schema if field.type in (pa.int32(), pa.int64())]
    lists = [f"{field.name}.list.element" for field in table.schema if pa.types.is_list(field.type)]
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(
        table, path, compression="zstd", compression_level=19 if smallest else 3, use_dictionary=lists,
        column_encoding=dict.fromkeys(wide, "BYTE_STREAM_SPLIT"), write_page_checksum=True,
        dictionary_pagesize_limit=_LARGE_DICTIONARY if smallest else None,
    )  # fmt: skip


def read_table(path: Path) -> pa.Table:
    with pa.OSFile(bytes(path)) as stored:  # the name need not be UTF-8
        return pq.ParquetFile(stored, page_checksum_verification=True).read()


def _table_of(value: Any, steps: int) -> pa.Table:
    if isinstance(value, PairCounts):
        levels = np.round(np.log2(value.counts) * _STEPS_A_DOUBLING).astype(np.uint8)
        return pa.table({"step": np.diff(value.keys, prepend=0), "level": levels})
    if isinstance(value, np.ndarray):
        return pa.table({"value": value}) if value.ndim == 1 else _vector_table(value, steps)
    value.sort_indices()
    cells = {"columns": value.indices.astype(np.int32), "values": value.data}
    lists = {name: pa.LargeListArray.from_arrays(value.indptr, values) for name, values in cells.items()}
    return pa.table(lists, metadata={"width": str(value.shape[1])})


def _vector_table(vectors: Floats, steps: int) -> pa.Table:
    scales = (np.abs(vectors).max(axis=1) / steps).astype(np.float16)
    whole = np.round(vectors / scales[:, None].astype(np.float32).clip(min=1e-7)).clip(-steps, steps).astype(np.int8)
    cells = pa.FixedSizeBinaryArray.from_buffers(pa.binary(whole.shape[1]), len(whole), [None, pa.py_buffer(whole)])
    return pa.table({"scale": scales.astype(np.float32), "steps": cells})


def _value_of(table: pa.Table) -> Any:
    if "level" in table.column_names:
        counts = np.exp2(np.arange(128) / _STEPS_A_DOUBLING).astype(np.float32)
        return PairCounts(np.cumsum(numpy_numbers(table["step"])), counts[numpy_numbers(table["level"])])
    if "value" in table.column_names:
        return numpy_numbers(table["value"])
    if "steps" in table.column_names:
        cells = table["steps"].combine_chunks()
        whole = np.frombuffer(cells.buffers()[1], np.int8, len(cells) * cells.type.byte_width)
        return whole.reshape(len(cells), -1) * numpy_numbers(table["scale"])[:, None]
    values, columns = (table[name].combine_chunks() for name in ("values", "columns"))
    cells = np.array(values.flatten()), np.array(columns.flatten()), np.array(values.offsets, np.int32)
    return sparse.csr_array(cells, (len(table), int(table.schema.metadata[b"width"])))
