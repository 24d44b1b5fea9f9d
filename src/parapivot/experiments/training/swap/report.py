"""The workflow's step that trains one model of `swap`, and checks it on words that it was not fitted on."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from parapivot.core.arrays import Floats
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.statistics.results import write_table
from parapivot.experiments.statistics.splits import fold_numbers, is_development
from parapivot.experiments.training.swap.fitting import fit_ratings, people_task, read_examples
from parapivot.scores.trees import Forest, Model

_FOLDS = 5
#: For each training word, how many of its best one-word candidates keep the order that people's substitutes taught.
#: The corpus-only model must be free to learn from the other languages.
_ANCHORS = {"corpus-only": 0, "pretrained": 6}
#: A rater passes a rare synonym as readily as the one that people think of, so the ratings' trees count for less.
_TRUST = {"corpus-only": 0.75, "pretrained": 0.5}
_BANDS = [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1]


def train_swap(people: dict[str, Path], rated: dict[str, Path], model: str, resampling: Resampling, out: Path) -> None:
    """`people` and `rated` hold each corpus's examples."""
    given, ratings, seed = read_examples(people), read_examples(rated), resampling.seed
    development = is_development(given)
    first_round = people_task(given[~development], seed, thorough=model == "pretrained").fit(seed)
    anchors = _anchors(given[~development], first_round, _ANCHORS[model])
    forest = fit_ratings(first_round, ratings, anchors, _TRUST[model], seed)
    Model(forest, {}).save(out / "models" / f"swap-{model}.json")

    ratings["swap"] = expit(cross_validated(first_round, ratings, anchors, _TRUST[model], seed))
    write_table(out / "swap-calibration.tsv", ({"model": model} | row for row in calibration(ratings, resampling)))
    rows = first_choices(given[development], forest, resampling)
    write_table(out / "swap-development.tsv", ({"model": model} | row for row in rows))


def cross_validated(first: Forest, ratings: pd.DataFrame, anchors: pd.DataFrame, trust: float, seed: int) -> Floats:
    """Each rated pair's logit, by trees whose second round saw no rating of its phrase."""
    folds, logits = fold_numbers(ratings, _FOLDS, seed), np.empty(len(ratings))
    for fold in np.unique(folds):
        fitted = fit_ratings(first, ratings[folds != fold], anchors, trust, seed)
        logits[folds == fold] = fitted.sums(ratings[folds == fold])
    return logits


def _anchors(rows: pd.DataFrame, first_round: Forest, top: int) -> pd.DataFrame:
    rows = rows[~(rows["phrase"] + rows["candidate"]).str.contains(" ")]
    return rows.iloc[np.argsort(-first_round.sums(rows), kind="stable")].groupby(["corpus", "phrase"]).head(top)


def calibration(ratings: pd.DataFrame, resampling: Resampling) -> Iterator[dict[str, Any]]:
    bootstrap = resampling.over(ratings["phrase"])
    for band, rows in ratings.groupby(pd.cut(ratings["swap"], _BANDS), observed=True):
        row = {"from": band.left, "to": band.right, "pairs": len(rows), "mean_swap": rows["swap"].mean()}
        yield row | bootstrap.mean(rows["label"], rows["phrase"]).columns("usable")


def first_choices(given: pd.DataFrame, forest: Forest, resampling: Resampling) -> Iterator[dict[str, Any]]:
    """For each word with a list, the share of its sentences in which a person gave the first choice."""
    given = given[~given["phrase"].str.contains(" ")]
    orders = {"bip": "pivots.forward", "swap": "swap", "best in the pool": "given"}
    for corpus, rows in given.assign(swap=forest.sums(given)).groupby("corpus", sort=False):
        bootstrap = resampling.over(rows["phrase"])
        for name, column in orders.items():
            first = rows.sort_values(column, ascending=False, kind="stable").groupby("phrase").head(1)
            row = {"corpus": corpus, "words": len(first), "method": name}
            yield row | bootstrap.mean(first["given"], first["phrase"]).columns("first")
