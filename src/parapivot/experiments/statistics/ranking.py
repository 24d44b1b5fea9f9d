"""Metrics of one ranked list each."""

import numpy as np
import pandas as pd

from parapivot.core.arrays import ranges, run_starts
from parapivot.core.keys import phrase_keys


def ranked(table: pd.DataFrame, method: str, by: list[str]) -> pd.DataFrame:
    """With a `rank` from 1 in each group. Undefined scores come last, and a hash of the pair breaks ties."""
    lots = phrase_keys((table["phrase"] + " " + table["candidate"] + " |").tolist())
    # Rounding makes a tie of scores that differ only in the order in which they were summed.
    table = table.assign(_score=-table[method].astype(np.float32), _lot=lots).sort_values([*by, "_score", "_lot"])
    return table.assign(rank=table.groupby(by).cumcount() + 1).drop(columns=["_score", "_lot"])


def kendall_taus(table: pd.DataFrame, method: str, by: list[str]) -> pd.Series:
    """Tau-b between a method and `rating` in each group; NaN where either is constant."""
    table = table.sort_values(by)
    groups = table.groupby(by, sort=True)
    ids = groups.ngroup().to_numpy()
    starts = np.append(run_starts(ids), len(ids))
    later = starts[ids + 1] - np.arange(len(ids)) - 1
    first, second = np.repeat(np.arange(len(ids)), later), ranges(np.arange(len(ids)) + 1, later)
    x, y = (np.sign(values[first] - values[second]) for values in table[[method, "rating"]].to_numpy(np.float32).T)
    concordance, untied_x, untied_y = (
        np.bincount(ids[first], terms, groups.ngroups) for terms in (x * y, x * x, y * y)
    )
    with np.errstate(invalid="ignore"):
        return pd.Series(concordance / np.sqrt(untied_x * untied_y), groups.size().index)


def retrieval(lists: pd.DataFrame, correct_counts: pd.Series, top: float) -> pd.DataFrame:
    """Reciprocal rank, average precision and coverage within the top K, for each query of `correct_counts`.

    `lists` has `phrase`, `rank` and `correct`, in order of rank.
    """
    hits = lists[lists["correct"] & (lists["rank"] <= top)]
    by_query = hits.assign(precision=(hits.groupby("phrase").cumcount() + 1) / hits["rank"]).groupby("phrase")
    metrics = {
        "mrr": 1 / by_query["rank"].min(),
        "map": by_query["precision"].sum() / correct_counts.clip(upper=top),
        "coverage": by_query.size() / correct_counts,
    }
    return pd.DataFrame(metrics).reindex(correct_counts.index).fillna(0)


def judged_lists(rated: pd.DataFrame, correct: float) -> tuple[pd.DataFrame, pd.Series]:
    """One row a pair with `correct`, and the number of correct candidates of each query that has any."""
    by_pair = rated.groupby(["phrase", "candidate"], as_index=False)
    lists = by_pair.first().assign(correct=by_pair["rating"].mean()["rating"] >= correct)
    counts = lists.groupby("phrase")["correct"].sum()
    return lists[lists["phrase"].isin(counts.index[counts > 0])], counts[counts > 0]
