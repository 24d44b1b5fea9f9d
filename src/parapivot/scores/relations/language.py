"""What the rules know of a language before they see a corpus: languages.toml, and CLDR by way of Babel."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import babel

from parapivot.core.languages import base_language

_TABLE = Path(__file__).with_name("languages.toml")


class Language(NamedTuple):
    code: str
    negations: list[str]
    weakeners: list[str]
    negating: list[str]  # affixes have a hyphen on the root's side
    reversing: list[str]
    contrasting: list[tuple[str, str]]
    opposites: list[tuple[list[str], list[str]]]
    values: dict[str, str]  # of numbers, months and weekdays
    conjunctions: tuple[list[str], list[str]]  # the words for `and`, and those for `or`

    @property
    def capitalises_nouns(self) -> bool:
        return self.code in ("de", "lb")


@cache
def language_facts(code: str) -> Language:
    code = base_language(code)
    table = tomllib.loads(_TABLE.read_text(encoding="utf-8"))

    def lines(key: str) -> list[str]:
        return [line for name in ("any", code) for line in table.get(name, {}).get(key, "").splitlines()]

    def words(key: str) -> list[str]:
        return " ".join(lines(key)).split()

    locale = babel.Locale(code if babel.localedata.exists(code) else "root")
    values = _calendar(locale)
    for value, _, names in (line.partition(":") for line in lines("numbers")):
        values |= dict.fromkeys(names.split(), value)
    return Language(
        code,
        words("negations"),
        words("weakeners"),
        words("negating"),
        words("reversing"),
        [(one, other) for one, _, other in (pair.partition("/") for pair in words("contrasting"))],
        [(one.split(), other.split()) for one, _, other in (line.partition("/") for line in lines("opposites"))],
        values,
        (_conjunction(locale, "standard"), _conjunction(locale, "or")),
    )


def _calendar(locale: babel.Locale) -> dict[str, str]:
    return {
        name.lower().rstrip("."): f"{unit} {number}"
        for unit, names in (("month", locale.months), ("day", locale.days))
        for width in ("abbreviated", "wide")
        for context in ("format", "stand-alone")
        for number, name in names[context][width].items()
    }


def _conjunction(locale: babel.Locale, style: str) -> list[str]:
    """From the pattern for the end of a list, such as `{0}, or {1}`."""
    return locale.list_patterns[style]["end"].format("", "").replace(",", " ").split()
