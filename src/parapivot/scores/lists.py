"""Candidate lists for given phrases, from the unpruned tables."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from parapivot.core.job import Job
from parapivot.core.keys import phrase_keys
from parapivot.pivot.candidates import CandidateFinder
from parapivot.pivot.table import CountTable, texts_of
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score


def pairs_of(job: Job, table: pd.DataFrame, inputs: dict[str, Any] | None = None, over: str = "phrases") -> Pairs:
    """The pairs in a table's `phrase` and `candidate` columns, under a job's evidence."""
    texts = table["phrase"].tolist(), table["candidate"].tolist()
    pairs = Pairs.of(*texts, inputs or job.inputs, job.settings, job.threads)
    return Pairs(pairs.evidence, pairs.first, pairs.second, over)


def scored(job: Job, table: pd.DataFrame, methods: Sequence[str], over: str = "phrases") -> pd.DataFrame:
    return table.assign(**score(pairs_of(job, table, over=over), methods))


@cache
def _finder(tables: tuple[CountTable, ...]) -> CandidateFinder:
    return CandidateFinder(list(tables))


def candidate_lists(
    job: Job, phrases: Sequence[str], method: str = "bip", top: int | None = None, over: str = "phrases"
) -> pd.DataFrame:
    """Rows of `phrase` and `candidate`: the best `top` by bip or syntbip, or all that share a pivot."""
    evidence, keys = Pairs.of([], [], job.inputs, job.settings).evidence, phrase_keys(list(phrases))
    tables = evidence.tables(over)
    if method == "syntbip":
        assert top, "a labelled list needs a length"
        found = evidence.labelled().candidates(keys, top)
    else:
        finder = _finder(tuple(tables))
        found = finder.best(keys, top, job.threads) if top else finder.every(keys)
    candidates = texts_of(tables, found.keys).to_pylist()
    lists = pd.DataFrame({"phrase": np.array(phrases, object)[found.phrases], "candidate": candidates}, dtype=str)
    if method == "syntbip":
        lists = scored(job, lists.drop_duplicates(), [method]).sort_values(method, ascending=False, kind="stable")
        lists = lists.groupby("phrase").head(top)[["phrase", "candidate"]]
    return lists.reset_index(drop=True)
