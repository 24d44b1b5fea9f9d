"""The workflow's step that chooses which pairs the lexicon lists."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import distinct, find
from parapivot.core.job import Job
from parapivot.core.tables import row_count, write_parquet
from parapivot.core.text import phrase_list
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.table import frequent_phrases, occurrences, open_tables, texts_of

#: By the number of distinct phrase pairs: how often an entry, and a candidate, must occur unless set.
_MIN_COUNTS = {5e6: (2, 1), 25e6: (3, 2), np.inf: (5, 2)}


def candidates(job: Job) -> None:
    """Writes every phrase involved, sorted by key, and the pairs of their ids, in alphabetical order."""
    tables = open_tables(job.inputs["phrases"], job.threads)
    pairs = sum(row_count(table.pairs) for table in tables)
    usual = next(counts for limit, counts in _MIN_COUNTS.items() if pairs < limit)
    entries = frequent_phrases(tables, job.settings["min_count"] or usual[0])
    entries = entries[pc.sort_indices(texts_of(tables, entries)).to_numpy()]
    min_count = job.settings["min_candidate_count"] or usual[1]
    found = CandidateFinder(tables, entries, min_count).best(job.settings["top"], job.threads)
    keys = distinct(np.concatenate([entries[distinct(found.phrases)], found.vocabulary[distinct(found.ids)]]))
    phrases = phrase_list(texts_of(tables, keys)).append_column("occurrences", pa.array(occurrences(tables, keys)))
    write_parquet(job.out / "phrases.parquet", [phrases])
    ids = {
        "phrase_id": find(keys, entries).astype(np.int32)[found.phrases],
        "paraphrase_id": find(keys, found.vocabulary).astype(np.int32)[found.ids],
    }
    write_parquet(job.out / "pairs.parquet", [pa.table(ids)])
