"""The chance that a change leaves its sentence grammatical and of the same meaning, by logistic regression.

The rankers' scores cannot tell: people also give broader and looser words, such as `time` for `week`.
"""

from pathlib import Path

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.core.storage import read_json
from parapivot.language.frequency import frequencies
from parapivot.substitute.pool import RELATIONS
from parapivot.substitute.ranking import Scored
from parapivot.substitute.suitability import Features

FILE = "confidence.json"
_PLAIN = ("size.frequency", "bigrams.attraction_gain", "company.attraction_gain", "syntax.context_gain")
_IN_ENGLISH = ["senses.close", "senses.usually", "senses.fellows", "senses.sureness", "tags.can_agree"]
_IN_ENGLISH += ["syntax.cosine", "bigrams.attraction_of_target"]
_OF_THE_MODEL = ("likeness.layer_8", "likeness.belongs", "likeness.fits_gain")
_COMMONNESS = "commonness"
_USUAL_SHARE, _LEAST_SHARE = 3e-5, 1e-8  # of a text: for a language with no word list, and for a word not on it


def clues(scored: Scored) -> Features:
    """The language model's are undefined for a form that it did not try."""
    features = scored.features
    found = {name: features[name] for name in (*_PLAIN, *_OF_THE_MODEL) if name in features}
    if "senses.close" in features:
        found |= {name: np.nan_to_num(features[name]) for name in _IN_ENGLISH}
        found["no_senses"] = np.isnan(features["senses.close"])
        found["close_both_ways"] = np.minimum(found["senses.close"], features["senses.back"])
    return found | {
        "constant": np.ones(len(scored.logits)),
        "logit": scored.logits,
        "swap": np.nan_to_num(features["pool.best_swap"]),
        "is_loose": features["pool.relation"] > RELATIONS.index("synonym"),
        "worst_loss": np.minimum(
            features["bigrams.left_attraction_gain"], features["bigrams.right_attraction_gain"]
        ).clip(max=0),
    }


def commonness(scored: Scored, language: str) -> Features:
    """A common word has more senses, and its best substitute may be for another. English has WordNet to tell."""
    shares = frequencies([place.choice.phrase for place in scored.places for _ in place.choice.forms], language)
    return {_COMMONNESS: np.log10(np.nan_to_num(shares, nan=_USUAL_SHARE) + _LEAST_SHARE)}


class Confidence:
    def __init__(self, models: Path, language: str) -> None:
        self._language = language
        self._weights: dict[str, dict[str, float]] = read_json(models / FILE)

    def of(self, scored: Scored, ranker: str) -> list[Floats]:
        """For the forms of each place, as the `plain` or the `pretrained` ranker scored them."""
        if not scored.features:
            return scored.chances
        found = clues(scored) | (commonness(scored, self._language) if _COMMONNESS in self._weights[ranker] else {})
        logits = np.sum([weight * found[name] for name, weight in self._weights[ranker].items()], axis=0)
        return scored.by_place(np.nan_to_num(1 / (1 + np.exp(-logits))))
