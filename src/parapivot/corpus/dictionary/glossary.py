"""A user's glossary or term base, which the readers of bitexts have made into pairs."""

from pathlib import Path

import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.errors import ParapivotError
from parapivot.core.tables import write_parquet
from parapivot.corpus.dictionary.rows import one_term_a_row, rows_of, with_column

_SEPARATORS = ";|"  # a comma may be part of a term


def read_glossary(segments: Path, file: Path, pivot_language: str | None, out: Path) -> None:
    """`file` is the one to name if it is of no use."""
    pairs = pq.read_table(segments / "segments.parquet")
    rows = rows_of(target=pairs["target"], pivot=pairs["pivot"], language=pivot_language or "")
    for side in ("target", "pivot"):
        rows = one_term_a_row(rows, side, _SEPARATORS)
        rows = with_column(rows, side, pc.replace_substring_regex(rows[side], r"^([^.]+)\.$", r"\1"))
    rows = with_column(rows, "pivot", pc.utf8_normalize(rows["pivot"], "NFKC"))
    if not len(rows):
        remedy = "Check that it is the right file, and that --language names one of its languages."
        raise ParapivotError("holds no term with its translation.", remedy, path=file)
    write_parquet(out / "rows.parquet", [rows])
