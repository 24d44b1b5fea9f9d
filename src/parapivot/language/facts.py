"""A language's facts: from `any.toml`, from its own file if it has one, and from CLDR by way of Babel."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from parapivot.core.languages import base_language

_FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
_OPTIONAL_ENDING = re.compile(r"(\w+)\((\w+)\)")  # mile(s) is short for both forms


class Language(NamedTuple):
    """A field for each key of the files. Any may be missing. Words are in lower case, as the tokeniser spells them."""

    code: str
    function_words: frozenset[str]  # articles, pronouns, prepositions, auxiliaries and such
    pronouns: list[str]  # the personal ones
    particles: list[str]  # may follow a verb as part of it: set up
    compounding: list[str]  # other function words that may be written solid with a verb: log in
    complements: list[str]  # prepositions that follow the head of a noun phrase: point of view
    adverb_endings: list[str]
    negations: list[str]  # words that negate a phrase
    weakeners: list[str]  # words that nearly do: less in less expensive
    negative_words: list[str]  # others that a rewrite must neither drop nor bring in: unable, except
    modal_words: list[str]  # of obligation, permission and wish, which a rewrite leaves alone too
    negating: list[str]  # affixes that nearly always negate a word, with a hyphen on the root's side
    reversing: list[str]  # affixes that sometimes do: dis- in disagree, but not in dissolve
    contrasting: list[tuple[str, str]]  # affixes that oppose each other on one root: im-/ex-
    opposites: list[tuple[list[str], list[str]]]  # a line for each scale, with a slash between its two ends
    numbers: dict[str, str]  # a line for each value
    series: list[tuple[str, list[str]]]  # a series' name, and the words for one member. The first names the member.
    units: dict[str, list[str]]  # by CLDR's names, with their symbols
    further_numbers: str  # a pattern for the number words that are too many to list
    spellings: list[tuple[str, str]]  # RE2 patterns for one word, with their replacements. They apply in order.
    reflexive: list[tuple[str, str]]  # the same, which make an infinitive reflexive unless it is already
    relatives: list[str]  # languages whose cognates lend their meanings to the words that Wiktionary lacks
    verb_ending: str  # a pattern for what follows a verb's root in the dictionary; its first group stays
    cognate_spellings: list[tuple[str, str]]  # as `spellings`, to make cognates equal. Accents go after the first.
    optional_accents: str  # `all`; or `inner`, where they tell short words and endings apart: sur, sûr
    capitalises_nouns: bool
    inflection_table: bool  # whether inflection.py has one
    usual_forms: list[list[str]]  # a lemma, a tag, the form that its table should put first, and any that is none
    lettered: list[str]  # nouns after which `a` may be a letter: vitamin a
    indefinite_articles: list[str]  # before a consonant's sound, and before a vowel's
    vowel_sound: str  # a pattern for the start of a word that begins with one

    @property
    def has_fixed_words(self) -> bool:
        """Whether it has the negations and the number words, which a rewrite must leave alone."""
        return bool(self.negations and self.further_numbers)

    def is_number(self, word: str) -> bool:
        return word in self.numbers or bool(self.further_numbers and re.fullmatch(self.further_numbers, word))


@cache
def language_facts(code: str) -> Language:
    code = base_language(code)
    tables = [tomllib.loads(_FILES[name].read_text(encoding="utf-8")) for name in ("any", code) if name in _FILES]

    def lines(key: str) -> list[str]:
        text = "\n".join(table[key].strip() for table in tables if key in table)
        return _OPTIONAL_ENDING.sub(r"\1 \1\2", text).splitlines()

    def words(key: str) -> list[str]:
        return " ".join(lines(key)).split()

    return Language(
        code=code,
        function_words=frozenset(words("function_words")),
        pronouns=words("pronouns"),
        particles=words("particles"),
        compounding=words("compounding"),
        complements=words("complements"),
        adverb_endings=words("adverb_endings"),
        negations=words("negations"),
        weakeners=words("weakeners"),
        negative_words=words("negative_words"),
        modal_words=words("modal_words"),
        negating=words("negating"),
        reversing=words("reversing"),
        contrasting=[pair.partition("/")[::2] for pair in words("contrasting")],
        opposites=[(one.split(), other.split()) for one, other in (line.split("/") for line in lines("opposites"))],
        numbers={name: line.partition(":")[0] for line in lines("numbers") for name in line.partition(":")[2].split()},
        series=[
            (name, member.split())
            for name, _, listed in (line.partition(":") for line in lines("series"))
            for member in listed.split(",")
        ],
        units={unit: symbols for unit, *symbols in (each.split("=") for each in words("units"))},
        further_numbers=tables[-1].get("further_numbers", ""),
        spellings=[tuple(rule) for table in tables for rule in table.get("spellings", [])],
        reflexive=[tuple(rule) for rule in tables[-1].get("reflexive", [])],
        relatives=words("relatives"),
        verb_ending=tables[-1].get("verb_ending", "()$"),
        cognate_spellings=[tuple(rule) for table in tables[::-1] for rule in table.get("cognate_spellings", [])],
        optional_accents=tables[-1].get("optional_accents", ""),
        capitalises_nouns=tables[-1].get("capitalises_nouns", False),
        inflection_table=tables[-1].get("inflection_table", False),
        usual_forms=[each.split("/") for each in words("usual_forms")],
        lettered=words("lettered"),
        indefinite_articles=words("indefinite_articles"),
        vowel_sound=tables[-1].get("vowel_sound", ""),
    )


def function_words(code: str) -> frozenset[str]:
    """Empty where we have no list."""
    return language_facts(code).function_words


def languages_with_function_words() -> list[str]:
    return list(filter(function_words, _FILES))


@cache
def word_values(code: str) -> dict[str, str]:
    """What each number word, month and weekday stands for. It is the same for two and twice, or may and May."""
    locale = locale_of(code)
    calendar = {
        name.lower().rstrip("."): f"{unit} {number}"
        for unit, names in (("month", locale.months), ("day", locale.days))
        for width in ("abbreviated", "wide")
        for context in ("format", "stand-alone")
        for number, name in names[context][width].items()
    }
    return calendar | language_facts(code).numbers


@cache
def conjunctions(code: str) -> list[str]:
    """The words for `and` and `or`, from the patterns for the end of a list, such as `{0}, or {1}`."""
    patterns = (locale_of(code).list_patterns[style]["end"] for style in ("standard", "or"))
    return [word for pattern in patterns for word in pattern.format("", "").replace(",", " ").split()]


def language_name(code: str) -> str:
    """In English."""
    return locale_of("en").languages.get(code, code)


def locale_of(code: str) -> Any:
    import babel

    return babel.Locale(base_language(code) if babel.localedata.exists(base_language(code)) else "root")
