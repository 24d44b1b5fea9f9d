"""Acronyms: which words they are, what the text says they stand for, and which are ordinary words too."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.languages import base_language, lower_case
from parapivot.core.morphology import english_readings, in_dictionary, lemmas, stems
from parapivot.core.stop_words import stop_words
from parapivot.lexicon.export.long_forms import LongForm, fit_of, long_form_before
from parapivot.lexicon.export.stored_text import StoredText
from parapivot.scores.relations.spelling import spelling_keys

_SHORT = r"^[\pL\pN][\pL\pN.&-]{1,9}$"
_TWO_CAPITALS = r"\p{Lu}.*\p{Lu}"
_LONGEST_FORM = 15  # tokens, for an acronym of ten letters
_LEAST_FIT = 0.45
_INITIALS_FIT = 0.9  # asked where no capitals mark the acronym, or the brackets hold the long form
_LEAST_CLIPPED = 3  # letters; fewer may be an ending
_DERIVED = {"VBG", "VBD", "VBN", "RB"}  # app is short for application, not for applying
_SAME_START = 6  # letters, in two wordings of one sense: antiretroviral therapy and antiretroviral treatment
_RIVAL_WEIGHT = 1.5  # so an acronym needs a sense that clearly prevails
_PLAIN_SHARE = 0.3  # of a word's uses, where no dictionary can say that it is one


class Definition(NamedTuple):
    short: str
    long: str
    confidence: float  # the letters' fit, lowered where the text defines the acronym otherwise too


class Acronyms:
    def __init__(self, text: StoredText) -> None:
        self._text, self._language = text, base_language(text.language)

    def is_acronym(self, phrase: str) -> bool:
        """Whether the text mostly writes it in capitals."""
        return self._in_capitals[phrase] > self._plain[phrase]

    def is_also_word(self, short: str) -> bool:
        """Engines ignore case, and stem. So a rule for WHO would match `who`, and one for AIDS would match `aid`."""
        if short in stop_words(self._language):
            return True
        plain, capitals = self._plain[short], self._in_capitals[short]
        if self._language == "en" and english_readings(short) and (len(short) > 2 or not capitals):
            return self._plain_stems[stems([short], "en")[0]] > 0 or not capitals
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
        return fit_of(short, phrase.split(" "), self._language) >= _LEAST_FIT

    def is_spelled_out_by(self, short: str, phrase: str) -> bool:
        """Whether the phrase is a whole expansion: not the start or end of one in the text, nor one with more words."""
        if fit_of(short, phrase.split(" "), self._language) < _LEAST_FIT:
            return False
        (sense,), senses = self._senses([phrase]), self._defined_senses.get(short.removesuffix("s"), set())
        return sense in senses or not any(sense in other or other in sense for other in senses)

    @cached_property
    def definitions(self) -> list[Definition]:
        """Each `long form (ABBR)` and `ABBR (long form)` in the text, and the singular of those in the plural."""
        found = list(self._defined.items())
        senses = self._senses([form.phrase for (_, form), _ in found])
        by_sense: dict[str, Counter[str]] = defaultdict(Counter)
        for ((short, _), count), sense in zip(found, senses, strict=True):
            by_sense[short.removesuffix("s")][sense] += count
        definitions = []
        for ((short, form), _), sense in zip(found, senses, strict=True):
            share = _prevalence(sense, by_sense[short.removesuffix("s")])
            definitions.append(Definition(short, form.phrase, form.fit * share))
        return definitions + self._singulars(definitions)

    @cached_property
    def _defined(self) -> Counter[tuple[str, LongForm]]:
        return Counter([*self._long_forms_first(), *self._short_forms_first()])

    @cached_property
    def _defined_senses(self) -> dict[str, set[str]]:
        senses = defaultdict(set)
        for (short, _), sense in zip(
            self._defined, self._senses([form.phrase for _, form in self._defined]), strict=True
        ):
            senses[short.removesuffix("s")].add(sense)
        return senses

    def _long_forms_first(self) -> Iterator[tuple[str, LongForm]]:
        text, tokens = self._text, self._text.cased.tokens
        is_short = text.matching(_SHORT) & text.matching(r"\pL")
        opening, closing = text.matching(r"^[(\[]$"), text.matching(r"^[)\];,]$")
        brackets = np.flatnonzero(opening[tokens[:-2]])
        brackets = brackets[is_short[tokens[brackets + 1]] & closing[tokens[brackets + 2]]]
        shorts = text.cased.vocabulary.take(tokens[brackets + 1]).to_pylist()
        befores = text.around(brackets, _LONGEST_FORM, 0, text.lowered).lists().to_pylist()
        for written, before in zip(shorts, befores, strict=True):
            short = lower_case(written, text.lowered.language)
            if len(short) <= 2 and written == short:  # a code or a unit, as in Indonesian (id)
                continue
            form = long_form_before(short, before, self._language)
            if form.fit >= (_LEAST_FIT if written[1:] != short[1:] or len(short) <= 3 else _INITIALS_FIT):
                yield short, form

    def _short_forms_first(self) -> Iterator[tuple[str, LongForm]]:
        text, tokens = self._text, self._text.cased.tokens
        shorts = np.flatnonzero((text.matching(_SHORT) & text.matching(_TWO_CAPITALS))[tokens[:-1]])
        shorts = shorts[text.matching(r"^\($")[tokens[shorts + 1]]]
        for short, *after in text.around(shorts, 0, _LONGEST_FORM, text.lowered).lists().to_pylist():
            inside = after[1 : after.index(")")] if ")" in after else []
            if inside and (fit := fit_of(short, inside, self._language)) >= _INITIALS_FIT**3:
                yield short, LongForm(" ".join(inside), fit)

    def _singulars(self, definitions: list[Definition]) -> list[Definition]:
        """`intensive care units (ICUs)` also defines ICU, if the text has both singulars."""
        plurals = [definition for definition in definitions if definition.long.endswith("s")]
        heads = lemmas([plural.long.rpartition(" ")[2] for plural in plurals], self._language)
        singulars = []
        for (short, long, confidence), head in zip(plurals, heads, strict=True):
            *words, last = long.split(" ")
            if head != last:
                singular = short if head.startswith("s") and not short.endswith("ss") else short.removesuffix("s")
                singulars.append(Definition(singular, " ".join([*words, head]), confidence))
        counts = self._text.uses([side for short, long, _ in singulars for side in (short, long)]).counts
        return [singular for singular, both in zip(singulars, counts.reshape(-1, 2), strict=True) if both.all()]

    def _senses(self, phrases: list[str]) -> list[str]:
        """Equal for long forms that differ in spelling, inflection or function words."""
        content = (
            [word for word in phrase.replace("-", " ").split() if word not in stop_words(self._language)]
            for phrase in phrases
        )
        words = [list(filter(str.isalnum, phrase)) for phrase in content]
        respelled = spelling_keys(pa.array([word for phrase in words for word in phrase], pa.string()), self._language)
        roots = iter(stems(respelled.to_pylist(), self._language))
        return ["".join(next(roots) for _ in phrase) for phrase in words]

    @cached_property
    def _in_capitals(self) -> Counter[str]:
        return self._counts(self._text.matching(_SHORT) & self._text.matching(_TWO_CAPITALS))

    @cached_property
    def _plain(self) -> Counter[str]:
        return self._counts(~self._text.matching(_TWO_CAPITALS))

    @cached_property
    def _plain_stems(self) -> Counter[str]:
        return Counter(stems(list(self._plain), self._language))

    def _counts(self, spellings: np.ndarray) -> Counter[str]:
        """How often each word is written in one of these ways."""
        lowered = self._text.lowered
        counts = np.bincount(lowered.tokens[spellings[self._text.cased.tokens]], minlength=len(lowered.vocabulary))
        words = np.flatnonzero(counts)
        return Counter(dict(zip(lowered.vocabulary.take(words).to_pylist(), counts[words].tolist(), strict=True)))


def _prevalence(sense: str, definitions: Counter[str]) -> float:
    """1 for an acronym's only sense. A rule for a rare or contested sense would find documents about the others."""
    agreeing = sum(count for other, count in definitions.items() if other[:_SAME_START] == sense[:_SAME_START])
    uncontested = agreeing / (agreeing + _RIVAL_WEIGHT * (definitions.total() - agreeing))
    return uncontested * definitions[sense] / max(definitions.values())
