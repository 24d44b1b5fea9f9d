"""The relation of each pair: the first rule that holds for it."""

import numpy as np
import pyarrow as pa

from parapivot.scores.pairs import Pairs
from parapivot.scores.relations import NAMES
from parapivot.scores.relations.differences import differences
from parapivot.scores.relations.rules import equivalents, pieces, siblings


def relations(pairs: Pairs) -> pa.Array:
    """One of `NAMES` for each pair, whatever other pairs come with it."""
    if not len(pairs):
        return pa.array([], pa.string())
    changes = differences(pairs)
    opposed = changes.opposed.negated | changes.opposed.contrasted | changes.opposed.listed
    rules = [
        *equivalents(pairs, changes),
        ("opposite", opposed ^ changes.first.negated ^ changes.second.negated),
        *siblings(pairs, changes),
        *pieces(pairs, changes),
    ]
    numbers = np.select([holds for _, holds in rules], [NAMES.index(name) for name, _ in rules], NAMES.index("synonym"))
    return pa.array(NAMES).take(numbers)
