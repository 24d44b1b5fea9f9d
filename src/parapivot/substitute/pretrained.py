"""The second ranker, which adds a language model's proposals and its opinion to the first one's."""

from collections.abc import Container

import numpy as np

from parapivot.language.facts import function_words
from parapivot.language.inflection import readings
from parapivot.language.morphology import stems
from parapivot.scores.trees import Forest
from parapivot.substitute.language_model import LIKENESS, LanguageModel
from parapivot.substitute.places import Place
from parapivot.substitute.ranking import Ranker, Scored

_PROPOSED = 12  # words that the language model adds to a pool
_TRIED = 20  # forms of a pool that it tries in the sentence
_PLACES_A_PASS = 12
#: The first piece of a longer form says little, so such a form counts as moderately expected.
_LONG_FORM_EXPECTATION = -7
_EXPECTATION_WEIGHT = 0.25


class PretrainedRanker:
    """Its places come back with the model's own proposals among their forms."""

    def __init__(self, plain: Ranker, model: LanguageModel, forest: Forest | None, vocabulary: Container[str]) -> None:
        self._plain, self._model, self._forest, self._vocabulary = plain, model, forest, vocabulary

    def score(self, places: list[Place]) -> Scored:
        """Without a forest, as in training, the logits are the plain ranker's."""
        parts = [self._described(places[at : at + _PLACES_A_PASS]) for at in range(0, len(places), _PLACES_A_PASS)]
        places = [place for part in parts for place in part.places]
        described = [part.features for part in parts if part.features]
        if not described:
            return Scored(places, {}, np.empty(0))
        features = {name: np.concatenate([part[name] for part in described]) for name in described[0]}
        return Scored(places, features, self._forest.sums(features) if self._forest else features["plain.logit"])

    def _described(self, places: list[Place]) -> Scored:
        gaps = self._model.read([place.span for place in places])
        places = [self._widened(place, self._model.proposals(gap)) for place, gap in zip(places, gaps, strict=True)]
        scored = self._plain.score(places)
        if not scored.features:
            return scored
        expected = [self._model.expectations(gap, place.choice.forms) for place, gap in zip(places, gaps, strict=True)]
        features = scored.features | {name: np.concatenate([each[name] for each in expected]) for name in expected[0]}
        expectation = np.where(features["expected.pieces"] == 1, features["expected.of_others"], _LONG_FORM_EXPECTATION)
        promise = scored.logits + _EXPECTATION_WEIGHT * expectation
        tried = [
            np.argsort(-values, kind="stable")[: None if place.choice.is_given else _TRIED]
            for place, values in zip(places, scored.by_place(promise), strict=True)
        ]
        forms = [[place.choice.forms[row] for row in rows] for place, rows in zip(places, tried, strict=True)]
        likeness = np.full((len(promise), len(LIKENESS)), np.nan, np.float32)
        for own, rows, values in zip(
            scored.by_place(likeness), tried, self._model.likenesses(gaps, forms), strict=True
        ):
            own[rows] = values
        features |= dict(zip(LIKENESS, likeness.T, strict=True)) | {"plain.logit": scored.logits}
        return Scored(places, features, scored.logits)

    def _widened(self, place: Place, proposals: list[str]) -> Place:
        if place.choice.is_given or place.choice.bound_in:
            return place
        forms = place.choice.forms
        words = [word for word in other_words(place.choice.phrase, proposals) if self._is_word(word)][:_PROPOSED]
        return place.with_forms(forms + [word for word in words if word not in forms and word not in place.pool.unfit])

    def _is_word(self, piece: str) -> bool:
        return bool(readings(piece, "en")) or (len(piece) > 3 and piece in self._vocabulary)


def other_words(phrase: str, words: list[str]) -> list[str]:
    """Those of some English words that are no function words, and no forms of the phrase's own words."""
    own = phrase.split(" ")
    roots = {*stems(own, "en"), *(lemma for word in own for lemma, _ in readings(word, "en"))}
    return [
        word
        for word, stem in zip(words, stems(words, "en"), strict=True)
        if word not in function_words("en") and roots.isdisjoint([stem, *(lemma for lemma, _ in readings(word, "en"))])
    ]
