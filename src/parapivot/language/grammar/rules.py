"""A language's grammar, from its file in this folder."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import regex

from parapivot.core.languages import base_language
from parapivot.language.grammar.tags import NOUN, VERB, Tag

FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
#: By how many a row has: the person, gender and number of each ending.
_SLOTS = {
    1: [("", "", "")],
    4: [("", gender, number) for number in "sp" for gender in "mf"],
    6: [(person, "", number) for number in "sp" for person in "123"],
}

#: A word's spellings by the sound that follows it. The usual one has the empty name.
Spellings = dict[str, str]


class Change(NamedTuple):
    """One way to make a form from another. The first that gives an attested word counts."""

    source: str  # that form's slot
    pattern: str
    replacement: str
    genders: str = "mfn"


class Row(NamedTuple):
    """Endings that share one stem. In a file, 0 is no ending, and - leaves the slot to another row."""

    lemmas: str  # `for`: a pattern
    changes: list[Change]  # `from`: how the infinitive becomes the stem. Without any, the lemma's forms show it.
    stems: str  # `stem`: a pattern that it must then match
    is_regular: bool | None  # `regular`: whether it must be the infinitive's, if that matters
    endings: dict[Tag, str]


class Reflexive(NamedTuple):
    infinitive: str  # a pattern
    verb: str  # its replacement, which has no pronoun
    pronouns: str  # for each person in turn, with a comma between spellings
    subjects: str = ""  # those of them that may also be the subject

    def spellings(self, person: str = "3", number: str = "s") -> list[str]:
        return self.pronouns.split()[int(person) - 1 + 3 * (number == "p")].split(",")


class Grammar(NamedTuple):
    """A field for each key of the files. Words are in lower case."""

    infinitives: tuple[str, ...]  # how they end
    verbs: list[Row]
    irregular: dict[str, dict[Tag, str]]  # forms of verbs that no row gives
    nouns: dict[str, list[Change]]  # by slot
    adjectives: dict[str, list[Change]]  # the same; if there are none, they take `feminine` and the nouns' plural
    feminine: list[Change]
    masculine: str  # a pattern for the nouns that are so, whatever a gloss says
    adverb: list[Change]  # from the feminine
    enclitic: str  # a pattern for a pronoun that is written onto a verb
    enclitic_drops: str  # what an infinitive loses before it
    reflexive: Reflexive
    before_noun: dict[str, str]  # adjectives that change before a masculine singular
    before_noun_sound: str  # if they do so only before one of `sounds`
    have: str  # the auxiliary after which a participle agrees with nothing
    auxiliaries: frozenset[str]  # lemmas
    copulas: list[list[str]]  # other verbs that join an adjective to their subject | to their object
    light_verbs: frozenset[str]  # that make a fixed phrase with a bare noun: avoir lieu
    quantifiers: frozenset[str]  # and indefinite pronouns, that `determiners` lacks
    that: frozenset[str]  # starts a clause that is a verb's object
    prepositions: frozenset[str]  # and conjunctions, beyond the function words. No adverb may stand for one.
    degrees: frozenset[str]  # may stand between a noun and its adjective
    links: dict[str, list[str]]  # the prepositions that verbs govern, `to` and `of` first, alone and with an article
    linking: frozenset[str]  # all of those spellings
    particles: frozenset[str]  # that part from their verb in a main clause
    pronouns: dict[str, list[str]]  # by the gender to which they refer
    cases: dict[str, list[str]]  # those that each preposition takes
    determiners: list[dict[Tag, Spellings]]  # a line each: masculine | feminine | any neuter | plurals
    elided: list[Spellings]  # other words that change with the next sound
    sounds: dict[str, regex.Pattern]  # for the start of a word

    def plain_verb(self, lemma: str) -> str | None:
        """Of a reflexive infinitive."""
        found = regex.fullmatch(self.reflexive.infinitive, lemma)
        return found.expand(self.reflexive.verb) if found else None

    def spelled(self, spellings: Spellings, following: str) -> str:
        sounds = (sound for sound in spellings if sound and self.sounds[sound].match(following))
        return spellings[next(sounds, "")]


@cache
def grammar_of(language: str) -> Grammar | None:
    if base_language(language) not in FILES:
        return None
    table = tomllib.loads(FILES[base_language(language)].read_text(encoding="utf-8"))

    def words(key: str) -> frozenset[str]:
        return frozenset(table.get(key, "").split())

    def slots(key: str) -> dict[str, list[Change]]:
        return {slot: [Change(*each) for each in changes] for slot, changes in table.get(key, {}).items()}

    return Grammar(
        infinitives=tuple(table["infinitives"].split()),
        verbs=list(map(_row, table["verbs"])),
        irregular={verb: _endings(forms) for verb, forms in table.get("irregular", {}).items()},
        nouns=slots("nouns"),
        adjectives=slots("adjectives"),
        feminine=[Change("", *each) for each in table["feminine"]],
        masculine=table.get("masculine", ""),
        adverb=[Change("", *each) for each in table.get("adverb", [])],
        enclitic=table.get("enclitic", ""),
        enclitic_drops=table.get("enclitic_drops", ""),
        reflexive=Reflexive(**table["reflexive"]),
        before_noun=table.get("before_noun", {}),
        before_noun_sound=table.get("before_noun_sound", ""),
        auxiliaries=words("auxiliaries"),
        copulas=[own.split() for own in table["copulas"].split(" | ")],
        light_verbs=words("light_verbs"),
        quantifiers=words("quantifiers"),
        have=table["have"],
        that=words("that"),
        prepositions=words("prepositions"),
        degrees=words("degrees"),
        links={own.split()[0]: own.split() for own in table["links"].split(" | ")},
        linking=words("links") - {"|"},
        particles=words("particles"),
        pronouns={gender: own.split() for gender, own in table["pronouns"].items()},
        cases={word: cases.split() for cases, own in table.get("cases", {}).items() for word in own.split()},
        determiners=list(map(_determiner, table["determiners"].splitlines())),
        elided=list(map(_spellings, table.get("elided", "").splitlines())),
        sounds={name: regex.compile(pattern) for name, pattern in table.get("sounds", {}).items()},
    )


def _row(cells: dict[str, Any]) -> Row:
    changes = [Change("", *each) for each in cells.pop("from", [])]
    return Row(cells.pop("for", ""), changes, cells.pop("stem", ""), cells.pop("regular", None), _endings(cells))


def _endings(forms: dict[str, str]) -> dict[Tag, str]:
    return {
        Tag(VERB, form, *slot): ending.replace("0", "")
        for form, endings in forms.items()
        for slot, ending in zip(_SLOTS[len(endings.split())], endings.split(), strict=True)
        if ending != "-"
    }


def _determiner(line: str) -> dict[Tag, Spellings]:
    """A line that starts with a case has three genders, and one plural for all."""
    case, cells = line.split(": ", 1) if regex.match(r"\w+: ", line) else ("", line)
    slots = ["ms", "fs", "ns", "mp fp np"] if case else ["ms", "fs", "mp", "fp"]
    return {
        Tag(NOUN, case, "", *slot): _spellings(cell)
        for own, cell in zip(slots, cells.split(" | "), strict=True)
        for slot in own.split()
        if cell != "-"
    }


def _spellings(cell: str) -> Spellings:
    """As in `le, vowel: l'`."""
    return dict(each.rpartition(": ")[::2] for each in cell.split(", "))
