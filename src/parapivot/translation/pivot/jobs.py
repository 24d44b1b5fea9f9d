"""The workflow's steps that choose which pairs the lexicon lists."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import distinct, find, number
from parapivot.core.shards import Shard
from parapivot.core.storage import write_json
from parapivot.core.tables import row_count, write_parquet
from parapivot.core.text import phrase_list
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.table import frequent_phrases, occurrences, open_tables, texts_of

#: By the number of distinct phrase pairs: how often an entry, and a candidate, must occur unless set.
_MIN_COUNTS = {5e6: (2, 1), 25e6: (3, 2), np.inf: (5, 2)}


def candidates(
    phrases: list[Path],
    min_count: int | None,
    min_candidate_count: int | None,
    top: int,
    out: Path,
    shard: Shard,
    threads: int,
) -> None:
    """For a stretch of the alphabet: every phrase involved, sorted by key, and the pairs of their ids."""
    tables = open_tables(phrases, threads)
    pairs = sum(row_count(table.pairs) for table in tables)
    usual_count, usual_candidate_count = next(counts for limit, counts in _MIN_COUNTS.items() if pairs < limit)
    entries = frequent_phrases(tables, min_count or usual_count)
    entries = entries[pc.sort_indices(texts_of(tables, entries)).to_numpy()[shard.rows(len(entries))]]
    found = CandidateFinder(tables, entries, min_candidate_count or usual_candidate_count).best(top, threads)
    keys = distinct(np.concatenate([entries[distinct(found.phrases)], found.vocabulary[distinct(found.ids)]]))
    involved = phrase_list(texts_of(tables, keys)).append_column("occurrences", pa.array(occurrences(tables, keys)))
    write_parquet(out / "phrases.parquet", [involved])
    ids = {
        "phrase_id": find(keys, entries).astype(np.int32)[found.phrases],
        "paraphrase_id": find(keys, found.vocabulary).astype(np.int32)[found.ids],
    }
    write_parquet(out / "pairs.parquet", [pa.table(ids)])
    write_json(out / "limits.json", {"min_count": min_count or usual_count})


def lexicon_phrases(candidates: list[Path], out: Path) -> None:
    """The phrases of all shards, each once, sorted by key."""
    phrases = pq.read_table(candidates[0] / "phrases.parquet")
    for shard in candidates[1:]:
        phrases = pa.concat_tables([phrases, pq.read_table(shard / "phrases.parquet")])
        _, examples = number(phrases["key"].to_numpy())
        phrases = phrases.take(examples)
    write_parquet(out / "phrases.parquet", [phrases])
