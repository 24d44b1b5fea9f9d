"""Training on some of the rated pairs, and predicting the others."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from parapivot.core.arrays import Bools, Floats
from parapivot.experiments.statistics.splits import fold_numbers, seen_in
from parapivot.experiments.training.fitting import fit_forest, fit_head
from parapivot.scores.learned.pretrained import head_features
from parapivot.scores.learned.trees import Model

_INNER_FOLDS = 5


@dataclass(frozen=True)
class Data:
    """Every table has one row for each rated pair. Only those in the role `pairs` are ever trained on."""

    rated: pd.DataFrame
    corpora: list[pd.DataFrame]  # the corpus features from the whole corpus, then from slices of it
    pretrained: pd.DataFrame | None
    views: dict[str, Floats]
    seed: int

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

    @cached_property
    def _heads(self) -> dict[str, tuple[Floats, Floats]]:
        rated = self.data.rated[self.train]
        folds = fold_numbers(rated, _INNER_FOLDS, f"inner{self.data.seed}")
        return {
            name: fit_head(view[self.train], rated["rating"].to_numpy(), folds)
            for name, view in self.data.views.items()
        }

    def fit(self, model: str, without: str = "") -> Model:
        """`without` names a group of features to leave out."""
        data, heads = self.data, {}
        tables = [corpus[self.train] for corpus in data.corpora]
        if model == "pretrained":
            assert data.pretrained is not None
            heads = {name: weights for name, (weights, _) in self._heads.items()}
            held_out = {f"encoder.{name}_head": predictions for name, (_, predictions) in self._heads.items()}
            tables = [table.join(data.pretrained).assign(**held_out) for table in tables]
        features = pd.concat(tables).filter(like=".")
        features = features.drop(columns=[name for name in features if name.partition(".")[0] == without])
        ratings = np.tile(data.rated["rating"][self.train], len(tables))
        return Model(fit_forest(features, ratings, model, data.seed), heads)

    def predict(self, model: Model, corpus: pd.DataFrame | None = None) -> pd.Series:
        """For the test rows, with the features from the whole corpus or from another."""
        features = (self.data.corpora[0] if corpus is None else corpus)[self.test]
        if model.heads:
            views = {name: view[self.test] for name, view in self.data.views.items()}
            features = features.join(self.data.pretrained).assign(**head_features(views, model.heads))
        return pd.Series(model.forest.predict(features), features.index)
