"""Fitting `swap`'s trees, in two rounds that end as one forest.

People's substitutes are many, but English, single words and incomplete: most usable candidates were given by nobody.
So their trees give the order, and rated pairs then turn it into a probability and correct it.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import optimize, special

from parapivot.core.arrays import Floats
from parapivot.core.errors import ParapivotError
from parapivot.experiments.training.fitting import as_forest
from parapivot.scores.learned.trees import Forest, feature_matrix

_DEPTH = 6
_FIRST_ROUND = {"num_iterations": 160, "learning_rate": 0.08, "num_leaves": 40, "min_data_in_leaf": 80}
_SECOND_ROUND = {"num_iterations": 120, "learning_rate": 0.08, "num_leaves": 24, "min_data_in_leaf": 20}
_BOOSTING = {"objective": "cross_entropy", "max_depth": _DEPTH, "feature_fraction": 0.3, "lambda_l2": 5, "max_bin": 63}
_REPEATABLE = {"deterministic": True, "force_col_wise": True, "num_threads": 1, "verbosity": -1, "use_missing": False}
#: More of these never lowers `swap`, which helps it on corpora that are unlike those it was trained on.
_RISING = (
    *(".forward", ".backward", ".forward_share", ".cosine", ".smoothed", ".shared", ".support", ".overlap"),
    *("rank", "of_best", ".second_hop", "vectors.lemmas", "_neighbours", ".above_usual", ".ppmi", ".left", ".right"),
    *(".affinity", "inflection.grammar", ".tags", ".translations", ".respelled", "synonym", ".near", ".wide"),
)


class Examples(NamedTuple):
    features: pd.DataFrame
    labels: Floats  # from 0 to 1
    weights: Floats


def fit_people(examples: Examples, seed: int) -> Forest:
    return _boost(examples, None, _FIRST_ROUND, seed)


def fit_ratings(first_round: Forest, examples: Examples, anchors: pd.DataFrame, seed: int) -> Forest:
    """Platt's scaling of the first round's sums, and then further trees from there.

    `anchors` are the features of pairs whose scaled scores those trees should leave as they are.
    """
    sums = first_round.sums(examples.features)

    def loss(line: Floats) -> float:
        logits = line[0] * sums + line[1]
        return float(np.average(np.logaddexp(0, logits) - examples.labels * logits, weights=examples.weights))

    slope, offset = np.round(optimize.minimize(loss, [1.0, 0.0]).x, 3)
    scaled = first_round._replace(leaves=(slope * first_round.leaves + offset / len(first_round.leaves)).astype("f"))
    features = pd.concat([examples.features, anchors[scaled.names]])
    start = scaled.sums(features)
    labels = np.r_[examples.labels, special.expit(start[len(sums) :])]
    further = _boost(
        Examples(features, labels, np.r_[examples.weights, np.ones(len(anchors))]), start, _SECOND_ROUND, seed
    )
    return Forest(scaled.names, *(np.vstack(parts) for parts in zip(scaled[1:], further[1:], strict=True)))


def _boost(examples: Examples, start: Floats | None, settings: dict[str, Any], seed: int) -> Forest:
    try:
        import lightgbm
    except ImportError:
        raise ParapivotError("Training swap needs LightGBM.", "Install parapivot with its `train` extra.") from None
    names = list(examples.features.columns)
    rising = [int(name.endswith(_RISING)) for name in names]
    settings = _BOOSTING | _REPEATABLE | settings | {"seed": seed, "monotone_constraints": rising}
    matrix = feature_matrix(examples.features, names).T
    data = lightgbm.Dataset(matrix, examples.labels, weight=examples.weights, init_score=start, params=settings)
    return as_forest(lightgbm.train(settings, data).dump_model()["tree_info"], names, _DEPTH)
