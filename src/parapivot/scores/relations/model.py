"""The trees that judge what no rule settles, and their file."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, softmax

from parapivot.core.arrays import Floats
from parapivot.scores.learned.trees import Forest

SHIPPED = Path(__file__).with_name("model.json")
#: The labels of Pavlick et al. (2015), each with the relation that it counts as.
CROWD_LABELS = {
    "synonym": "synonym",
    "hyponym": "broader",
    "hypernym": "narrower",
    "antonym": "opposite",
    "alternation": "related",
    "other-related": "related",
    "independent": "related",
}


class RelationModel(NamedTuple):
    opposites: Forest  # over pairs of words
    labels: list[Forest]  # over pairs of phrases, one for each of `CROWD_LABELS`

    def opposite_chances(self, word_features: Any) -> Floats:
        return expit(self.opposites.sums(word_features))

    def label_chances(self, features: Any) -> Floats:
        """One row for each of `CROWD_LABELS`."""
        return softmax([forest.sums(features) for forest in self.labels], axis=0)

    def save(self, path: Path) -> None:
        forests = [
            [forest.names, forest.features.tolist(), _fewest_digits(forest.thresholds), _fewest_digits(forest.leaves)]
            for forest in (self.opposites, *self.labels)
        ]
        path.write_text(json.dumps(forests, separators=(",", ":")) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "RelationModel":
        opposites, *labels = (
            Forest(names, np.array(features, np.uint32), np.array(thresholds, np.float32), np.array(leaves, np.float32))
            for names, features, thresholds, leaves in json.loads(path.read_bytes())
        )
        return cls(opposites, labels)


def _fewest_digits(rows: Floats) -> list[list[float]]:
    return [[float(str(value)) for value in row] for row in rows]


@cache
def shipped_model() -> RelationModel:
    return RelationModel.load(SHIPPED)
