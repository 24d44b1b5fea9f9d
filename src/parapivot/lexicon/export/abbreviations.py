"""Acronyms: which words they are, which phrases spell them out, and which are ordinary words too."""

from collections import defaultdict

from parapivot.core.languages import base_language
from parapivot.core.morphology import english_readings, in_dictionary
from parapivot.core.stop_words import stop_words
from parapivot.lexicon.profile.definitions import senses
from parapivot.lexicon.profile.long_forms import LEAST_FIT, fit_of
from parapivot.lexicon.profile.terms import Capitals, Terms

_LEAST_CLIPPED = 3  # letters; fewer may be an ending
_DERIVED = {"VBG", "VBD", "VBN", "RB"}  # app is short for application, not for applying
_PLAIN_SHARE = 0.3  # of a word's uses, where no dictionary can say that it is one
_NEVER_IN_CAPITALS = Capitals("", 0, 0, False)


class Acronyms:
    def __init__(self, terms: Terms, language: str) -> None:
        self._language = base_language(language)
        self._capitals = {row.word: row for row in terms.capitals}
        stated = [definition for definition in terms.definitions if definition.is_stated]
        self._defined_senses: dict[str, set[str]] = defaultdict(set)
        for definition, sense in zip(stated, senses([each.long for each in stated], self._language), strict=True):
            self._defined_senses[definition.short.removesuffix("s")].add(sense)

    def is_acronym(self, phrase: str) -> bool:
        """Whether the text mostly writes it in capitals."""
        uses = self._capitals.get(phrase, _NEVER_IN_CAPITALS)
        return uses.in_capitals > uses.plain

    def is_also_word(self, short: str) -> bool:
        """Engines ignore case, and stem. So a rule for WHO would match `who`, and one for AIDS would match `aid`."""
        if short in stop_words(self._language):
            return True
        _, capitals, plain, has_plain_stem = self._capitals.get(short, _NEVER_IN_CAPITALS)
        if self._language == "en" and english_readings(short) and (len(short) > 2 or not capitals):
            return has_plain_stem or not capitals
        may_be_word = self._language != "en" or len(short) <= 2  # a unit, as mm is beside MM
        return may_be_word and capitals > 0 and plain > _PLAIN_SHARE * (plain + capitals)

    def is_clipped_from(self, short: str, phrase: str) -> bool:
        """Whether it is no word, but letters of the phrase, and the text gives it no other meaning."""
        if not short.isalpha() or short in self._defined_senses or len(phrase) < len(short) + _LEAST_CLIPPED:
            return False
        is_word = english_readings(short) if self._language == "en" else in_dictionary([short], self._language)[0]
        if not self.is_acronym(short) and (is_word or len(short) <= 2):
            return False
        if self._language == "en" and any(tag in _DERIVED for _, tag in english_readings(phrase)):
            return False
        return fit_of(short, phrase.split(" "), self._language) >= LEAST_FIT

    def is_spelled_out_by(self, short: str, phrase: str) -> bool:
        """Whether the phrase is a whole expansion: not the start or end of one in the text, nor one with more words."""
        if fit_of(short, phrase.split(" "), self._language) < LEAST_FIT:
            return False
        (sense,), defined = senses([phrase], self._language), self._defined_senses.get(short.removesuffix("s"), set())
        return sense in defined or not any(sense in other or other in sense for other in defined)
