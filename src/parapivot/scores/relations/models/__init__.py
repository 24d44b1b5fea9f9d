"""The trees that judge what no rule settles."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from scipy.special import expit, softmax

from parapivot.core.arrays import Floats
from parapivot.scores.learned.trees import Forest, Model
from parapivot.scores.relations.features import Features

#: The classes of Pavlick et al. (2015), with entailment named by what the paraphrase is.
CLASSES = ("equivalent", "broader", "narrower", "exclusive", "other", "independent")
#: Written out, so that the workflow's keys cover these files.
_WORD_FILES = ("opposite.json", "akin.json")
_CLASS_FILES = ("equivalent.json", "broader.json", "narrower.json", "exclusive.json", "other.json", "independent.json")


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
    return [folder / name for name in (*_WORD_FILES, *_CLASS_FILES)]


@cache
def shipped_model() -> RelationModel:
    return RelationModel.load(Path(__file__).parent)
