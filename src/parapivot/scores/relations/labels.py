"""The relation of each pair: the first rule that holds for it, or else the trees' choice."""

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Floats, Ints
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations import NAMES
from parapivot.scores.relations.differences import Differences, differences
from parapivot.scores.relations.features import Features, main_word_features, pair_features
from parapivot.scores.relations.model import CROWD_LABELS, RelationModel, shipped_model
from parapivot.scores.relations.opposites import contrasts
from parapivot.scores.relations.rules import equivalents, pieces, siblings

#: The crowd's pairs are mostly unrelated and a lexicon's are not, so the chances are weighted before they compete.
_WEIGHTS = {"synonym": 3.0, "broader": 1.0, "narrower": 1.0, "opposite": 1.0, "related": 1.0}


def relations(pairs: Pairs) -> pa.Array:
    """One of `NAMES` for each pair, whatever other pairs come with it."""
    if not len(pairs):
        return pa.array([], pa.string())
    return decide(pairs, differences(pairs), shipped_model())


def decide(pairs: Pairs, changes: Differences, model: RelationModel) -> pa.Array:
    of_words, word_rows = main_word_features(pairs, changes)
    features = {name: column[word_rows] for name, column in of_words.items()} | pair_features(pairs, changes)
    contrast = contrasts(changes, features, model.opposite_chances(of_words)[word_rows])
    rules = [
        *equivalents(pairs, changes),
        ("opposite", contrast.opposite),
        *((name, holds & ~contrast.restated) for name, holds in pieces(pairs, changes)),
        *siblings(pairs, changes, features),
        ("related", contrast.doubtful),
    ]
    numbers = np.select([holds for _, holds in rules], [NAMES.index(name) for name, _ in rules], -1)
    unsettled = np.flatnonzero(numbers < 0)
    numbers[unsettled] = _likeliest(model.label_chances(_chosen(features, unsettled)))
    return pa.array(NAMES).take(numbers)


def _chosen(features: Features, rows: Ints) -> Features:
    return {name: column[rows] for name, column in features.items()}


def _likeliest(label_chances: Floats) -> Ints:
    chances = np.zeros((len(NAMES), label_chances.shape[1]))
    for relation, chance in zip(CROWD_LABELS.values(), label_chances, strict=True):
        chances[NAMES.index(relation)] += _WEIGHTS[relation] * chance
    return chances.argmax(axis=0)
