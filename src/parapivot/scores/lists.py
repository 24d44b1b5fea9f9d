"""Candidate lists for given phrases, from the unpruned tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from parapivot.core.job import Job
from parapivot.core.keys import phrase_keys
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.syntactic import labelled_candidates
from parapivot.translation.pivot.table import open_tables, texts_of


def pairs_of(job: Job, table: pd.DataFrame, inputs: dict[str, Any] | None = None, over: str = "phrases") -> Pairs:
    """The pairs in a table's `phrase` and `candidate` columns, under a job's evidence."""
    texts = table["phrase"].tolist(), table["candidate"].tolist()
    pairs = Pairs.of(*texts, inputs or job.inputs, job.settings, job.threads)
    return Pairs(pairs.evidence, pairs.first, pairs.second, over)


def scored(job: Job, table: pd.DataFrame, methods: Sequence[str], over: str = "phrases") -> pd.DataFrame:
    return table.assign(**score(pairs_of(job, table, over=over), methods))


def candidate_lists(job: Job, phrases: Sequence[str], method: str, top: int) -> pd.DataFrame:
    """Rows of `phrase` and `candidate`: the best `top` by bip or syntbip."""
    tables, keys = open_tables(job.inputs["phrases"], job.threads), phrase_keys(list(phrases))
    if method == "syntbip":
        labelled = open_tables(job.inputs["labelled"], job.threads)
        rows, found = labelled_candidates(labelled, keys, job.settings["min_label_count"], top)
    else:
        best = CandidateFinder(tables, keys).best(top, job.threads)
        rows, found = best.phrases, best.keys
    candidates = texts_of(tables, found).to_pylist()
    lists = pd.DataFrame({"phrase": np.array(phrases, object)[rows], "candidate": candidates}, dtype=str)
    if method == "syntbip":
        lists = scored(job, lists.drop_duplicates(), [method]).sort_values(method, ascending=False, kind="stable")
        lists = lists.groupby("phrase").head(top)[["phrase", "candidate"]]
    return lists.reset_index(drop=True)
