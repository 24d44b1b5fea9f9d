"""Linear heads over the encoder's vectors, whose sums are features of the pretrained `learned`."""

import numpy as np
from scipy import linalg

from parapivot.core.arrays import Floats, Ints

_PENALTIES = [3, 10, 30, 100, 300]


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
