"""Our two rankers of pairs. No stage of the papers imports this, so editing a ranker reruns none of them."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from parapivot.core.arrays import Bools, Floats
from parapivot.scores.features.named import Features
from parapivot.scores.features.pretrained import encoded_views, view_features
from parapivot.scores.models import MULTILINGUAL, RANKERS
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score
from parapivot.scores.swap.number import differ_in_number
from parapivot.scores.trees import Model, load_model


def swap(features: Features, model: Model) -> Floats:
    """The chance that the paraphrase can stand in the phrase's place. It is defined for every pair."""
    is_ruled_out = differ_in_number(features.pairs, features.knowledge)
    if features.pairs.evidence.scoring.models["swap"] == MULTILINGUAL:
        is_ruled_out |= _share_nothing(features)
    return np.where(is_ruled_out, 0, expit(model.forest.sums(features)))


def _share_nothing(features: Features) -> Bools:
    """No translation, not even between their lemmas, and no spelling. The trees have seen too few such pairs."""
    return (features["pivots.shared"] == 0) & (features["links.shared"] == 0) & (features["characters.respelled"] == 0)


def learned(features: Features, model: Model) -> Floats:
    """The predicted human rating, from 1 to 5. It is defined for every pair."""
    if not model.heads:
        return model.forest.sums(features).clip(1, 5)
    evidence, (phrases, paraphrases) = features.pairs.evidence, features.pairs.texts()
    views = encoded_views(phrases.to_pylist(), paraphrases.to_pylist(), evidence.sources, evidence.threads)
    of_views = view_features(views, model.heads)
    columns = {name: of_views[name] if name in of_views else features[name] for name in model.forest.names}
    return model.forest.sums(columns).clip(1, 5)


def rank(features: Features, name: str) -> Floats:
    """By one of `RANKERS`, with the model that the settings name."""
    sources, scoring = features.pairs.evidence.sources, features.pairs.evidence.scoring
    kind = scoring.models[name]
    model = load_model(sources.multilingual if kind == MULTILINGUAL else sources.models, f"{name}-{kind}")
    return {"swap": swap, "learned": learned}[name](features, model)


def score_and_rank(pairs: Pairs, methods: Sequence[str], features: Features | None = None) -> dict[str, Floats]:
    """`score`, and the rankers among the methods too. `features` are the pairs', if the caller has them."""
    ours = [name for name in methods if name in RANKERS and name not in pairs.evidence.scoring.scorers]
    scores = score(pairs, [name for name in methods if name not in ours])
    for name in ours:
        features = features or Features(pairs)
        scores[name] = rank(features, name)
    return {name: scores[name] for name in methods}
