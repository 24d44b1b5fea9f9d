"""The ranker's features that need only the user's corpora. A name is `group.feature`."""

from dataclasses import replace

import numpy as np

from parapivot.core.arrays import Floats, Ints
from parapivot.scores.learned.strings import string_features
from parapivot.scores.learned.word_spaces import MEASURES, compare_words, translation_vectors
from parapivot.scores.pairs import Pairs
from parapivot.scores.undefined import defined


def corpus_features(pairs: Pairs) -> dict[str, Floats]:
    """NaN where a feature is undefined."""
    evidence, sides = pairs.evidence, (pairs.first, pairs.second)
    groups = {
        "pivots": _pivot_features(pairs, "phrase") | _pivot_features(replace(pairs, table="words"), "word"),
        "counts": _count_features(pairs),
        "contexts": dict(zip(("ppmi", "left", "right"), evidence.cosines("ppmi").between(*sides).T, strict=True)),
        "cbow": dict(zip(MEASURES, compare_words(evidence, evidence.vectors(), *sides), strict=True)),
        "second_hop": dict(zip(MEASURES, compare_words(evidence, translation_vectors(evidence), *sides), strict=True)),
        "strings": string_features(pairs),
    }
    return {f"{group}.{name}": column for group, features in groups.items() for name, column in features.items()}


def _pivot_features(pairs: Pairs, level: str) -> dict[str, Floats]:
    pivoted, log_probabilities = pairs.pivoted, pairs.evidence.log_probabilities()
    forward, backward = np.log(defined(pivoted.forward)), np.log(defined(pivoted.backward))
    smoothed = np.log(defined(pivoted.smoothed_forward * pivoted.smoothed_backward))
    features = {
        "forward": forward,
        "backward": backward,
        "smoothed": smoothed,
        "pmi": smoothed - log_probabilities[pairs.first] - log_probabilities[pairs.second],
        "shared": pivoted.shared_pivots,
        "support": pivoted.support,
        "overlap": pivoted.overlap,
        "top_share": pivoted.top_term / defined(pivoted.forward),
    }
    return {f"{level}_{name}": column for name, column in features.items()}


def _count_features(pairs: Pairs) -> dict[str, Floats]:
    """Counts say how far the other features can be trusted; probabilities, how common a phrase is."""
    evidence = pairs.evidence

    def of(phrases: Ints) -> dict[str, Floats]:
        return {
            "occurrences": evidence.occurrences()[phrases],
            "log_probability": evidence.log_probabilities()[phrases],
            "translations": np.sum([counts.target_totals[phrases] for counts in evidence.counts("phrases")], axis=0),
        }

    first, second = of(pairs.first), of(pairs.second)
    features = {f"lesser_{name}": np.minimum(first[name], second[name]) for name in first}
    features |= {f"greater_{name}": np.maximum(first[name], second[name]) for name in first}
    return features | {"log_ratio": second["log_probability"] - first["log_probability"]}
