"""What might stand in a phrase's place, before its sentence is looked at."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import compress, product, repeat
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
import regex

from parapivot.core.arrays import Floats, Ints
from parapivot.language.facts import language_facts
from parapivot.language.inflection import false_forms, inflected, readings, tag_bits, with_lemmas
from parapivot.language.inflection import forms as forms_of
from parapivot.language.inventory import PARTS, Inventory, ListedSense
from parapivot.substitute.entries import Entry
from parapivot.substitute.tags import TAGS, possible_tags
from parapivot.substitute.thesaurus import KINDS, Link, Thesaurus

#: A `Support` has an entry's relation as its place here.
RELATIONS = (
    *("spelling", "abbreviation", "synonym", "broader", "narrower", "related"),
    *("fragment", "form", "opposite", "alternative"),
)
_OPPOSITE, _NARROWER = KINDS.index("opposite"), KINDS.index("narrower")
_FIRST_UNFIT = RELATIONS.index("fragment")
_COMMON_SENSES = 3
_LEAST_AGREEMENT = 0.01
_WORDS = regex.compile(r"[\p{L}\p{M}][\p{L}\p{M}'. \u200c\u200d-]*(?<![ -]| \.)")
_REMEMBERED = 1 << 17


class Support(NamedTuple):
    """What speaks for a substitute out of context, as numbers or as columns. The last fields are those of a `Link`."""

    swap: Any = math.nan
    lemma_swap: Any = math.nan  # of the two lemmas, where the phrase is an inflected word
    swap_rank: Any = math.nan  # in either list
    relation: Any = math.nan
    asked: Any = 0
    kind: Any = math.nan
    sense: Any = math.nan
    other_sense: Any = math.nan
    given: Any = 0
    given_back: Any = 0


COLUMNS = Support(*range(len(Support._fields)))


class Pool(NamedTuple):
    offered: list[str]
    bits: Ints  # the tags that each of those may have; 0 if that is unknown
    unfit: set[str]  # opposites, alternatives, forms and fragments
    rows: dict[str, int]  # of every form about which anything is known
    table: Floats  # a `Support` in each row. The last stands for all other forms.

    def support(self, forms: Sequence[str]) -> Floats:
        return self.table[[self.rows.get(form, -1) for form in forms]]

    def of_its_part(self, tags: Floats) -> list[str]:
        """The offered forms, without those that cannot be of the phrase's part of speech and inflection here."""
        return list(compress(self.offered, (self.bits == 0) | (possible_tags(self.bits) @ tags >= _LEAST_AGREEMENT)))


def lemmas_of(phrase: str, language: str) -> list[str]:
    """Those that differ from it."""
    return with_lemmas(phrase, language)[1:]


