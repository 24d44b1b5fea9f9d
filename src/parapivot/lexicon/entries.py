"""The workflow's step that writes the lexicon's entries."""

import logging
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.arrays import Ints, distinct, find, run_starts
from parapivot.core.tables import read_column, read_groups, read_rows, row_count, write_parquet
from parapivot.lexicon.layout import ROWS_A_GROUP


def gather_entries(candidates: list[Path], scores: list[Path], phrase_tables: list[Path], out: Path) -> None:
    if not any(row_count(shard / "pairs.parquet") for shard in candidates):
        logging.getLogger("parapivot").warning("No frequent phrase shares a translation with another.")
    shards = zip(candidates, scores, strict=True)
    entries = (table for pairs, scored in shards for table in _entries(pairs, scored, phrase_tables))
    write_entries(out / "entries.parquet", _in_whole_groups(entries))
    listed = pa.concat_tables(map(_listed_phrases, candidates, scores))
    write_parquet(out / "phrases.parquet", [listed.combine_chunks()])
    shutil.copyfile(candidates[0] / "limits.json", out / "limits.json")


def _listed_phrases(candidates: Path, scores: Path) -> pa.Table:
    first = read_column(scores / "scores.parquet", "phrase")
    phrases = pq.read_table(candidates / "phrases.parquet", columns=["phrase", "occurrences"])
    return phrases.take(first[run_starts(first)])


def _entries(candidates: Path, scores: Path, phrase_tables: list[Path]) -> Iterator[pa.Table]:
    """A shard's scores, with texts in place of ids. A pair from the pool may have no pivot."""
    phrases, path = pq.read_table(candidates / "phrases.parquet")["phrase"].combine_chunks(), scores / "scores.parquet"
    pivot_ids = distinct(read_column(path, "pivot"))
    pivot_ids = pivot_ids[pivot_ids >= 0]
    pivot_texts = _pivot_texts(phrase_tables, pivot_ids)
    for group in read_groups(path, pq.read_schema(path).names):
        columns = dict(zip(group.column_names, group.columns, strict=True))
        columns["phrase"], columns["paraphrase"] = phrases.take(group["phrase"]), phrases.take(group["paraphrase"])
        pivot_rows = find(pivot_ids, group["pivot"].to_numpy())
        columns["pivot"] = pivot_texts.take(pa.array(pivot_rows, mask=pivot_rows < 0))
        yield pa.table(columns)


def _in_whole_groups(tables: Iterator[pa.Table]) -> Iterator[pa.Table]:
    """So that the file's bytes do not show where a shard ended."""
    waiting = next(tables)
    for table in tables:
        whole = len(waiting) // ROWS_A_GROUP * ROWS_A_GROUP
        if whole:
            yield waiting.slice(0, whole).combine_chunks()
        waiting = pa.concat_tables([waiting.slice(whole), table])
    yield waiting.combine_chunks()


def write_entries(path: Path, tables: Iterator[pa.Table], level: int = 1) -> None:
    """Sorted by phrase, so that the row groups' statistics are the index."""
    first = next(tables)
    scores = [field.name for field in first.schema if field.type == pa.float32()]
    with pq.ParquetWriter(
        path, first.schema, compression="zstd", compression_level=level, use_dictionary=["label", "relation", "part"],
        use_byte_stream_split=scores, write_statistics=["phrase"], write_page_checksum=True,
    ) as writer:  # fmt: skip
        writer.write_table(first, ROWS_A_GROUP)
        for table in tables:
            writer.write_table(table, ROWS_A_GROUP)


def _pivot_texts(tables: list[Path], ids: Ints) -> pa.Array:
    """For ids as `Pivoted.top_pivot` has them."""
    rows, numbers = np.divmod(ids, len(tables))
    parts = [read_rows(table / "pivots.parquet", rows[numbers == n], ["phrase"]) for n, table in enumerate(tables)]
    return pa.concat_tables(parts)["phrase"].combine_chunks().take(np.argsort(np.argsort(numbers, kind="stable")))
