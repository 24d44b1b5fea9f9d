"""The groups of features that read the dictionaries alone. Without one, no phrase is listed."""

import numpy as np

from parapivot.core.languages import base_language
from parapivot.scores.comparison.differences import Differences
from parapivot.scores.features.knowledge import Columns, Knowledge
from parapivot.scores.pairs import Pairs
from parapivot.scores.undefined import defined
from parapivot.translation.dictionary.hops import Hop

_PIVOTED = ["forward", "backward", "forward_share", "cosine", "shared", "overlap", "first_total", "second_total"]
_SENSES = [
    "sense_shared",
    "sense_share",
    "sense_size",
    "reverse_sense_shared",
    "reverse_sense_share",
    "reverse_sense_size",
]


def dictionary(knowledge: Knowledge, pairs: Pairs, _: Differences) -> Columns:
    """Two phrases are alike in one language by chance, and in ten by their meaning."""
    if not pairs.evidence.sources.dictionary:
        return dict.fromkeys([*_PIVOTED, "languages", "referred", *_SENSES, "parts"], np.full(len(pairs), np.nan))
    agreement, pivoted = knowledge.agreement, knowledge.terms.features(pairs.first, pairs.second)
    agreeing = agreement.agreeing(pairs.first, pairs.second)
    is_own = np.array(agreement.languages) == base_language(pairs.evidence.scoring.language)
    features = {name: pivoted[name] for name in _PIVOTED}
    features |= {"languages": np.diff(agreeing.indptr), "referred": agreeing @ is_own.astype(int)}
    for prefix, sides in (("sense", (pairs.first, pairs.second)), ("reverse_sense", (pairs.second, pairs.first))):
        _rows, shared, size = agreement.shared_sense(*sides)
        features |= {f"{prefix}_shared": shared, f"{prefix}_share": shared / size, f"{prefix}_size": size}
    first, second = agreement.parts[pairs.first], agreement.parts[pairs.second]
    parts = np.where(first.any(axis=1) & second.any(axis=1), np.einsum("pk,pk->p", first, second), np.nan)
    return {name: defined(np.nan_to_num(column)) for name, column in features.items()} | {"parts": parts}


def hops(knowledge: Knowledge, pairs: Pairs, _: Differences) -> Columns:
    """Each kind of Wiktionary's pivots apart. Terms that share an English word but no sense of it are seldom alike."""
    features: Columns = {}
    for hop in Hop:
        space = knowledge.hops.get(hop)
        pivoted = space.features(pairs.first, pairs.second) if space else {}
        features |= {f"{hop.name.lower()}.{own}": pivoted.get(own, np.full(len(pairs), np.nan)) for own in _PIVOTED}
    return features
