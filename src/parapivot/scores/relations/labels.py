"""The relation of each pair: the first rule that holds for it, or else the trees' choice."""

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Bools, Floats, Ints
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations import NAMES
from parapivot.scores.relations.differences import Differences, differences
from parapivot.scores.relations.features import Features, interchangeable, main_word_features, pair_features
from parapivot.scores.relations.models import RelationModel, shipped_model
from parapivot.scores.relations.opposites import contrasts
from parapivot.scores.relations.rules import equivalents, pieces, siblings

#: The crowd's pairs are mostly unrelated and a lexicon's are not, so a synonym need not be their likeliest class.
_SYNONYM_CHANCE = 0.15
_ENTAILMENT_CHANCE = 0.4
_TIMES_EQUIVALENT = 4  # how much likelier an entailment must be than a synonym
#: Below this, two words share a translation by an accident of alignment. WordNet lists few pairs, so it is low.
_AKIN_CHANCE = 0.05


def relations(pairs: Pairs) -> pa.Array:
    """One of `NAMES` for each pair, whatever other pairs come with it."""
    if not len(pairs):
        return pa.array([], pa.string())
    return decide(pairs, differences(pairs), shipped_model())


def decide(pairs: Pairs, changes: Differences, model: RelationModel) -> pa.Array:
    of_words, word_rows = main_word_features(pairs, changes)
    features = {name: column[word_rows] for name, column in of_words.items()} | pair_features(pairs, changes)
    akin_chances = model.akin_chances(of_words)[word_rows]
    contrast = contrasts(changes, features, model.opposite_chances(of_words)[word_rows], akin_chances)
    rules = [
        *equivalents(pairs, changes),
        ("opposite", contrast.opposite),
        *((name, holds & ~contrast.restated) for name, holds in pieces(pairs, changes, features)),
        *siblings(pairs, changes, features),
        ("related", contrast.doubtful),
        ("related", _accidental(changes, features, akin_chances) & ~contrast.restated),
    ]
    numbers = np.select([holds for _, holds in rules], [NAMES.index(name) for name, _ in rules], -1)
    unsettled = np.flatnonzero(numbers < 0)
    numbers[unsettled] = _by_class(model.class_chances({name: column[unsettled] for name, column in features.items()}))
    return pa.array(NAMES).take(numbers)


def _accidental(changes: Differences, features: Features, akin_chances: Floats) -> Bools:
    both_change = (changes.first.changed_content > 0) & (changes.second.changed_content > 0)
    return both_change & (akin_chances < _AKIN_CHANCE) & ~interchangeable(features)


def _by_class(chances: Features) -> Ints:
    least = np.maximum(_ENTAILMENT_CHANCE, _TIMES_EQUIVALENT * chances["equivalent"])
    holds = {
        "broader": chances["broader"] > least,
        "narrower": chances["narrower"] > least,
        "synonym": chances["equivalent"] > _SYNONYM_CHANCE,
    }
    return np.select(list(holds.values()), [NAMES.index(name) for name in holds], NAMES.index("related"))
