"""`rewrite`: variants of a line, with a few words replaced where the ranker is confident."""

import math
import random
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, compress, islice, pairwise
from typing import NamedTuple

import numpy as np

from parapivot.language.inflection import TAGS, readings
from parapivot.language.morphology import stems
from parapivot.substitute.confidence import Confidence
from parapivot.substitute.places import Place
from parapivot.substitute.protected import Protection
from parapivot.substitute.ranking import Scored
from parapivot.substitute.requests import Request
from parapivot.substitute.substituter import Substituter

#: The least confidence in a change, by the ranker; and the least for which the language model is asked.
_CONFIDENT = {"plain": 0.84, "pretrained": 0.87}
_CONFIDENT_OUTSIDE_ENGLISH = 0.67  # about three in four of the rated changes above it are acceptable
_CONFIDENT_FOR_A_RATE = 0.5
_WORTH_A_LOOK = 0.6
_LEAST_SCORE = 0.25  # confidence was not fitted on forms that rank lower
_USUAL_RATE = 1 / 40
_GAP = 2  # words between two changes, since each was judged beside the old ones
_TEMPERATURE = 0.03  # of the draw: higher gives more variety between seeds, and less confident changes
_SPANS_A_BLOCK = 1_000
_INFLECTED = [{tag for tag in TAGS if tag.startswith(part)} for part in ("NN", "VB")]
_COMBINED = 12  # changes that are combined once each has been used alone


class _Option(NamedTuple):
    place: Place
    form: str
    confidence: float


class _Change(NamedTuple):
    """The text that replaces some characters of a line."""

    start: int
    end: int
    text: str
    confidence: float


class Rewriter:
    def __init__(self, substituter: Substituter, keep: Iterable[str] | None = None, rate: float | None = None) -> None:
        """With a `rate`, less confident changes make up that share of the words, as far as there are any."""
        self._substituter, self._rate = substituter, rate
        self._confidence = Confidence(substituter.models, substituter.language)
        english = substituter.places.english
        self._protection = Protection(
            substituter.guards, substituter.words, keep, english.expressions if english else None
        )

    def rewrite(self, lines: Sequence[str], variants: int, seed: int, pretrained: bool = False) -> list[list[str]]:
        """Up to so many for each line. They depend on the seed and the line, and not on the other lines."""
        changes: list[list[_Change]] = [[] for _ in lines]
        spans = ((row, *found) for row, line in enumerate(lines) for found in self._protection.free_spans(line))
        while block := list(islice(spans, _SPANS_A_BLOCK)):
            places = [own[0] for own in self._substituter.places.of([Request(span) for _, _, span in block])]
            for (row, start, _), confident in zip(block, self._confident(places, pretrained), strict=True):
                changes[row] += [self._change(start, *each) for each in confident]
        found = []
        for line, own in zip(lines, changes, strict=True):
            allowed = self._protection.allowed(line, [change[:2] for change in own])
            found.append(list(islice(_variants(line, list(compress(own, allowed)), seed, self._rate), variants)))
        return found

    def _confident(self, places: list[Place], pretrained: bool) -> list[list[_Option]]:
        scored = self._substituter.plain.score(places)
        if not pretrained:
            return self._options(scored, "plain", self._least_confidence("plain"))
        promising = {row: own for row, own in enumerate(self._options(scored, "plain", _WORTH_A_LOOK)) if own}
        narrowed = [places[row].with_forms([option.form for option in own]) for row, own in promising.items()]
        options = self._options(
            self._substituter.pretrained.score(narrowed), "pretrained", self._least_confidence("pretrained")
        )
        found = dict(zip(promising, options, strict=True))
        return [found.get(row, []) for row in range(len(places))]

    def _least_confidence(self, ranker: str) -> float:
        if self._rate:
            return _CONFIDENT_FOR_A_RATE
        return _CONFIDENT[ranker] if self._substituter.places.english else _CONFIDENT_OUTSIDE_ENGLISH

    def _options(self, scored: Scored, ranker: str, least: float) -> list[list[_Option]]:
        found = []
        for place, scores, chances in zip(
            scored.places, scored.chances, self._confidence.of(scored, ranker), strict=True
        ):
            rows = np.flatnonzero((chances >= least) & (scores >= _LEAST_SCORE))
            options = (_Option(place, place.choice.forms[row], float(chances[row])) for row in rows)
            found.append([option for option in options if self._may_write(option.form, place)])
        return found

    def _may_write(self, form: str, place: Place) -> bool:
        language, near = self._substituter.language, [*place.choice.before[-_GAP:], *place.choice.after[:_GAP]]
        repeats = set(stems(near, language)).intersection(stems(form.split(" "), language))
        if repeats or _differs_in_inflection(form, place.choice.phrase, language):
            return False
        return self._protection.may_write(form) and self._substituter.guards.allow(form, place)

    def _change(self, start: int, place: Place, form: str, confidence: float) -> _Change:
        """It takes in the words around that change too."""
        edits, offset = self._substituter.writer.edits(form, place), start - len(place.span.left)
        first, last = min(edit.start for edit in edits), max(edit.end for edit in edits)
        before, after = "".join(place.span), "".join(place.span.edited(edits))
        return _Change(offset + first, offset + last, after[first : last + len(after) - len(before)], confidence)


def _differs_in_inflection(form: str, phrase: str, language: str) -> bool:
    """Whether both may be nouns, or both verbs, and never with the same tag: `private life` and `personal lives`."""
    own, other = ({tag for _, tag in readings(text, language)} for text in (phrase, form))
    return any(own & kind and other & kind and not own & other & kind for kind in _INFLECTED)


def _variants(line: str, changes: list[_Change], seed: int, rate: float | None) -> Iterator[str]:
    seen = {line}
    for chosen in _selections(line, changes, random.Random(f"{seed} {line!a}"), rate):
        pieces, done = [], 0
        for change in sorted(chosen):
            pieces += [line[done : change.start], change.text]
            done = change.end
        if (variant := "".join(pieces) + line[done:]) not in seen:
            seen.add(variant)
            yield variant


def _selections(
    line: str, changes: list[_Change], draw: random.Random, rate: float | None
) -> Iterator[Sequence[_Change]]:
    """Every change is used once before any is used again, in an order drawn by confidence (Gumbel's trick)."""
    waiting = sorted(
        changes, key=lambda change: math.log(draw.expovariate(1)) - math.log(change.confidence) / _TEMPERATURE
    )
    likeliest, wanted = waiting[:_COMBINED], math.ceil(round(len(line.split()) * (rate or _USUAL_RATE), 6))
    gap = 1 if rate else _GAP
    while waiting:
        chosen: list[_Change] = []
        passed = []
        for change in waiting:
            place = bisect(chosen, change)
            if len(chosen) < wanted and _are_apart(
                line, [*chosen[max(0, place - 1) : place], change, *chosen[place : place + 1]], gap
            ):
                chosen.insert(place, change)
            else:
                passed.append(change)
        waiting = passed
        yield chosen
    for size in (1, 2, 3):
        yield from (chosen for chosen in combinations(likeliest, size) if _are_apart(line, sorted(chosen), gap))


def _are_apart(line: str, changes: Sequence[_Change], gap: int) -> bool:
    return all(
        len(line[first.end : min(second.start, first.end + 200)].split()) >= gap for first, second in pairwise(changes)
    )
