"""The workflow's step that chooses which pairs the lexicon lists."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import distinct, find
from parapivot.core.job import Job
from parapivot.core.tables import write_parquet
from parapivot.pivot.candidates import CandidateFinder, frequent_phrases, occurrences
from parapivot.pivot.table import CountTable, texts_of


def candidates(job: Job) -> None:
    """Writes every phrase involved, sorted by key, and the pairs of their ids, in alphabetical order."""
    tables = [CountTable(folder) for folder in job.inputs["phrases"]]
    entries = frequent_phrases(tables, job.settings["min_count"])
    entries = entries[pc.sort_indices(texts_of(tables, entries)).to_numpy()]
    finder = CandidateFinder(tables, job.settings["min_candidate_count"])
    found = finder.best(entries, job.settings["top"], job.threads)
    del finder
    keys = distinct(np.concatenate([entries[distinct(found.phrases)], distinct(found.keys)]))
    phrases = {"key": keys, "phrase": texts_of(tables, keys), "occurrences": occurrences(tables, keys)}
    write_parquet(job.out / "phrases.parquet", [pa.table(phrases)])
    pairs = {
        "phrase_id": find(keys, entries).astype(np.int32)[found.phrases],
        "paraphrase_id": find(keys, found.keys).astype(np.int32),
    }
    write_parquet(job.out / "pairs.parquet", [pa.table(pairs)])
