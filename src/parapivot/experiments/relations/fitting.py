"""Fitting the relation model's trees."""

from typing import Any

import numpy as np
import pandas as pd

from parapivot.core.errors import ParapivotError
from parapivot.experiments.training.fitting import as_forest
from parapivot.scores.learned.trees import Forest, feature_matrix
from parapivot.scores.relations.model import CROWD_LABELS

_DEPTH = 5
_BOOSTING = {"max_depth": _DEPTH, "num_leaves": 24, "feature_fraction": 0.5, "lambda_l2": 20, "max_bin": 63}
_REPEATABLE = {"deterministic": True, "force_col_wise": True, "num_threads": 1, "verbosity": -1, "use_missing": False}


def fit_opposites(pivoted: pd.DataFrame, seed: int) -> Forest:
    """From pairs of content words that WordNet labelled."""
    pairs = pivoted[pivoted["word.content"] == 2]
    names = [name for name in pairs.columns if name.startswith("word.")]
    settings = {"objective": "binary", "num_iterations": 150, "learning_rate": 0.07, "min_data_in_leaf": 30}
    trees = _boost(pairs, names, pairs["label"] == "opposite", settings | {"max_delta_step": 2, "seed": seed})
    return as_forest(trees, names, _DEPTH)


def fit_labels(crowd: pd.DataFrame, seed: int) -> list[Forest]:
    """One forest for each of the crowd's labels."""
    names, count = [name for name in crowd.columns if name.startswith(("word.", "pair."))], len(CROWD_LABELS)
    settings = {"objective": "multiclass", "num_iterations": 50, "learning_rate": 0.18, "min_data_in_leaf": 50}
    labels = pd.Index(list(CROWD_LABELS)).get_indexer(crowd["label"])
    trees = _boost(crowd, names, labels, settings | {"num_class": count, "seed": seed})
    return [as_forest(trees[label::count], names, _DEPTH) for label in range(count)]


def _boost(pairs: pd.DataFrame, names: list[str], labels: Any, settings: dict[str, Any]) -> list[dict[str, Any]]:
    try:
        import lightgbm
    except ImportError:
        raise ParapivotError("Training needs LightGBM.", "Install parapivot with its `train` extra.") from None
    settings = _BOOSTING | _REPEATABLE | settings
    matrix, weights = feature_matrix(pairs, names).T, pairs["weight"].to_numpy(float)
    data = lightgbm.Dataset(matrix, np.asarray(labels, float), weight=weights, params=settings)
    return lightgbm.train(settings, data).dump_model()["tree_info"]
