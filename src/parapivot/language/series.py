"""Series such as the units, the months or the colours. Their members are alternatives, and never synonyms."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from parapivot.language.facts import language_facts, locale_of, word_values

UNIT = "unit"  # currencies too
_COUNTS = (1, 2, 5)  # which bring out a unit's singular and its plurals


class Member(NamedTuple):
    series: str
    name: str


@cache
def members(code: str) -> dict[str, frozenset[Member]]:
    """What each word may stand for: `second` is a number, and a unit."""
    found = defaultdict(set)
    for word, value in word_values(code).items():
        found[word].add(Member(value.rpartition(" ")[0] or "number", value))
    for series, words in [*_units(code), *language_facts(code).series]:
        for word in words:
            found[word].add(Member(series, words[0]))
    return {word: frozenset(own) for word, own in found.items()}


def members_in(phrase: str, code: str) -> set[Member]:
    known = members(code)
    return {member for word in phrase.replace("-", " ").split(" ") for member in known.get(word, ())}


def are_alternatives(phrase: str, other: str, code: str) -> bool:
    """Whether one member gives way to another. Where both a number and a unit change, it may be a conversion."""
    first, second = members_in(phrase, code), members_in(other, code)
    lost, gained = ({member.series for member in own} for own in (first - second, second - first))
    is_quantity = " " in phrase + other and {"number", UNIT} <= lost | gained
    return bool(lost & gained) and not is_quantity


def units_in(phrase: str, code: str) -> set[Member]:
    return {member for member in members_in(phrase, code) if member.series == UNIT}


def _units(code: str) -> Iterator[tuple[str, list[str]]]:
    """As CLDR spells them in the language, with their symbols."""
    from babel.units import format_unit

    locale = locale_of(code)
    counts = () if locale.language == "root" else _COUNTS  # which has only symbols, such as `in`
    for unit, symbols in language_facts(code).units.items():
        names = (format_unit(count, unit, locale=locale).lower().split() for count in counts)
        if words := [name[1] for name in names if len(name) == 2] + symbols:
            yield UNIT, words
