"""What a text says that its acronyms stand for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from parapivot.core.languages import lower_case
from parapivot.language.acronyms import INITIALS_FIT, LEAST_FIT, LongForm, fit_of, long_form_before
from parapivot.language.facts import function_words
from parapivot.language.morphology import lemmas, stems
from parapivot.language.spelling import respelled_word
from parapivot.profile.running_text import RunningText
from parapivot.profile.words import TWO_CAPITALS

SHORT = r"^[\pL\pN][\pL\pN.&-]{1,9}$"
_LONGEST_FORM = 15  # tokens, for an acronym of ten letters
_SAME_START = 6  # letters, in two wordings of one sense: antiretroviral therapy and antiretroviral treatment
_RIVAL_WEIGHT = 1.5  # so an acronym needs a sense that clearly prevails

Stated = Counter[tuple[str, LongForm]]


class Definition(NamedTuple):
    short: str
    long: str
    confidence: float  # the letters' fit, lowered where the text defines the acronym otherwise too
    is_stated: bool = True  # or else it is the singular of one that is


def stated_in(text: RunningText) -> Stated:
    """Each `long form (ABBR)` and `ABBR (long form)`."""
    return Counter([*_long_forms_first(text), *_short_forms_first(text)])


def weighed(stated: Stated, language: str) -> list[Definition]:
    found = sorted(stated.items())
    own_senses = [sense_of(form.phrase, language) for (_, form), _ in found]
    by_sense: dict[str, Counter[str]] = defaultdict(Counter)
    for ((short, _), count), sense in zip(found, own_senses, strict=True):
        by_sense[short.removesuffix("s")][sense] += count
    return [
        Definition(short, form.phrase, form.fit * _prevalence(sense, by_sense[short.removesuffix("s")]))
        for ((short, form), _), sense in zip(found, own_senses, strict=True)
    ]


def singulars(definitions: list[Definition], language: str) -> list[Definition]:
    """`intensive care units (ICUs)` also defines ICU, if the text has both singulars."""
    plurals = [definition for definition in definitions if definition.long.endswith("s")]
    heads = lemmas([plural.long.rpartition(" ")[2] for plural in plurals], language) if plurals else []
    found = []
    for (short, long, confidence, _), head in zip(plurals, heads, strict=True):
        *words, last = long.split(" ")
        if head != last:
            singular = short if head.startswith("s") and not short.endswith("ss") else short.removesuffix("s")
            found.append(Definition(singular, " ".join([*words, head]), confidence, is_stated=False))
    return found


def sense_of(phrase: str, language: str) -> str:
    """Equal for long forms that differ in spelling, inflection or function words."""
    words = [
        word for word in phrase.replace("-", " ").split() if word.isalnum() and word not in function_words(language)
    ]
    return "".join(stems([respelled_word(word, language) for word in words], language))


def _long_forms_first(text: RunningText) -> Iterator[tuple[str, LongForm]]:
    tokens, is_short = text.cased.tokens, text.matching(SHORT) & text.matching(r"\pL")
    opening, closing = text.matching(r"^[(\[]$"), text.matching(r"^[)\];,]$")
    brackets = np.flatnonzero(opening[tokens[:-2]])
    brackets = brackets[is_short[tokens[brackets + 1]] & closing[tokens[brackets + 2]]]
    brackets = brackets[text.sentence_numbers(brackets) == text.sentence_numbers(brackets + 2)]
    shorts = text.cased.vocabulary.take(tokens[brackets + 1]).to_pylist()
    befores = text.around(brackets, _LONGEST_FORM, 0, text.lowered).lists().to_pylist()
    for written, before in zip(shorts, befores, strict=True):
        short = lower_case(written, text.lowered.language)
        if len(short) <= 2 and written == short:  # a code or a unit, as in Indonesian (id)
            continue
        form = long_form_before(short, before, text.language)
        if form.fit >= (LEAST_FIT if written[1:] != short[1:] or len(short) <= 3 else INITIALS_FIT):
            yield short, form


def _short_forms_first(text: RunningText) -> Iterator[tuple[str, LongForm]]:
    tokens = text.cased.tokens
    shorts = np.flatnonzero((text.matching(SHORT) & text.matching(TWO_CAPITALS))[tokens[:-1]])
    shorts = shorts[text.matching(r"^\($")[tokens[shorts + 1]]]
    for short, *after in text.around(shorts, 0, _LONGEST_FORM, text.lowered).lists().to_pylist():
        inside = after[1 : after.index(")")] if ")" in after else []
        if inside and (fit := fit_of(short, inside, text.language)) >= INITIALS_FIT**3:
            yield short, LongForm(" ".join(inside), fit)


def _prevalence(sense: str, definitions: Counter[str]) -> float:
    """1 for an acronym's only sense. A rule for a rare or contested sense would find documents about the others."""
    agreeing = sum(count for other, count in definitions.items() if other[:_SAME_START] == sense[:_SAME_START])
    uncontested = agreeing / (agreeing + _RIVAL_WEIGHT * (definitions.total() - agreeing))
    return uncontested * definitions[sense] / max(definitions.values())
