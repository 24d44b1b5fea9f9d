"""Scoring the forms of each place: in English by boosted trees, and elsewhere by a few weights."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.substitute.features import Describer
from parapivot.substitute.places import Place
from parapivot.substitute.suitability import Features

WEIGHTS = "weights.json"
_GAINS = ("size.frequency_gain", "size.words_gain", "bigrams.attraction_gain", "syntax.context_gain")
_LEAST_ODDS = 0.01


class Scored(NamedTuple):
    """Some places, and a row for each of their forms, end to end."""

    places: list[Place]
    features: Features
    logits: Floats

    def by_place(self, values: Floats) -> list[Floats]:
        return np.split(values, np.cumsum([len(place.choice.forms) for place in self.places], dtype=int))[:-1]

    @property
    def chances(self) -> list[Floats]:
        return self.by_place(1 / (1 + np.exp(-self.logits)))


class Ranker(Protocol):
    def score(self, places: list[Place]) -> Scored: ...


class PlainRanker:
    def __init__(self, describer: Describer, logits: Callable[[Features], Floats]) -> None:
        self._describer, self._logits = describer, logits

    def score(self, places: list[Place]) -> Scored:
        if not any(place.choice.forms for place in places):
            return Scored(places, {}, np.empty(0))
        features = self._describer.features([place.choice for place in places])
        logits = self._logits(features)
        return Scored(places, features, _by_sense(logits, features) if "senses.listed_gain" in features else logits)


def _by_sense(logits: Floats, features: Features) -> Floats:
    """A form's chance falls as far as the sentence makes its senses less likely than they usually are.

    The trees heed that too little, since the words in CoInCo's few documents seldom change their sense.
    """
    logs = np.nan_to_num(features["senses.listed_gain"]).clip(max=0) - np.logaddexp(0, -logits)
    return logs - np.log(-np.expm1(logs))


def linear_clues(features: Features) -> Features:
    """Trees that learnt from English do worse in other languages than `swap` alone, and these do better."""
    swaps = np.nan_to_num(features["pool.best_swap"]).clip(_LEAST_ODDS, 1 - _LEAST_ODDS)
    gains = {name: np.nan_to_num(features[name]) for name in _GAINS}
    return {"constant": np.ones(len(swaps)), "swap": np.log(swaps / (1 - swaps)), **gains}


def linear_logits(weights: dict[str, float], features: Features) -> Floats:
    return np.sum([weights.get(name, 0) * clue for name, clue in linear_clues(features).items()], axis=0)
