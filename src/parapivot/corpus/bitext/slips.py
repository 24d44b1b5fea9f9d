"""Finding where the two sides of a bitext are out of step.

Long sentences have long translations (Gale and Church 1993), until the lines slip.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Numbers = NDArray[np.float32]

_FURTHEST_SLIP = 8  # lines; beyond it, a slip shows only as unrelated lengths
_WORST_MISMATCH = 0.4  # of two log lengths, so that no odd pair counts for much
_DOUBT = 0.03  # what a pair must gain by a shift, or chance would add up over a long corpus
_EVIDENCE = 3.0  # the gain of about thirty shifted pairs
_WINDOW_PAIRS = 50
_MIN_LENGTH_SPREAD = 0.2
_FEWEST_WORDS = 4  # in the median pair; the lengths of terms and their translations have little to do with each other
_MIN_CORRELATION = 0.3  # translations give 0.8 or more, and unrelated sentences about 0
_FEWEST_WINDOWS = 3
#: Less than both is harmless: corpora that a program has aligned all have a few short slips.
_HARMFUL_SHARE, _HARMFUL_PAIRS = 0.01, 1_000


class Slip(NamedTuple):
    start: int  # a row, from 0
    end: int
    offset: int | None  # how many rows further down the translations are; None if they were not found


def lengths_of(pairs: pa.Table) -> Numbers:
    """The characters on each side, and the words on the side that has fewer."""
    sides = [pc.utf8_trim_whitespace(side) for side in pairs.columns]
    words = np.minimum(*(pc.count_substring(side, " ").to_numpy() for side in sides)) + 1
    return np.array([*(pc.utf8_length(side).to_numpy() for side in sides), words], np.float32)


def find_slip(lengths: Iterable[Numbers]) -> Slip | None:
    """The first stretch that is out of step, if such stretches are enough to do harm. `lengths` is block by block."""
    measures = np.concatenate([np.empty((3, 0), np.float32), *lengths], axis=1)
    rows = np.flatnonzero(measures[:2].all(axis=0))  # of the pairs that have both sides
    (target, pivot), words = np.log(10 + measures[:2, rows]), measures[2, rows]
    for slips in _shifted(target, pivot), _unrelated(target, pivot, words):
        if slips and sum(slip.end - slip.start for slip in slips) >= min(_HARMFUL_SHARE * len(rows), _HARMFUL_PAIRS):
            first = min(slips)
            return first._replace(start=int(rows[first.start]), end=int(rows[first.end - 1]) + 1)
    return None


def _shifted(target: Numbers, pivot: Numbers) -> list[Slip]:
    """For each offset, the stretch whose log lengths agree far better under it than as they stand."""
    if len(target) <= _FURTHEST_SLIP:
        return []
    target, pivot = target - np.median(target), pivot - np.median(pivot)
    as_they_stand, slips = np.minimum(np.abs(pivot - target), _WORST_MISMATCH), []
    for offset in (sign * distance for distance in range(1, _FURTHEST_SLIP + 1) for sign in (1, -1)):
        moved = np.roll(pivot, -offset)
        start, end, gain = _best_stretch(as_they_stand - np.minimum(np.abs(moved - target), _WORST_MISMATCH) - _DOUBT)
        if gain < _EVIDENCE or gain * _novelty(target[start:end], pivot[start:end]) < _EVIDENCE:
            continue
        before, after = (float(_correlation(target[start:end], side[start:end])) for side in (pivot, moved))
        if after > max(before, _MIN_CORRELATION):
            slips.append(Slip(start, end, offset))
    return slips


def _unrelated(target: Numbers, pivot: Numbers, words: Numbers) -> list[Slip]:
    if not (count := len(target) // _WINDOW_PAIRS):
        return []
    target, pivot, words = (side[: count * _WINDOW_PAIRS].reshape(count, -1) for side in (target, pivot, words))
    # Where all are about as long, as in a corpus sorted by length, lengths say nothing.
    is_varied = np.minimum(target.std(axis=1), pivot.std(axis=1)) >= _MIN_LENGTH_SPREAD
    is_varied &= np.count_nonzero(np.diff(np.sort(target + 1j * pivot)), axis=1) >= _WINDOW_PAIRS // 2
    is_telling = is_varied & (np.median(words, axis=1) >= _FEWEST_WORDS)
    start, end, surplus = _best_stretch(np.where(_correlation(target, pivot) < _MIN_CORRELATION, 1, -1) * is_telling)
    return [Slip(start * _WINDOW_PAIRS, end * _WINDOW_PAIRS, None)] if surplus >= min(count, _FEWEST_WINDOWS) else []


def _novelty(target: Numbers, pivot: Numbers) -> float:
    """The share of distinct pairs of lengths. A few pairs that come again and again are no more evidence than once."""
    return len(np.unique(target + 1j * pivot)) / len(target)


def _correlation(first: Numbers, second: Numbers) -> Numbers:
    """Along the last axis. It is 0 where a side does not vary."""
    covariance = (first * second).mean(axis=-1) - first.mean(axis=-1) * second.mean(axis=-1)
    return covariance / np.maximum(first.std(axis=-1) * second.std(axis=-1), 1e-3)


def _best_stretch(gains: NDArray[np.number]) -> tuple[int, int, float]:
    """The start, end and sum of the shortest stretch with the largest sum."""
    sums = np.append(0, np.cumsum(gains, dtype=np.float64))
    end = int(np.argmax(sums - np.minimum.accumulate(sums)))
    start = end - int(np.argmin(sums[end::-1]))
    return start, end, float(sums[end] - sums[start])
