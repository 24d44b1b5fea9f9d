"""Training on some of the rated pairs, and predicting the others."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.core.arrays import Bools
from parapivot.experiments.statistics.splits import fold_numbers, seen_in
from parapivot.experiments.training.boosting import Task, names_in
from parapivot.experiments.training.learned.examples import rated_pairs
from parapivot.experiments.training.learned.heads import fit_head
from parapivot.scores.features.named import OF_CORPORA
from parapivot.scores.features.pretrained import Views, head_inputs, view_features
from parapivot.scores.trees import Model

_BOOSTING = {"objective": "regression", "max_depth": 6, "num_leaves": 40, "min_data_in_leaf": 60}
#: The corpus-only model ranks tens of millions of pairs, so it is the smaller.
_TREES = {
    "corpus-only": {"num_iterations": 150, "learning_rate": 0.08},
    "pretrained": {"num_iterations": 500, "learning_rate": 0.025},
}
_INNER_FOLDS = 5


@dataclass(frozen=True)
class Data:
    """Every table has one row for each rated pair. Only those in the role `pairs` are ever trained on."""

    rated: pd.DataFrame
    corpora: list[pd.DataFrame]  # the features from the whole corpus, then from slices of it
    views: Views
    seed: int

    @classmethod
    def load(cls, judgments: dict[str, Path], features: list[Path], encoded: Path | None, seed: int) -> "Data":
        corpora = [pd.read_parquet(folder / "features.parquet") for folder in features]
        views = {path.stem: np.load(path) for path in sorted(encoded.glob("*.npy"))} if encoded else {}
        return cls(rated_pairs(judgments), corpora, views, seed)

    def splits(self, folds: int) -> list["Split"]:
        """One for each fold, and a last that trains on all the pairs and is tested on the lists."""
        is_pair = (self.rated["role"] == "pairs").to_numpy()
        numbers = np.where(is_pair, fold_numbers(self.rated, folds, self.seed), folds)
        return [self.split(numbers == fold) for fold in range(folds + 1)]

    def split(self, test: Bools) -> "Split":
        """No pair of the test rows or the lists is in training, nor is its reverse."""
        unseen = self.rated[test | (self.rated["role"] == "lists")]
        return Split(self, ~seen_in(self.rated, unseen), test)


@dataclass(frozen=True)
class Split:
    data: Data
    train: Bools
    test: Bools

    def task(self, kind: str) -> tuple[Task, dict[str, np.ndarray]]:
        """For the trees; and the heads, whose held-out sums are among its features."""
        rated, heads = self.data.rated[self.train], {}
        columns = {"phrase": rated["phrase"], "label": rated["rating"], "weight": 1}
        if kind == "pretrained":
            views, folds = self._views(self.train), fold_numbers(rated, _INNER_FOLDS, f"inner{self.data.seed}")
            columns |= view_features(views, {})
            for name, view in views.items():
                heads[name], columns[f"views.{name}_head"] = fit_head(
                    head_inputs(view), rated["rating"].to_numpy(), folds
                )
        rows = pd.concat([corpus[self.train].assign(**columns) for corpus in self.data.corpora])
        return Task(rows, names_in(rows, None if heads else OF_CORPORA), _BOOSTING | _TREES[kind]), heads

    def fit(self, kind: str) -> Model:
        task, heads = self.task(kind)
        return Model(task.fit(self.data.seed), heads)

    def predict(self, model: Model, corpus: pd.DataFrame | None = None) -> pd.Series:
        """For the test rows, with the features from the whole corpus or from another."""
        features = (self.data.corpora[0] if corpus is None else corpus)[self.test]
        if model.heads:
            features = features.assign(**view_features(self._views(self.test), model.heads))
        return pd.Series(model.forest.sums(features).clip(1, 5), features.index)

    def _views(self, rows: Bools) -> Views:
        return {name: view[:, rows] for name, view in self.data.views.items()}
