"""Making lines a column at a time."""

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.tsv import Column


def as_text(value: Column | str) -> Column:
    return pa.scalar(value, pa.large_string()) if isinstance(value, str) else value.cast(pa.large_string())


def join(*parts: Column | str, between: str = "") -> Column:
    return pc.binary_join_element_wise(*map(as_text, parts), as_text(between))


def whole(lines: Column) -> str:
    return "".join(lines.to_pylist())
