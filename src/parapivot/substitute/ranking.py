"""Scoring the forms of each place by boosted trees."""

from typing import NamedTuple, Protocol

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.scores.trees import Forest
from parapivot.substitute.features import Describer, Features
from parapivot.substitute.places import Place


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
    def __init__(self, describer: Describer, forest: Forest) -> None:
        self._describer, self._forest = describer, forest

    def score(self, places: list[Place]) -> Scored:
        if not any(place.choice.forms for place in places):
            return Scored(places, {}, np.empty(0))
        features = self._describer.features([place.choice for place in places])
        return Scored(places, features, self._forest.sums(features))
