"""Scores and candidate lists for the rows of a table, from the unpruned counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from parapivot.core.keys import phrase_keys
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score
from parapivot.scores.sources import Scoring, Sources
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.syntactic import labelled_candidates
from parapivot.translation.pivot.table import open_tables, texts_of


class PairScorer(NamedTuple):
    sources: Sources
    scoring: Scoring
    threads: int

    def pairs(self, table: pd.DataFrame, over: str = "phrases") -> Pairs:
        """Those in a table's `phrase` and `candidate` columns."""
        pairs = Pairs.of(table["phrase"].tolist(), table["candidate"].tolist(), *self)
        return Pairs(pairs.evidence, pairs.first, pairs.second, over)

    def scored(self, table: pd.DataFrame, methods: Sequence[str], over: str = "phrases") -> pd.DataFrame:
        return table.assign(**score(self.pairs(table, over), methods))

    def candidate_lists(self, phrases: Sequence[str], method: str, top: int) -> pd.DataFrame:
        """Rows of `phrase` and `candidate`: the best `top` by bip or syntbip."""
        tables, keys = open_tables(self.sources.phrases, self.threads), phrase_keys(list(phrases))
        if method == "syntbip":
            labelled = open_tables(self.sources.labelled, self.threads)
            rows, found = labelled_candidates(labelled, keys, self.scoring.min_label_count, top)
        else:
            best = CandidateFinder(tables, keys).best(top, self.threads)
            rows, found = best.phrases, best.keys
        candidates = texts_of(tables, found).to_pylist()
        lists = pd.DataFrame({"phrase": np.array(phrases, object)[rows], "candidate": candidates}, dtype=str)
        if method == "syntbip":
            lists = self.scored(lists.drop_duplicates(), [method]).sort_values(method, ascending=False, kind="stable")
            lists = lists.groupby("phrase").head(top)[["phrase", "candidate"]]
        return lists.reset_index(drop=True)
