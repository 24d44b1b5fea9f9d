"""Fitting `swap`'s trees, in two rounds that end as one forest.

The substitutes that were given are many, but English and incomplete: most usable candidates were given by nobody.
So their trees give the order, and rated pairs then turn it into a probability and correct it.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import optimize, special

from parapivot.core.arrays import Floats
from parapivot.experiments.training.boosting import Task, names_in
from parapivot.experiments.training.rounds import with_further_trees
from parapivot.scores.trees import Forest

_BOOSTING = {"max_depth": 6, "lambda_l2": 5, "learning_rate": 0.08}
_FIRST_ROUND = _BOOSTING | {"num_iterations": 160, "num_leaves": 40, "min_data_in_leaf": 80}
_THOROUGH = _FIRST_ROUND | {"num_iterations": 400, "learning_rate": 0.05}
_SECOND_ROUND = _BOOSTING | {"num_iterations": 120, "num_leaves": 24, "min_data_in_leaf": 20}
#: More of these never lowers `swap`, which helps it on corpora that are unlike those it was trained on.
_RISING = (
    *(".forward", ".backward", ".forward_share", ".cosine", ".smoothed", ".shared", ".support", ".overlap", "rank"),
    *("of_best", ".second_hop", ".both", ".left", ".right", ".left_overlap", ".right_overlap"),
    *(".affinity", ".endings", ".tags", ".translations", ".respelled", "synonym", "wordnet.near", ".wide"),
    *(".languages", ".referred", "sense_shared", "sense_share"),
)
_SHARE_OF_WRONG = 0.3  # of the candidates that nobody gave, which are nine in ten
_MOST_SENTENCES = 9  # a word's label is the surer the more sentences it has, up to here


def read_examples(folders: dict[str, Path]) -> pd.DataFrame:
    parts = (pd.read_parquet(folder / "examples.parquet").assign(corpus=name) for name, folder in folders.items())
    return pd.concat(filter(len, parts), ignore_index=True).copy()  # in one block, which pandas asks for


def people_task(given: pd.DataFrame, seed: int, thorough: bool = False) -> Task:
    """`thorough` takes more trees, for a model that need not be quick."""
    rows = given[(given["label"] > 0) | (np.random.default_rng(seed).random(len(given)) < _SHARE_OF_WRONG)]
    weights = np.sqrt(rows["sentences"].clip(upper=_MOST_SENTENCES)) / np.where(rows["label"] > 0, 1, _SHARE_OF_WRONG)
    return Task(rows.assign(weight=weights), names_in(rows), _THOROUGH if thorough else _FIRST_ROUND, _is_rising)


def ratings_task(ratings: pd.DataFrame) -> Task:
    return Task(ratings.assign(weight=1), names_in(ratings), _SECOND_ROUND, _is_rising)


def fit_ratings(first_round: Forest, ratings: pd.DataFrame, anchors: pd.DataFrame, trust: float, seed: int) -> Forest:
    """Platt's scaling of the first round's sums, and then further trees from there, which count by `trust`.

    `anchors` are pairs whose scaled scores those trees should leave as they are.
    """
    scaled = _calibrated(first_round, ratings)
    rows = pd.concat([ratings, anchors.assign(label=special.expit(scaled.sums(anchors)))])
    forest = with_further_trees(scaled, ratings_task(rows), seed)
    forest.leaves[len(scaled.leaves) :] *= trust
    return _calibrated(forest, ratings)


def _calibrated(forest: Forest, ratings: pd.DataFrame) -> Forest:
    sums, labels = forest.sums(ratings), ratings["label"].to_numpy()

    def loss(line: Floats) -> float:
        logits = line[0] * sums + line[1]
        return float(np.mean(np.logaddexp(0, logits) - labels * logits))

    slope, offset = np.round(optimize.minimize(loss, [1.0, 0.0]).x, 3)
    return forest._replace(leaves=(slope * forest.leaves + offset / len(forest.leaves)).astype("f"))


def _is_rising(name: str) -> bool:
    return name.endswith(_RISING)
