"""Fitting the relation model's trees."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parapivot.core.errors import ParapivotError
from parapivot.experiments.relations.folds import FOLDS, without_fold
from parapivot.experiments.training.fitting import as_forest
from parapivot.scores.learned.trees import Forest, feature_matrix
from parapivot.scores.relations.models import CLASSES, RelationModel

_DEPTH = 5
_BOOSTING = {"max_depth": _DEPTH, "num_leaves": 24, "feature_fraction": 0.5, "lambda_l2": 20, "max_bin": 63}
_REPEATABLE = {"deterministic": True, "force_col_wise": True, "num_threads": 1, "verbosity": -1, "use_missing": False}
_OPPOSITE = {"num_iterations": 120, "learning_rate": 0.08}
_AKIN = {"num_iterations": 30, "learning_rate": 0.25}
_CLASSES = {"num_iterations": 35, "learning_rate": 0.25, "objective": "multiclass", "num_class": len(CLASSES)}


def train_relations(examples: Path, slices: list[Path], seed: int, out: Path) -> None:
    """The stage that writes the model to `models/`, and one for each fold. `slices` are of small corpora."""
    pivoted, crowd = (
        pd.concat([pd.read_parquet(folder / name) for folder in (examples, *slices)], keys=range(1 + len(slices)))
        for name in ("pivoted.parquet", "crowd.parquet")
    )
    # A slice lacks most of the crowd's words, and no lexicon pairs words that its corpus lacks.
    crowd = pd.concat([crowd.loc[:0], crowd.loc[1:].query("`word.lesser_links` > 0")])
    fit_model(pivoted, crowd, seed).save(out / "models")
    for fold in range(FOLDS):
        fit_model(without_fold(pivoted, fold), without_fold(crowd, fold), seed).save(out / f"fold{fold}")


def fit_model(pivoted: pd.DataFrame, crowd: pd.DataFrame, seed: int) -> RelationModel:
    """From the two tables of `examples`."""
    words = pivoted[pivoted["word.content"] == 2]
    (opposite,) = _boost(words, ("word.",), words["label"] == "opposite", _OPPOSITE, seed)
    (akin,) = _boost(words, ("word.",), words["label"].isin(["synonym", "broader", "narrower"]), _AKIN, seed)
    classes = _boost(crowd, ("word.", "pair."), pd.Index(CLASSES).get_indexer(crowd["label"]), _CLASSES, seed)
    return RelationModel(opposite, akin, classes)


def _boost(pairs: pd.DataFrame, kinds: tuple[str, ...], labels: Any, own: dict[str, Any], seed: int) -> list[Forest]:
    """One forest for each class, or a single one for a question of yes or no."""
    try:
        import lightgbm
    except ImportError:
        raise ParapivotError("Training needs LightGBM.", "Install parapivot with its `train` extra.") from None
    settings = _BOOSTING | _REPEATABLE | {"objective": "binary", "max_delta_step": 2, "seed": seed} | own
    names, count = [name for name in pairs.columns if name.startswith(kinds)], own.get("num_class", 1)
    matrix, weights = feature_matrix(pairs, names).T, pairs["weight"].to_numpy(float)
    data = lightgbm.Dataset(matrix, np.asarray(labels, float), weight=weights, params=settings)
    trees = lightgbm.train(settings, data).dump_model()["tree_info"]
    return [as_forest(trees[number::count], names, _DEPTH) for number in range(count)]
