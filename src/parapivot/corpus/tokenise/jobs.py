"""The workflow's steps for tokenising."""

import pyarrow as pa

from parapivot.core.job import Job
from parapivot.core.storage import write_json
from parapivot.core.tables import read_rows, row_count, write_parquet
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.corpus.tokenise.pairs import tokenise_pairs


def tokenise_bitext(job: Job) -> None:
    path = job.inputs["segments"] / "segments.parquet"
    segments = read_rows(path, job.rows(row_count(path)))
    pairs = tokenise_pairs([side.combine_chunks() for side in segments.columns], **job.settings, threads=job.threads)
    pairs.target.save(job.out / "target")
    pairs.pivot.save(job.out / "pivot")
    sentences = {"hash": pairs.target.sentence_hashes(), "skipped": pairs.target.lengths == 0}
    write_parquet(job.out / "sentences.parquet", [pa.table(sentences)])
    write_json(job.out / "skipped.json", pairs.skipped)


def tokenise_monolingual(job: Job) -> None:
    path = job.inputs["lines"] / "lines.parquet"
    lines = read_rows(path, job.rows(row_count(path)))
    text = tokenise(lines["line"].combine_chunks(), **job.settings)
    text.save(job.out / "target")
    if "count" in lines.column_names:
        write_parquet(job.out / "counts.parquet", [lines.select(["count"])])
    else:
        write_parquet(job.out / "sentences.parquet", [pa.table({"hash": text.sentence_hashes()})])
