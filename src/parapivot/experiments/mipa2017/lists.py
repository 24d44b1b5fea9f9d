"""Ranking every word that shares a pivot with a query. Nothing is pruned, so rare words show their harm."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from parapivot.core.arrays import find, run_starts
from parapivot.core.keys import phrase_keys
from parapivot.core.parallel import blocks, thread_map
from parapivot.scores.evidence import Evidence
from parapivot.scores.lists import PairScorer
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.table import frequent_phrases, open_tables, texts_of

_QUERIES_A_BLOCK = 100


def top_lists(scorer: PairScorer, queries: Sequence[str], top: int) -> pd.DataFrame:
    """Rows of `method`, `phrase`, `rank`, `candidate`, `score` and the candidate's `occurrences`."""
    tables = open_tables(scorer.sources.words, scorer.threads)
    keys = frequent_phrases(tables, 1)
    words = Evidence(texts_of(tables, keys), scorer.sources, scorer.scoring)
    ids = find(keys, phrase_keys(sorted(set(queries))))
    ids = ids[ids >= 0]
    finder = CandidateFinder(tables, keys[ids])

    def rank(rows: slice) -> pd.DataFrame:
        found = finder.every(rows)
        candidates = find(keys, found.vocabulary)[found.ids]
        order = np.lexsort((candidates, found.phrases))  # by hash, which then breaks the ties
        pairs = Pairs(words, ids[rows][found.phrases[order]], candidates[order], "words")
        starts = run_starts(pairs.first)
        parts = []
        for method, scores in score(pairs, scorer.scoring.methods).items():
            worst_last = np.nan_to_num(-scores.astype(np.float32), nan=np.inf, posinf=np.inf)
            best = [
                start + np.argsort(own, kind="stable")[:top]
                for start, own in zip(starts, np.split(worst_last, starts[1:]), strict=False)
            ]
            chosen = np.concatenate([np.empty(0, int), *best])
            columns = {"phrase": pairs.first[chosen], "candidate": pairs.second[chosen], "score": scores[chosen]}
            parts.append(pd.DataFrame(columns).assign(method=method))
        return pd.concat(parts)

    lists = pd.concat(thread_map(rank, blocks(len(ids), _QUERIES_A_BLOCK), scorer.threads, "ranking words"))
    texts = {
        name: pd.array(words.phrases.take(lists[name].to_numpy()), dtype="str") for name in ("phrase", "candidate")
    }
    ranks = lists.groupby(["method", "phrase"]).cumcount() + 1
    return lists.assign(occurrences=words.occurrences()[lists["candidate"]], rank=ranks, **texts).reset_index(drop=True)
