"""Rules for the words that people were never asked about, and on which the rankers are not to be trusted."""

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.language.facts import language_facts, word_values
from parapivot.language.series import are_alternatives, members_in, units_in
from parapivot.language.vocabulary import is_common_word
from parapivot.profile.words import Words
from parapivot.substitute.clitics import needs_a_guess
from parapivot.substitute.places import Place
from parapivot.substitute.pool import COLUMNS, RELATIONS

#: Shares of a word's uses inside a sentence that have a capital.
_SELDOM, _MOSTLY = 0.05, 0.5


class Guards:
    def __init__(self, words: Words) -> None:
        self._facts, self.function_words = language_facts(words.language), words.function_words
        self._capitalised = dict(zip(words.ids, words.capitalised.tolist(), strict=True))

    def adjusted(self, chances: Floats, place: Place) -> Floats:
        """A function word's substitute scores no higher than its `swap`."""
        words, support = place.choice.phrase.split(" "), place.choice.support
        if self.function_words.issuperset(words):
            return np.minimum(chances, np.nan_to_num(support[:, COLUMNS.swap]))
        return chances

    def allow(self, form: str, place: Place) -> bool:
        """No number, function word or member of a series gives way to another. A negation negates, a quantity keeps
        its unit, and a name names the same thing."""
        phrase, facts, words = place.choice.phrase, self._facts, form.split(" ")
        if any(phrase in kind and form in kind for kind in (word_values(facts.code), self.function_words)):
            return False
        if members_in(phrase, facts.code) and are_alternatives(phrase, form, facts.code):
            return False
        if phrase in facts.negations and not any(word in facts.negations for word in words):
            return False
        if self._is_counted_unit(place) and units_in(phrase, facts.code).isdisjoint(units_in(form, facts.code)):
            return False
        if needs_a_guess(place.span, form, facts.code):
            return False
        if facts.capitalises_nouns:
            return True
        if self._stands_as_name(place):
            is_same = place.pool.support([form])[0, COLUMNS.relation] <= RELATIONS.index("synonym")
            return bool(is_same) and self._capitalised.get(words[-1], 0) > _MOSTLY
        return self.is_name(phrase) or not any(map(self.is_name, words))

    def is_name(self, word: str) -> bool:
        """Of a word in lower case. Europarl mostly writes Council, but English has the plain word too."""
        return self._capitalised.get(word, 0) > _MOSTLY and not is_common_word(word, self._facts.code)

    def is_never_name(self, word: str) -> bool:
        return self._capitalised.get(word, 1) < _SELDOM

    def _is_counted_unit(self, place: Place) -> bool:
        previous = next(reversed(place.choice.before), "")
        is_counted = previous[-1:].isdigit() or self._facts.is_number(previous)
        return is_counted and bool(units_in(place.choice.phrase, self._facts.code))

    def _stands_as_name(self, place: Place) -> bool:
        span = place.span
        if not span.phrase.rpartition(" ")[2][:1].isupper():
            return False
        is_explained = span.is_in_title or span.phrase.isupper() or (span.starts_sentence and " " not in span.phrase)
        return self.is_name(place.choice.phrase) or not is_explained