def gather(
    phrase: str,
    entries: Mapping[str, list[Entry]],
    thesaurus: Thesaurus | None,
    language: str,
    by_sense: Mapping[str, int] = MappingProxyType({}),
) -> Pool:
    """`entries` holds those of the phrase and of its lemmas. `by_sense` has further forms, with `tag_bits`."""
    own = entries.get(phrase, [])
    of_lemmas: list[tuple[str | None, Entry]] = []
    linked: list[str | None] = []
    links, asked = [np.empty((0, len(Link._fields)), np.float32)], 0
    for lemma, tag in _readings(phrase, language):
        if lemma != phrase:
            of_lemmas += [(_inflected(entry.paraphrase, tag, language), entry) for entry in entries.get(lemma, [])]
        if thesaurus:
            substitutes, fields = thesaurus.links(f"{lemma}.{tag[0]}")
            linked += map(_inflected, substitutes, repeat(tag), repeat(language))
            links.append(fields)
            asked = max(asked, thesaurus.asked(f"{lemma}.{tag[0]}"))
    listed = [(entry.paraphrase, entry) for entry in own]
    forms = list(filter(None, dict.fromkeys([*(form for form, _ in listed + of_lemmas), *linked, *by_sense])))
    rows = dict(zip(forms, range(len(forms)), strict=True))

    # What is written last stays, so each list goes in backwards. A form that cannot be inflected lands in a spare row.
    table = np.tile(np.array(Support(asked=asked), np.float32), (len(forms) + 2, 1))
    table[[rows.get(form or "", -1) for form in reversed(linked)], COLUMNS.kind :] = np.concatenate(links)[::-1]
    for pairs, column in ((of_lemmas, COLUMNS.lemma_swap), (listed, COLUMNS.swap)):
        cells = [(rows.get(form or "", -1), e.swap, e.rank, RELATIONS.index(e.relation)) for form, e in reversed(pairs)]
        values = np.array(cells, np.float32).reshape(-1, 4)
        table[values[:, :1].astype(int), [column, COLUMNS.swap_rank, COLUMNS.relation]] = values[:, 1:]

    known = Support(*table[: len(forms)].T)
    unfit = _own_forms(phrase, language) | false_forms(language)
    unfit.update(compress(forms, (known.kind == _OPPOSITE) | (known.relation >= _FIRST_UNFIT)))
    is_close = (known.given + known.given_back > 0) | ((known.kind < _NARROWER) & (known.sense < _COMMON_SENSES))
    likely = dict.fromkeys([*compress(forms, is_close | (known.swap_rank >= 0)), *by_sense])
    offered = [form for form in likely if form not in unfit and _is_wordy(form)]
    bits = np.array([tag_bits(form, language) | by_sense.get(form, 0) for form in offered], int)
    return Pool(offered, bits, unfit, rows, table[:-1])


def sense_forms(phrase: str, inventory: Inventory) -> dict[str, int]:
    """The substitutes of all its senses, in its inflection, each with a bit for every tag that it is offered in."""
    found: dict[str, int] = {}
    for sense, tags in inventory.of(phrase):
        for substitute, tag in product(sense.substitutes, tags):
            if form := in_form(substitute, sense, phrase, tag):
                found[form] = found.get(form, 0) | 1 << TAGS.index(tag)
    return found


def in_form(substitute: str, sense: ListedSense, phrase: str, tag: str) -> str | None:
    """One of a sense's substitutes, as the phrase is inflected."""
    is_inflected = tag not in PARTS.values() and (sense.lemma, tag) in readings(phrase, "en")
    return _inflected(substitute, tag, "en") if is_inflected else substitute


def inflections(candidate: str, phrase: str, language: str) -> list[str]:
    """A dictionary form in each inflection that the phrase may be in; as it is, if it has none of them."""
    forms = (_inflected(candidate, tag, language) for _, tag in _readings(phrase, language))
    return list(dict.fromkeys(filter(None, forms))) or [candidate]


def _own_forms(phrase: str, language: str) -> set[str]:
    own = (form for lemma, _ in readings(phrase, language) for form in forms_of(lemma, language).values())
    return {phrase, *own, *(phrase + ending for ending in language_facts(language).adverb_endings)}


@lru_cache(_REMEMBERED)
def _is_wordy(form: str) -> bool:
    return _WORDS.fullmatch(form) is not None


@lru_cache(_REMEMBERED)
def _readings(phrase: str, language: str) -> list[tuple[str, str]]:
    """A participle may also be an adjective. What a table of inflections lacks may be any lemma."""
    found: list[tuple[str, str]] = [*readings(phrase, language)]
    if any(tag in ("VBN", "VBG") for _, tag in found) and (phrase, "JJ") not in found:
        found.append((phrase, "JJ"))
    return found or [(phrase, tag) for tag in ("NN", "JJ", "RB") if language_facts(language).inflection_table]


@lru_cache(_REMEMBERED)
def _inflected(lemma: str, tag: str, language: str) -> str | None:
    """The table of inflections lacks many participles that serve as adjectives, and rare words."""
    form = inflected(lemma, tag, language)
    if form or tag not in ("NN", "JJ", "RB"):
        return form
    tags = {reading.tag for reading in readings(lemma.rpartition(" ")[2], language)}
    is_modifier = tag != "NN" and (" " in lemma or (tag == "JJ" and "VB" not in tags))
    return lemma if is_modifier or not tags else None
