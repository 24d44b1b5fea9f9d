"""Scoring pairs with a trained model."""

from functools import cache
from pathlib import Path

from parapivot.core.arrays import Floats
from parapivot.scores.learned.features import corpus_features
from parapivot.scores.learned.trees import Model
from parapivot.scores.pairs import Pairs


@cache
def _model(path: Path) -> Model:
    return Model.load(path)


def predict(pairs: Pairs) -> Floats:
    model, features = _model(pairs.evidence.sources.ranker), corpus_features(pairs)
    if model.heads:
        from parapivot.scores.learned.pretrained import pretrained_features

        features |= pretrained_features(pairs, model.heads)
    return model.forest.predict(features)
