"""Our two rankers of pairs. No stage of the papers imports this, so editing a ranker reruns none of them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit

from parapivot.core.arrays import Bools, Floats
from parapivot.scores.features.named import Features
from parapivot.scores.features.pretrained import encoded_views, view_features
from parapivot.scores.models import MULTILINGUAL, RANKERS
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score
from parapivot.scores.swap.number import differ_in_number
from parapivot.scores.trees import Model, load_model

_TOLD_APART = 0.75  # how often raters accepted such pairs, beside how often the trees expected it


def swap(features: Features, model: Model) -> Floats:
    """The chance that the paraphrase can stand in the phrase's place. It is defined for every pair."""
    chances = np.where(differ_in_number(features.pairs, features.knowledge), 0, expit(model.forest.sums(features)))
    is_multilingual = features.pairs.evidence.scoring.models["swap"] == MULTILINGUAL
    return discounted(chances, features) if is_multilingual else chances


def discounted(chances: Floats, features: Features | pd.DataFrame) -> Floats:
    """Outside English, for two kinds of pair of which the trees have seen too few."""
    return np.select([_share_nothing(features), _are_told_apart(features)], [0, _TOLD_APART * chances], chances)


def _are_told_apart(features: Features | pd.DataFrame) -> Bools:
    """Wiktionary gives both one English word, but in different senses: aceite and petróleo."""
    have_senses = (features["hops.sense.first_total"] > 0) & (features["hops.sense.second_total"] > 0)
    return np.asarray(have_senses & (features["hops.listed.shared"] == 1) & (features["hops.sense.shared"] == 0))


def _share_nothing(features: Features | pd.DataFrame) -> Bools:
    """No translation, not even between their lemmas, and no spelling."""
    return np.all([features[name] == 0 for name in ("pivots.shared", "links.shared", "characters.respelled")], axis=0)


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
