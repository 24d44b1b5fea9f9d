"""The workflow's step that scores the lexicon's pairs and writes its entries."""

import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Bools, Ints, distinct, find, run_starts, sum_by, sum_runs, take
from parapivot.core.job import Job
from parapivot.core.parallel import blocks, thread_map
from parapivot.core.tables import read_column, read_rows, write_parquet
from parapivot.lexicon.layout import ROWS_A_GROUP
from parapivot.scores.evidence import Evidence
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score

_PAIRS_A_BLOCK = 8 * ROWS_A_GROUP
#: A word counts as left untranslated if the pivot side has it this many times as often as the target side.
_UNTRANSLATED_RATIO = 3


def score_lexicon(job: Job) -> None:
    candidates, scores = job.inputs["candidates"], job.out / "scores.parquet"
    phrases = pq.read_table(candidates / "phrases.parquet").combine_chunks()
    first, second = (read_column(candidates / "pairs.parquet", name) for name in ("phrase_id", "paraphrase_id"))
    if not len(first):
        logging.getLogger("parapivot").warning("No frequent phrase shares a translation with another.")
    write_parquet(scores, _scores(job, phrases["phrase"].combine_chunks(), first, second))

    pivots = read_column(scores, "pivot")
    pivot_ids = distinct(pivots)
    pivot_texts = _pivot_texts(job.inputs["phrases"], pivot_ids)
    with pq.ParquetFile(scores) as file:
        batches = map(pa.table, file.iter_batches(_PAIRS_A_BLOCK)) if len(first) else [file.read()]
        write_entries(
            job.out / "entries.parquet",
            (
                pa.table(
                    {"phrase": phrases["phrase"].take(first[rows]), "paraphrase": phrases["phrase"].take(second[rows])}
                    | dict(zip(batch.column_names, batch.columns, strict=True))
                    | {"pivot": pivot_texts.take(find(pivot_ids, pivots[rows]))}
                )
                for rows, batch in zip(blocks(len(first), _PAIRS_A_BLOCK), batches, strict=True)
            ),
        )
    scores.unlink()
    write_parquet(
        job.out / "phrases.parquet", [phrases.select(["phrase", "occurrences"]).take(first[run_starts(first)])]
    )


def write_entries(path: Path, tables: Iterator[pa.Table], level: int = 1) -> None:
    """Sorted by phrase, so that the row groups' statistics are the index."""
    first = next(tables)
    scores = [field.name for field in first.schema if field.type == pa.float32()]
    with pq.ParquetWriter(
        path, first.schema, compression="zstd", compression_level=level, use_dictionary=["label"],
        use_byte_stream_split=scores, write_statistics=["phrase"], write_page_checksum=True,
    ) as writer:  # fmt: skip
        writer.write_table(first, ROWS_A_GROUP)
        for table in tables:
            writer.write_table(table, ROWS_A_GROUP)


def _scores(job: Job, phrases: pa.Array, first: Ints, second: Ints) -> Iterator[pa.Table]:
    evidence, methods = Evidence(phrases, job.inputs, job.settings, job.threads), job.settings["methods"]
    untranslated = _has_untranslated_word(evidence, job.inputs["words"])

    def score_block(rows: slice) -> pa.Table:
        pairs = Pairs(evidence, first[rows], second[rows])
        columns = score(pairs, methods) | {"bip_reverse": pairs.pivoted.backward}
        return pa.table(
            {name: pa.array(column.astype(np.float32), from_pandas=True) for name, column in columns.items()}
            | {"support": pairs.pivoted.support.astype(np.int32), "pivot": pairs.pivoted.top_pivot}
            | {"untranslated": untranslated[pairs.first] | untranslated[pairs.second]}
            | ({"label": pairs.constrained.label} if "syntbip" in methods else {})
        )

    return thread_map(score_block, blocks(len(first), _PAIRS_A_BLOCK), job.threads, "scoring the lexicon")


def _has_untranslated_word(evidence: Evidence, word_tables: list[Path]) -> Bools:
    words = evidence.words()

    def link_counts(side: str) -> Ints:
        columns = (
            np.concatenate([read_column(t / f"{side}.parquet", c) for t in word_tables]) for c in ("key", "count")
        )
        keys, counts = sum_by(*columns)
        return take(counts, find(keys, words.word_keys), 0)

    foreign = link_counts("pivots") > _UNTRANSLATED_RATIO * link_counts("targets")
    foreign &= np.array(pc.match_substring_regex(words.vocabulary, r"\pL"))
    return sum_runs(foreign[words.tokens], words.offsets[:-1]) > 0


def _pivot_texts(tables: list[Path], ids: Ints) -> pa.Array:
    """For ids as `Pivoted.top_pivot` has them."""
    rows, numbers = np.divmod(ids, len(tables))
    parts = [read_rows(table / "pivots.parquet", rows[numbers == n], ["phrase"]) for n, table in enumerate(tables)]
    return pa.concat_tables(parts)["phrase"].combine_chunks().take(np.argsort(np.argsort(numbers, kind="stable")))
