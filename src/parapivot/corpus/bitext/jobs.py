"""The workflow's steps that read the user's files into tables."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa

from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext
from parapivot.core.job import Job
from parapivot.core.lines import read_line_blocks
from parapivot.core.storage import read_json, write_json
from parapivot.core.tables import first_rows, read_rows, row_count, write_parquet
from parapivot.corpus.bitext import checks
from parapivot.corpus.bitext.sources import read_pairs

_SEGMENTS = pa.schema({"target": pa.large_string(), "pivot": pa.large_string()})
_PAIRS_TO_CHECK = 5_000


def segment_tables(corpus: Bitext, language: str, dropped: Counter[str]) -> Iterator[pa.Table]:
    tables = (pa.table(list(block), schema=_SEGMENTS) for block in read_pairs(corpus, language, dropped))
    return first_rows(chain([_SEGMENTS.empty_table()], tables), corpus.max_pairs)


def check_sample(pairs: int, take: Callable[[np.ndarray], pa.Table], corpus: Bitext, language: str) -> list[str]:
    """Warnings about a corpus, from some rows that `take` fetches; or an error, if it is of no use."""
    sample = take(np.arange(0, pairs, pairs // _PAIRS_TO_CHECK + 1)).to_pydict()
    if not any(target.strip() and pivot.strip() for target, pivot in zip(*sample.values(), strict=True)):
        raise ParapivotError(
            "holds no sentence with its translation.",
            "Check that it is the right file, and that --language names one of its languages.",
            path=corpus.target or corpus.files[0],
        )
    if not corpus.tokenized:
        for side, sentences in sample.items():
            checks.require_spaces(sentences, side)
    return checks.warnings(sample["target"], sample["pivot"], language)


def check_line_count(path: Path, lines: int, pairs: int) -> None:
    if lines != pairs:
        raise ParapivotError(
            f"has {lines:,} lines, but the bitext has {pairs:,} pairs.",
            "Give one line for each pair, an empty one where there is nothing to say.",
            path=path,
            line=min(lines, pairs) + 1,
        )


def read_bitext(job: Job) -> None:
    language, path = job.settings["language"], job.out / "segments.parquet"
    paths = {name: [*map(str, file)] if name == "files" else str(file) for name, file in job.inputs.items()}
    corpus = Bitext.model_validate(job.settings["corpus"] | paths)
    dropped: Counter[str] = Counter()
    write_parquet(path, segment_tables(corpus, language, dropped))
    warnings = check_sample(row_count(path), lambda rows: read_rows(path, rows), corpus, language)
    write_json(job.out / "summary.json", {"pairs": row_count(path), "dropped": dropped, "warnings": warnings})


def read_annotations(job: Job) -> None:
    """A file of links or trees, with one line for each pair of a bitext."""
    file, path = job.inputs["file"], job.out / "lines.parquet"
    tables = (pa.table({"line": pa.array(block, pa.string())}) for block in chain([[]], read_line_blocks(file)))
    write_parquet(path, first_rows(tables, job.settings["max_pairs"]))
    check_line_count(file, row_count(path), read_json(job.inputs["segments"] / "summary.json")["pairs"])
