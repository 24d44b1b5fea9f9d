"""Fitting the ranker's two parts: boosted trees, and linear heads over the encoder's vectors."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg

from parapivot.core.arrays import Floats, Ints
from parapivot.core.errors import ParapivotError
from parapivot.scores.learned.trees import Forest, feature_matrix

#: The corpus-only model ranks tens of millions of pairs, so it is the smaller.
TREES = {
    "corpus-only": {"num_iterations": 150, "max_depth": 6, "learning_rate": 0.08},
    "pretrained": {"num_iterations": 500, "max_depth": 6, "learning_rate": 0.025},
}
_BOOSTING = {"min_data_in_leaf": 60, "feature_fraction": 0.3, "lambda_l2": 30, "max_bin": 63, "num_leaves": 40}
_PENALTIES = [3, 10, 30, 100, 300]


def fit_forest(features: pd.DataFrame, ratings: Floats, model: str, seed: int) -> Forest:
    try:
        import lightgbm
    except ImportError:
        raise ParapivotError(
            "Training the ranker needs LightGBM.", "Install parapivot with its `train` extra."
        ) from None
    names = list(features.columns)
    settings = _BOOSTING | TREES[model] | {"seed": seed, "deterministic": True, "force_col_wise": True}
    settings |= {"num_threads": 1, "verbosity": -1, "use_missing": False}
    booster = lightgbm.train(settings, lightgbm.Dataset(feature_matrix(features, names).T, ratings, params=settings))
    return as_forest(booster.dump_model()["tree_info"], names, int(TREES[model]["max_depth"]))


def as_forest(trees: list[dict[str, Any]], names: list[str], depth: int) -> Forest:
    """LightGBM's trees, made complete: a shallow leaf fills all the leaves below its place."""
    inner = 2**depth - 1
    features, thresholds = np.zeros((len(trees), inner), np.uint32), np.zeros((len(trees), inner), np.float32)
    leaves = np.zeros((len(trees), inner + 1), np.float32)

    def place(tree: int, node: int, content: dict[str, Any]) -> None:
        if node >= inner:
            leaves[tree, node - inner] = content["leaf_value"]
            return
        if "threshold" in content:
            features[tree, node], thresholds[tree, node] = content["split_feature"], content["threshold"]
        place(tree, 2 * node + 1, content.get("left_child", content))
        place(tree, 2 * node + 2, content.get("right_child", content))

    for number, tree in enumerate(trees):
        place(number, 0, tree["tree_structure"])
    return Forest(names, features, thresholds, leaves)


def fit_head(inputs: Floats, ratings: Floats, folds: Ints) -> tuple[Floats, Floats]:
    """Ridge regression, with the penalty that does best across these inner folds.

    Returns the weights, and each row's prediction by weights that never saw its fold. The trees learn from
    those, or they would trust the head too much.
    """
    centre, targets = inputs.mean(axis=0), ratings - ratings.mean()
    parts = [(inputs[folds == fold] - centre, targets[folds == fold]) for fold in np.unique(folds)]
    grams, moments = np.array([x.T @ x for x, _ in parts], float), np.array([x.T @ y for x, y in parts])

    def solve(gram: Floats, moment: Floats, penalty: float) -> Floats:
        return linalg.solve(gram + penalty * np.eye(len(gram)), moment, assume_a="pos").astype(np.float32)

    held_out = {penalty: np.zeros(len(ratings)) for penalty in _PENALTIES}
    for fold, (x, _), gram, moment in zip(np.unique(folds), parts, grams, moments, strict=True):
        for penalty, predictions in held_out.items():
            predictions[folds == fold] = x @ solve(grams.sum(axis=0) - gram, moments.sum(axis=0) - moment, penalty)
    best = min(held_out, key=lambda penalty: np.mean((held_out[penalty] - targets) ** 2))
    weights = solve(grams.sum(axis=0), moments.sum(axis=0), best)
    return weights, held_out[best] + centre @ weights
