"""The trees that judge what no rule settles."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from scipy.special import expit, softmax

from parapivot.core.arrays import Floats
from parapivot.scores.learned.trees import Forest, Model
from parapivot.scores.relations.features import Features

SHIPPED = Path(__file__).with_name("models")
#: The classes of Pavlick et al. (2015), with entailment named by what the paraphrase is.
CLASSES = ("equivalent", "broader", "narrower", "exclusive", "other", "independent")


class RelationModel(NamedTuple):
    opposite: Forest  # whether WordNet opposes two words
    akin: Forest  # whether it makes them synonyms, or one a kind of the other
    classes: list[Forest]  # what the crowd calls two phrases: one for each of `CLASSES`

    def opposite_chances(self, word_features: Features) -> Floats:
        return expit(self.opposite.sums(word_features))

    def akin_chances(self, word_features: Features) -> Floats:
        return expit(self.akin.sums(word_features))

    def class_chances(self, features: Features) -> Features:
        chances = softmax([forest.sums(features) for forest in self.classes], axis=0)
        return dict(zip(CLASSES, chances, strict=True))

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for path, forest in zip(_files(folder), [self.opposite, self.akin, *self.classes], strict=True):
            Model(forest, {}).save(path)

    @classmethod
    def load(cls, folder: Path) -> "RelationModel":
        opposite, akin, *classes = (Model.load(path).forest for path in _files(folder))
        return cls(opposite, akin, classes)


def _files(folder: Path) -> list[Path]:
    return [folder / f"{name}.json" for name in ("opposite", "akin", *CLASSES)]


@cache
def shipped_model() -> RelationModel:
    return RelationModel.load(SHIPPED)
