"""The workflow's steps for tokenising."""

from pathlib import Path

import pyarrow as pa

from parapivot.core.shards import Shard
from parapivot.core.storage import write_json
from parapivot.core.tables import read_rows, row_count, write_parquet
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.corpus.tokenise.pairs import tokenise_pairs


def tokenise_bitext(
    segments: Path, languages: list[str], tokenized: bool, max_length: int, out: Path, shard: Shard, threads: int
) -> None:
    path = segments / "segments.parquet"
    sides = [side.combine_chunks() for side in read_rows(path, shard.rows(row_count(path))).columns]
    pairs = tokenise_pairs(sides, languages, tokenized, max_length, threads)
    pairs.target.save(out / "target")
    pairs.pivot.save(out / "pivot")
    sentences = {"hash": pairs.target.sentence_hashes(), "skipped": pairs.target.lengths == 0}
    write_parquet(out / "sentences.parquet", [pa.table(sentences)])
    write_json(out / "skipped.json", pairs.skipped)


def tokenise_monolingual(lines: Path, language: str, tokenized: bool, out: Path, shard: Shard) -> None:
    path = lines / "lines.parquet"
    rows = read_rows(path, shard.rows(row_count(path)))
    text = tokenise(rows["line"].combine_chunks(), language, tokenized)
    text.save(out / "target")
    if "count" in rows.column_names:
        write_parquet(out / "counts.parquet", [rows.select(["count"])])
    else:
        write_parquet(out / "sentences.parquet", [pa.table({"hash": text.sentence_hashes()})])
