"""Rules for the words that people were never asked about, and on which the rankers are not to be trusted."""

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.core.morphology import english_readings
from parapivot.core.stop_words import stop_words
from parapivot.lexicon.substitute.places import Place
from parapivot.lexicon.substitute.pool import RELATIONS, Support
from parapivot.lexicon.substitute.usage import Usage
from parapivot.scores.relations.language import language_facts

#: Shares of a word's uses inside a sentence that have a capital.
_SELDOM, _MOSTLY = 0.05, 0.5
_SWAP, _RELATION = Support._fields.index("swap"), Support._fields.index("relation")


class Guards:
    def __init__(self, usage: Usage, language: str) -> None:
        self._facts, self._stop_words = language_facts(language), stop_words(language)
        self._capitalised = dict(zip(usage.words, usage.capitalised.tolist(), strict=True))

    def capped(self, chances: Floats, place: Place) -> Floats:
        """For function words, a score is no higher than the lexicon's own."""
        if self._stop_words.issuperset(place.choice.phrase.split(" ")):
            return np.minimum(chances, np.nan_to_num(place.choice.support[:, _SWAP]))
        return chances

    def allow(self, form: str, place: Place) -> bool:
        """A number keeps its value, and a negation negates. A name gives way only to another name for the same."""
        phrase, facts, words = place.choice.phrase, self._facts, form.split(" ")
        if phrase in facts.values and facts.values.get(form, facts.values[phrase]) != facts.values[phrase]:
            return False
        if phrase in facts.negations and not any(word in facts.negations for word in words):
            return False
        if facts.capitalises_nouns:
            return True
        if self._stands_as_name(place):
            is_same = place.pool.support([form])[0, _RELATION] <= RELATIONS.index("synonym")
            return bool(is_same) and self._capitalised.get(words[-1], 0) > _MOSTLY
        return self.is_name(phrase) or not any(map(self.is_name, words))

    def is_name(self, word: str) -> bool:
        """Of a word in lower case. Europarl mostly writes Council, but English has the plain word too."""
        return self._capitalised.get(word, 0) > _MOSTLY and not (self._facts.code == "en" and english_readings(word))

    def is_never_name(self, word: str) -> bool:
        return self._capitalised.get(word, 1) < _SELDOM

    def _stands_as_name(self, place: Place) -> bool:
        span = place.span
        if not span.phrase.rpartition(" ")[2][:1].isupper():
            return False
        is_explained = span.is_in_title or span.phrase.isupper() or (span.starts_sentence and " " not in span.phrase)
        return self.is_name(place.choice.phrase) or not is_explained
