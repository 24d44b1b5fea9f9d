"""The workflow's step for syntax."""

from parapivot.core.job import Job
from parapivot.core.tables import read_rows, row_count
from parapivot.core.text import Text
from parapivot.corpus.parse import dependencies
from parapivot.corpus.parse.constituents import from_dependencies
from parapivot.corpus.parse.treebank import from_trees


def parse(job: Job) -> None:
    text = Text.load(job.inputs["tokens"] / "target")
    if "trees" in job.inputs:
        path = job.inputs["trees"]
        lines = job.inputs["lines"] / "lines.parquet"
        rows = job.rows(row_count(lines))
        constituents = from_trees(read_rows(lines, rows)["line"].combine_chunks(), text, path, rows.start + 1)
    else:
        parses = dependencies.parse(text, job.settings["model"], job.cache / "parses")
        constituents = from_dependencies(parses, text.offsets)
    constituents.save(job.out / "constituents.parquet")
