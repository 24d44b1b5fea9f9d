"""The acronyms and spellings of the running text. `relation` and `export` both ask here."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.language.acronyms import INITIALS_FIT, LEAST_FIT, fit_of
from parapivot.language.facts import function_words, language_facts
from parapivot.language.inflection import readings
from parapivot.language.morphology import in_dictionary
from parapivot.profile.definitions import SHORT, Definition, sense_of, singulars, stated_in, weighed
from parapivot.profile.running_text import RunningText
from parapivot.profile.spellings import Spellings, single_words, spellings, written_apart
from parapivot.profile.storage import read_table, write_table
from parapivot.profile.words import Words

_ARROW_TYPES = {str: pa.large_string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
_ONLY_INITIALS = 0.92  # a fit without any inner letter, which an ordinary word may match by chance
_LEAST_CLIPPED = 3  # letters; fewer may be an ending
_DERIVED = {"VBG", "VBD", "VBN", "RB"}  # app is short for application, not for applying
_PLAIN_SHARE = 0.3  # of a word's uses, where no dictionary can say that it is one


class Capitals(NamedTuple):
    """Of a word that is ever written as an acronym is."""

    word: str
    in_capitals: int
    plain: int
    has_plain_stem: bool  # as AIDS has in `aid`


_NEVER_IN_CAPITALS = Capitals("", 0, 0, False)
_TABLES: dict[str, Any] = {"capitals": Capitals, "definitions": Definition, "spellings": Spellings}


@dataclass(frozen=True)
class Terms:
    language: str
    capitals: list[Capitals]
    definitions: list[Definition]
    spellings: list[Spellings]

    @property
    def phrases(self) -> set[str]:
        """Those that the text itself pairs."""
        pairs = [each[:2] for each in self.definitions] + [each[:2] for each in self.spellings]
        return {phrase for pair in pairs for phrase in pair}

    def within(self, phrases: Collection[str]) -> "Terms":
        """Without the capitals of other words, such as reference numbers."""
        return replace(self, capitals=[row for row in self.capitals if row.word in phrases])

    def is_acronym(self, phrase: str) -> bool:
        """Whether the text mostly writes it in capitals."""
        uses = self._capitals.get(phrase, _NEVER_IN_CAPITALS)
        return uses.in_capitals > uses.plain

    @cached_property
    def acronyms(self) -> pa.Array:
        return pa.array(filter(self.is_acronym, self._capitals), pa.large_string())

    def is_also_word(self, short: str) -> bool:
        """As WHO is, and AIDS, to a reader who ignores case and endings."""
        if short in function_words(self.language):
            return True
        _, capitals, plain, has_plain_stem = self._capitals.get(short, _NEVER_IN_CAPITALS)
        if readings(short, self.language) and (len(short) > 2 or not capitals):
            return has_plain_stem or not capitals
        may_be_word = len(short) <= 2 or not language_facts(self.language).inflection_table  # as the unit mm is
        return may_be_word and capitals > 0 and plain > _PLAIN_SHARE * (plain + capitals)

    def spells_out(self, short: str, phrase: str) -> bool:
        """Whether the phrase is a whole expansion: by the text's own definition, or else by its initials."""
        defined, is_one_word = self._defined_senses.get(short.removesuffix("s")), not {" ", "-"} & set(phrase)
        if (is_one_word and not defined) or (fit := fit_of(short, phrase.split(" "), self.language)) < LEAST_FIT:
            return False
        if defined and sense_of(phrase, self.language) in defined:
            return True
        if is_one_word or self._overlaps_definition(short, phrase):
            return False
        if self.is_acronym(short):
            return fit >= (INITIALS_FIT if defined else INITIALS_FIT**3)
        return len(short) > 2 and fit >= _ONLY_INITIALS

    def overlaps_expansion(self, short: str, phrase: str) -> bool:
        """Whether a phrase is part of an acronym's expansion, or holds it."""
        content = [word for word in phrase.replace("-", " ").split() if word not in function_words(self.language)]
        initials = "".join(word[0] for word in content if word.isalnum())
        by_initials = len(initials) > 1 and (initials in short or short in initials)
        return by_initials or self._overlaps_definition(short, phrase)

    def is_clipped_from(self, short: str, phrase: str) -> bool:
        """As config and symlink are: no word, but letters of the phrase, and the text gives it no other meaning."""
        if not short.isalpha() or short in self._defined_senses or len(phrase) < len(short) + _LEAST_CLIPPED:
            return False
        has_table = language_facts(self.language).inflection_table
        is_word = readings(short, self.language) if has_table else in_dictionary([short], self.language)[0]
        if not self.is_acronym(short) and (is_word or len(short) <= 2):
            return False
        if " " not in phrase and any(tag in _DERIVED for _, tag in readings(phrase, self.language)):
            return False
        return fit_of(short, phrase.split(" "), self.language) >= LEAST_FIT

    def _overlaps_definition(self, short: str, phrase: str) -> bool:
        defined, sense = self._defined_senses.get(short.removesuffix("s"), ()), sense_of(phrase, self.language)
        return any(sense in other or other in sense for other in defined)

    @cached_property
    def _capitals(self) -> dict[str, Capitals]:
        return {row.word: row for row in self.capitals}

    @cached_property
    def _defined_senses(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for short, long, _, is_stated in self.definitions:
            if is_stated:
                found[short.removesuffix("s")].add(sense_of(long, self.language))
        return dict(found)

    def save(self, folder: Path) -> None:
        for name, kind in _TABLES.items():
            columns = {column: _ARROW_TYPES[own] for column, own in get_type_hints(kind).items()}
            rows, schema = (
                [row._asdict() for row in getattr(self, name)],
                pa.schema(columns, {"language": self.language}),
            )
            write_table(folder / f"{name}.parquet", pa.Table.from_pylist(rows, schema))

    @classmethod
    def load(cls, folder: Path) -> "Terms":
        tables = {name: read_table(folder / f"{name}.parquet") for name in _TABLES}
        rows = {name: [_TABLES[name](**row) for row in table.to_pylist()] for name, table in tables.items()}
        return cls(tables["capitals"].schema.metadata[b"language"].decode(), **rows)


def find_terms(text: RunningText, words: Words) -> Terms:
    language, single = text.language, single_words(text)
    definitions = weighed(stated_in(text), language)
    possible, apart = singulars(definitions, language), written_apart(sorted(single), language)
    asked = [*apart, *(side for each in possible for side in each[:2])]
    counts = dict(zip(asked, text.uses(asked).counts.tolist(), strict=True))
    definitions += [each for each in possible if counts[each.short] and counts[each.long]]
    written = single | {phrase: counts[phrase] for phrase in apart if counts[phrase]}
    return Terms(language, _capitals(words), definitions, spellings(written, language))


def _capitals(words: Words) -> list[Capitals]:
    plain = words.counts - words.in_capitals
    has_plain_stem = np.bincount(words.stems, plain)[words.stems] > 0
    rows = np.flatnonzero(np.array(pc.match_substring_regex(words.texts, SHORT)) & (words.in_capitals > 0))
    columns = (column[rows].tolist() for column in (words.in_capitals, plain, has_plain_stem))
    return sorted(map(Capitals, words.texts.take(rows).to_pylist(), *columns))
