"""What might stand in a phrase's place, before its sentence is looked at."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from parapivot.core.arrays import Floats
from parapivot.core.morphology import english_forms, english_inflected, english_readings
from parapivot.lexicon.lookup import HIDDEN
from parapivot.lexicon.substitute.entries import Entry
from parapivot.lexicon.substitute.thesaurus import KINDS, Link, Thesaurus

#: A `Support` has an entry's relation as its place here.
RELATIONS = ("spelling", "abbreviation", "synonym", "broader", "narrower", "related", "fragment", "form", "opposite")
_OPPOSITE, _NARROWER = KINDS.index("opposite"), KINDS.index("narrower")
_COMMON_SENSES = 3
_WORDS = regex.compile(r"[\p{L}\p{M}][\p{L}\p{M}'. \u200c\u200d-]*(?<![ -]| \.)")
_REMEMBERED = 1 << 17


class Support(NamedTuple):
    """What speaks for a substitute out of context. The last fields are those of a `Link`."""

    swap: float = math.nan
    lemma_swap: float = math.nan  # of the two lemmas, where the phrase is an inflected English word
    swap_rank: float = math.nan  # in either list
    relation: float = math.nan
    asked: float = 0
    kind: float = math.nan
    sense: float = math.nan
    other_sense: float = math.nan
    given: float = 0
    given_back: float = 0


class Pool(NamedTuple):
    offered: list[str]
    unfit: set[str]  # opposites, forms and fragments
    rows: dict[str, int]  # of every form about which anything is known
    table: Floats  # a `Support` in each row. The last stands for all other forms.

    def support(self, forms: Sequence[str]) -> Floats:
        return self.table[[self.rows.get(form, -1) for form in forms]]


def lemmas_of(phrase: str) -> list[str]:
    """Those of an English phrase, if they differ from it."""
    return list(dict.fromkeys(lemma for lemma, _ in _readings(phrase) if lemma != phrase))


def gather(phrase: str, entries: Mapping[str, list[Entry]], thesaurus: Thesaurus | None, is_english: bool) -> Pool:
    """`entries` holds those of the phrase, and in English those of its lemmas."""
    listed = {entry.paraphrase: entry for entry in entries.get(phrase, [])}
    by_lemma: dict[str, Entry] = {}
    links: dict[str, Sequence[float]] = {}
    asked = 0
    for lemma, tag in _readings(phrase) if is_english else []:
        for entry in entries.get(lemma, []) if lemma != phrase else []:
            if form := _inflected(entry.paraphrase, tag):
                by_lemma.setdefault(form, entry)
        if thesaurus:
            asked = max(asked, thesaurus.asked(f"{lemma}.{tag[0]}"))
            for substitute, link in thesaurus.links(f"{lemma}.{tag[0]}").items():
                if form := _inflected(substitute, tag):
                    links.setdefault(form, link)
    forms, supports, offered, unlinked = {**listed, **by_lemma, **links}, [], [], Link()
    unfit = _own_forms(phrase) if is_english else {phrase}
    for form in forms:
        own, of_lemma = listed.get(form), by_lemma.get(form)
        entry = own or of_lemma
        support = Support(
            own.swap if own else math.nan,
            of_lemma.swap if of_lemma else math.nan,
            entry.rank if entry else math.nan,
            RELATIONS.index(entry.relation) if entry else math.nan,
            asked,
            *links.get(form, unlinked),
        )
        supports.append(support)
        if form in unfit or support.kind == _OPPOSITE or (entry and entry.relation in HIDDEN):
            unfit.add(form)
        elif (entry or _is_close(support)) and _is_wordy(form):
            offered.append(form)
    table = np.array([*supports, Support(asked=asked)], np.float32)
    return Pool(offered, unfit, {form: row for row, form in enumerate(forms)}, table)


def is_expression(phrase: str, thesaurus: Thesaurus) -> bool:
    """Whether the thesaurus lists some English words as one, in any inflection."""
    return any(f"{lemma}.{tag[0]}" in thesaurus for lemma, tag in _readings(phrase))


def inflections(candidate: str, phrase: str) -> list[str]:
    """An English dictionary form in each inflection that the phrase may be in; as it is, if it has none of them."""
    forms = (_inflected(candidate, tag) for _, tag in _readings(phrase))
    return list(dict.fromkeys(filter(None, forms))) or [candidate]


def _own_forms(phrase: str) -> set[str]:
    inflected = (form for lemma, _ in english_readings(phrase) for form in english_forms(lemma).values())
    return {phrase, f"{phrase}ly", *inflected}


def _is_close(support: Support) -> bool:
    return support.given + support.given_back > 0 or (support.kind < _NARROWER and support.sense < _COMMON_SENSES)


@lru_cache(_REMEMBERED)
def _is_wordy(form: str) -> bool:
    return _WORDS.fullmatch(form) is not None


@lru_cache(_REMEMBERED)
def _readings(phrase: str) -> list[tuple[str, str]]:
    """A phrase's verb inflects in its first word and its noun in its last. What is unknown may be any lemma."""
    first, space, rest = phrase.partition(" ")
    start, _, last = phrase.rpartition(" ")
    verbs = [(lemma + space + rest, tag) for lemma, tag in english_readings(first) if tag.startswith("VB")]
    others = [(start + space + lemma, tag) for lemma, tag in english_readings(last) if not tag.startswith("VB")]
    if any(tag in ("VBN", "VBG") for _, tag in verbs) and (phrase, "JJ") not in others:
        others.append((phrase, "JJ"))
    return verbs + others or [(phrase, tag) for tag in ("NN", "JJ", "RB")]


@lru_cache(_REMEMBERED)
def _inflected(lemma: str, tag: str) -> str | None:
    """The table of inflections lacks many participles that serve as adjectives, and rare words."""
    form = english_inflected(lemma, tag)
    if form or tag not in ("NN", "JJ", "RB"):
        return form
    tags = {reading.tag for reading in english_readings(lemma.rpartition(" ")[2])}
    is_modifier = tag != "NN" and (" " in lemma or (tag == "JJ" and "VB" not in tags))
    return lemma if is_modifier or not tags else None
