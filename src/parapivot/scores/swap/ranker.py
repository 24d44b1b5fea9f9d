"""From features to the probability."""

from functools import cache
from pathlib import Path

from scipy.special import expit

from parapivot.core.arrays import Floats
from parapivot.scores.learned.trees import Forest, Model
from parapivot.scores.pairs import Pairs
from parapivot.scores.swap.features import corpus_features


@cache
def _forest(path: Path) -> Forest:
    return Model.load(path).forest


def predict(pairs: Pairs) -> Floats:
    forest, features = _forest(pairs.evidence.sources.swap_model), corpus_features(pairs)
    if not features.keys() >= set(forest.names):
        from parapivot.scores.swap.pretrained import pretrained_features

        features |= pretrained_features(pairs)
    return expit(forest.sums(features))
