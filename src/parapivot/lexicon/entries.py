"""The workflow's steps that score the lexicon's pairs and write its entries."""

import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Bools, Ints, distinct, find, run_starts, sum_by, sum_runs, take
from parapivot.core.hard_links import link_or_copy
from parapivot.core.parallel import blocks, thread_map
from parapivot.core.tables import read_column, read_groups, read_rows, row_count, write_parquet
from parapivot.lexicon.layout import ROWS_A_GROUP
from parapivot.scores.evidence import Evidence
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score
from parapivot.scores.sources import Scoring, Sources

_PAIRS_A_BLOCK = 8 * ROWS_A_GROUP
#: A word counts as left untranslated if the pivot side has it this many times as often as the target side.
_UNTRANSLATED_RATIO = 3


def score_lexicon(candidates: Path, sources: Sources, scoring: Scoring, out: Path, threads: int) -> None:
    """One row for each of a shard's pairs, in their order."""
    phrases = pq.read_table(candidates / "phrases.parquet")["phrase"].combine_chunks()
    write_parquet(out / "scores.parquet", _scores(Evidence(phrases, sources, scoring, threads), *_pairs(candidates)))


def gather_entries(candidates: list[Path], scores: list[Path], phrase_tables: list[Path], out: Path) -> None:
    if not any(row_count(shard / "pairs.parquet") for shard in candidates):
        logging.getLogger("parapivot").warning("No frequent phrase shares a translation with another.")
    shards = zip(candidates, scores, strict=True)
    entries = (table for pairs, scored in shards for table in _entries(pairs, scored, phrase_tables))
    write_entries(out / "entries.parquet", _in_whole_groups(entries))
    write_parquet(out / "phrases.parquet", [pa.concat_tables(map(_listed_phrases, candidates)).combine_chunks()])
    link_or_copy(candidates[0] / "limits.json", out / "limits.json")


def _pairs(candidates: Path) -> tuple[Ints, Ints]:
    path = candidates / "pairs.parquet"
    return read_column(path, "phrase_id"), read_column(path, "paraphrase_id")


def _listed_phrases(candidates: Path) -> pa.Table:
    first = read_column(candidates / "pairs.parquet", "phrase_id")
    phrases = pq.read_table(candidates / "phrases.parquet", columns=["phrase", "occurrences"])
    return phrases.take(first[run_starts(first)])


def _entries(candidates: Path, scores: Path, phrase_tables: list[Path]) -> Iterator[pa.Table]:
    """A shard's scores, with texts in place of ids."""
    phrases, (first, second) = (
        pq.read_table(candidates / "phrases.parquet")["phrase"].combine_chunks(),
        _pairs(candidates),
    )
    path = scores / "scores.parquet"
    pivot_ids = distinct(read_column(path, "pivot"))
    pivot_texts, start = _pivot_texts(phrase_tables, pivot_ids), 0
    for group in read_groups(path, pq.read_schema(path).names):
        rows = slice(start, start := start + len(group))
        columns = dict(zip(group.column_names, group.columns, strict=True))
        columns["pivot"] = pivot_texts.take(find(pivot_ids, group["pivot"].to_numpy()))
        yield pa.table({"phrase": phrases.take(first[rows]), "paraphrase": phrases.take(second[rows]), **columns})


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
        path, first.schema, compression="zstd", compression_level=level, use_dictionary=["label"],
        use_byte_stream_split=scores, write_statistics=["phrase"], write_page_checksum=True,
    ) as writer:  # fmt: skip
        writer.write_table(first, ROWS_A_GROUP)
        for table in tables:
            writer.write_table(table, ROWS_A_GROUP)


def _scores(evidence: Evidence, first: Ints, second: Ints) -> Iterator[pa.Table]:
    methods, untranslated = evidence.scoring.methods, _has_untranslated_word(evidence, evidence.sources.words)

    def score_block(rows: slice) -> pa.Table:
        pairs = Pairs(evidence, first[rows], second[rows])
        columns = score(pairs, methods) | {"bip_reverse": pairs.pivoted.backward}
        return pa.table(
            {name: pa.array(column.astype(np.float32), from_pandas=True) for name, column in columns.items()}
            | {"support": pairs.pivoted.support.astype(np.int32), "pivot": pairs.pivoted.top_pivot}
            | {"untranslated": untranslated[pairs.first] | untranslated[pairs.second]}
            | ({"label": pairs.constrained.label} if "syntbip" in methods else {})
        )

    return thread_map(score_block, blocks(len(first), _PAIRS_A_BLOCK), evidence.threads, "scoring the lexicon")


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
