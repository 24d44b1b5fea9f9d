"""Judging which pairs are synonyms for search: by `swap` and `relation`, and by what the stored text shows.

A pair is judged once, for both directions, and the presets differ only in the confidence that they ask.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.lexicon.export.abbreviations import Acronyms
from parapivot.lexicon.export.filters import SIDES, below
from parapivot.lexicon.export.spellings import same_to_engines, spellings
from parapivot.lexicon.export.stored_text import StoredText

SAME_MEANING = ("synonym", "spelling", "abbreviation")
_SPELLING_CONFIDENCE = 0.95
_PIVOTED_ABBREVIATION_CONFIDENCE = 0.8
_LEAST_SWAP = 0.01

_ALSO_A_WORD = "an acronym that is also a word"
_NOT_SPELLED_OUT = "an acronym with anything but its whole expansion"
_SAME_TERMS = "the same words to a search engine"
OBJECTIONS = (_SAME_TERMS, _NOT_SPELLED_OUT, _ALSO_A_WORD)


class Judgment(NamedTuple):
    relation: str
    confidence: float
    in_text: bool = False  # whether the text itself shows it
    objection: str | None = None
    included: bool = False  # by the user, whom no filter overrules


Judgments = dict[tuple[str, str], Judgment]  # a pair's phrases are in order


class Judge:
    def __init__(self, text: StoredText) -> None:
        self._acronyms = Acronyms(text)
        self._in_text: Judgments = {}
        for short, long, confidence in sorted(self._acronyms.definitions, key=lambda found: found.confidence):
            objection = _ALSO_A_WORD if self._acronyms.is_also_word(short) else None
            self._in_text[in_order(short, long)] = Judgment("abbreviation", confidence, True, objection)
        for pair in spellings(text):
            self._in_text[in_order(*pair)] = Judgment("spelling", _SPELLING_CONFIDENCE, True)

    def judgments(self, entries: Iterable[pa.Table]) -> Judgments:
        """Every pair that some preset might take."""
        return dict(_pivoted(entries, self._acronyms)) | self._in_text


def in_order(first: str, second: str) -> tuple[str, str]:
    return min(first, second), max(first, second)


def _pivoted(entries: Iterable[pa.Table], acronyms: Acronyms) -> Iterator[tuple[tuple[str, str], Judgment]]:
    listed: dict[tuple[str, str], tuple[str, float]] = {}
    for table in entries:
        rows = table.select([*SIDES, "relation", "swap"])
        by_letters = pc.is_in(rows["relation"], pa.array(["spelling", "abbreviation"]))
        rows = rows.filter(pc.or_(by_letters, pc.invert(below(["swap"], _LEAST_SWAP, rows))))
        for phrase, paraphrase, relation, swap in zip(*rows.to_pydict().values(), strict=True):
            listed[phrase, paraphrase] = relation, swap or 0
    for pair, (relation, swap) in listed.items():
        reverse = listed.get(pair[::-1])
        if relation not in SAME_MEANING:
            continue
        if reverse and reverse[0] not in SAME_MEANING:
            yield in_order(*pair), Judgment(relation, 0)
        else:
            confidence = _confidence(relation, swap, reverse[1] if reverse else None)
            yield in_order(*pair), Judgment(relation, confidence, False, _objection(*pair, relation, acronyms))


def _confidence(relation: str, swap: float, reverse_swap: float | None) -> float:
    if relation == "spelling":
        return _SPELLING_CONFIDENCE
    if relation == "abbreviation":
        return _PIVOTED_ABBREVIATION_CONFIDENCE
    return math.sqrt(swap * (swap / 2 if reverse_swap is None else reverse_swap))


def _objection(first: str, second: str, relation: str, acronyms: Acronyms) -> str | None:
    if same_to_engines(first, second):
        return _SAME_TERMS
    short, long = sorted((first, second), key=len)
    if relation == "abbreviation":
        if acronyms.is_also_word(short):
            return _ALSO_A_WORD
        return None if acronyms.is_spelled_out_by(short, long) else _NOT_SPELLED_OUT
    if relation != "spelling" and (acronyms.is_acronym(short) or acronyms.is_acronym(long)):
        return _NOT_SPELLED_OUT
    return None
