"""Between Arrow and numpy by their buffers. Arrow's own conversions import pandas, which outlasts a look-up."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def arrow_integers(values: NDArray[Any]) -> pa.Array:
    return pa.Array.from_buffers(pa.int64(), len(values), [None, pa.py_buffer(values.astype(np.int64))])


def arrow_texts(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode() for text in texts]
    buffers = np.cumsum([0, *map(len, encoded)], dtype=np.int64), b"".join(encoded)
    return pa.Array.from_buffers(pa.large_string(), len(encoded), [None, *map(pa.py_buffer, buffers)])


def numpy_numbers(column: pa.ChunkedArray) -> NDArray[Any]:
    """A column of numbers without nulls."""
    return np.from_dlpack(pa.concat_arrays(column.chunks or [pa.nulls(0, column.type)]))


def numpy_scores(column: pa.ChunkedArray) -> NDArray[np.float64]:
    """With NaN where a score is undefined."""
    scores = np.full(len(column), np.nan)
    scores[numpy_numbers(column.is_valid().cast(pa.uint8())).view(bool)] = numpy_numbers(column.drop_null())
    return scores
