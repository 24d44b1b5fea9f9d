"""The one way in which every ranker's trees are fitted."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import log_softmax

from parapivot.core.arrays import Floats
from parapivot.core.errors import ParapivotError
from parapivot.scores.trees import Forest, feature_matrix

_USUAL = {"objective": "cross_entropy", "feature_fraction": 0.3, "lambda_l2": 30, "max_bin": 63}
_REPEATABLE = {"deterministic": True, "force_col_wise": True, "num_threads": 1, "verbosity": -1, "use_missing": False}


class Task(NamedTuple):
    """What some trees learn from."""

    rows: pd.DataFrame  # `phrase`, `label`, `weight` and the features
    names: list[str]  # of the features that they may use
    settings: dict[str, Any]  # LightGBM's, with `max_depth`
    is_rising: Callable[[str], bool] = lambda _: False  # whether more of a feature never lowers the score

    def fit(self, seed: int, start: Floats | None = None) -> Forest:
        """`start` is each row's sum from earlier trees."""
        try:
            import lightgbm
        except ImportError:
            raise ParapivotError("Training needs LightGBM.", "Install parapivot with its `train` extra.") from None
        settings: dict[str, Any] = _USUAL | _REPEATABLE | self.settings | {"seed": seed}
        if any(rising := [int(self.is_rising(name)) for name in self.names]):
            settings["monotone_constraints"] = rising
        labels, weights = (self.rows[name].to_numpy(float) for name in ("label", "weight"))
        matrix = feature_matrix(self.rows, self.names).T
        data = lightgbm.Dataset(matrix, labels, weight=weights, init_score=start, params=settings)
        return as_forest(lightgbm.train(settings, data).dump_model()["tree_info"], self.names, settings["max_depth"])

    def losses(self, forest: Forest) -> Floats:
        """Each row's, by the measure that fitting lowers."""
        objective, labels = (_USUAL | self.settings)["objective"], self.rows["label"].to_numpy()
        sums = forest.sums_by_class(self.rows, self.settings.get("num_class", 1))
        if objective == "multiclass":
            return -log_softmax(sums, axis=0)[labels, np.arange(len(labels))]
        return (sums[0] - labels) ** 2 if objective == "regression" else np.logaddexp(0, sums[0]) - labels * sums[0]


def group_of(name: str) -> str:
    return name.partition(".")[0]


def names_in(rows: pd.DataFrame, groups: Iterable[str] | None = None) -> list[str]:
    """The columns that are features: those of some groups, or all."""
    return [name for name in rows.columns if "." in name and (groups is None or group_of(name) in groups)]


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
