"""From a normalised form to text: its spaces and its capitals."""

import regex

from parapivot.core.languages import base_language
from parapivot.language.facts import language_facts
from parapivot.language.vocabulary import is_common_word
from parapivot.profile.words import Words
from parapivot.substitute.clitics import replaced
from parapivot.substitute.places import Place
from parapivot.substitute.spans import Edit, Fit, Span

#: The spaces that the tokeniser puts beside a clitic: do n't, l' union, dit -il.
_CLITIC_SPACE = regex.compile(r" (?=n't\b|['-]\p{L})|(?<=\p{L}') ")
_DOTTED_CAPITAL_I = ("tr", "az")


class Writer:
    def __init__(self, words: Words, tokenized: bool) -> None:
        self._words, self._language, self._tokenized = words, base_language(words.language), tokenized

    def edits(self, form: str, place: Place, as_given: str | None = None) -> list[Edit]:
        """Those that write a form into its sentence."""
        span, fit = place.span, place.fits.get(form, Fit(form, ()))
        is_name = not (span.phrase.islower() or span.starts_sentence or place.choice.is_given or form in place.fits)
        text = self.spelled(fit.text, is_name) if as_given is None or fit.text != form else as_given
        if "’" in span.left + span.right and form in place.fits:
            text = text.replace("'", "’")
        return [*replaced(span, self.capitalised(text, span), self._language), *fit.edits]

    def spelled(self, form: str, as_name: bool = False) -> str:
        """As inside a sentence."""
        text = " ".join(map(self._words.spelling if as_name else self._spelling, form.split(" ")))
        return _CLITIC_SPACE.sub("", text) if " " in text and not self._tokenized else text

    def capitalised(self, text: str, span: Span) -> str:
        """With the capitals that the span's phrase has for the sake of its place, and not of its own."""
        phrase = span.phrase
        if phrase == phrase.lower():
            return text
        usual = self.spelled(phrase.lower())
        if phrase.isupper() and len(phrase) > 1 and (span.is_among_capitals or self._is_plain_word(usual)):
            return self._upper(text)
        if phrase[0].isupper() and span.starts_sentence:
            return self._upper(text[:1]) + text[1:]
        if phrase.istitle() and usual[0].islower() and not language_facts(self._language).capitalises_nouns:
            return " ".join(self._upper(word[:1]) + word[1:] for word in text.split(" "))
        return text

    def _is_plain_word(self, spelling: str) -> bool:
        """An unknown one in capitals is more likely an acronym."""
        return not spelling.isupper() and spelling.lower().partition(" ")[0] in self._words.ids

    def _spelling(self, word: str) -> str:
        """Europarl mostly writes Council, but the word is no name."""
        spelling = self._words.spelling(word)
        return word if spelling != word and is_common_word(word, self._language) else spelling

    def _upper(self, text: str) -> str:
        return (text.replace("i", "İ") if self._language in _DOTTED_CAPITAL_I else text).upper()
