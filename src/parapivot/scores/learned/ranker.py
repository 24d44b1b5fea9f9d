"""Scoring pairs with a shipped model."""

from functools import cache

from parapivot.core.arrays import Floats
from parapivot.scores.learned import MODELS
from parapivot.scores.learned.features import corpus_features
from parapivot.scores.learned.trees import Model
from parapivot.scores.pairs import Pairs


@cache
def _model(name: str) -> Model:
    return Model.load(MODELS / f"{name}.json")


def predict(pairs: Pairs) -> Floats:
    model, features = _model(pairs.evidence.settings["model"]["name"]), corpus_features(pairs)
    if model.heads:
        from parapivot.scores.learned.pretrained import pretrained_features

        features |= pretrained_features(pairs, model.heads)
    return model.forest.predict(features)
