"""Ranking the entries of many phrases at once."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise, repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from parapivot.core.columns import arrow_integers, numpy_scores
from parapivot.core.errors import ParapivotError
from parapivot.lexicon.derived import entries_of
from parapivot.lexicon.stored import StoredLexicon
from parapivot.scores.relations import NAMES

#: These cannot stand in a phrase's place.
HIDDEN = frozenset({"opposite", "alternative", "form", "fragment"})
_PHRASES_A_BLOCK = 20_000
_DIGITS = 6  # that the stored scores are good for
_EXACT_POWERS = 22  # of ten, in a float


@dataclass(frozen=True)
class Paraphrase:
    paraphrase: str
    scores: dict[str, float | None]  # by method; None where it is undefined
    relation: str | None = None  # None in a lexicon without relations


@dataclass(frozen=True)
class Selection:
    """Which of a phrase's entries to give, and in which order."""

    method: str
    top: int
    hidden: frozenset[str] = frozenset()  # relations
    min_swap: float = 0

    @classmethod
    def of(
        cls, stored: StoredLexicon, method: str | None, top: int, show_all: bool = False, relations: Iterable[str] = ()
    ) -> "Selection":
        """From a user's options. A method other than `swap` that is asked for by name hides nothing."""
        ranking, wanted = stored.method(method), set(relations)
        if unknown := sorted(wanted.difference(NAMES)):
            raise ParapivotError(f"There is no relation {unknown[0]!r}.", f"Choose from: {', '.join(NAMES)}.")
        if wanted and not stored.description.has_relations:
            raise ParapivotError("has no relations.", "Build it again, with `swap` in `methods`.", path=stored.root)
        if wanted:
            return cls(ranking, top, frozenset(NAMES) - wanted)
        if show_all or method not in (None, "swap") or not stored.description.has_relations:
            return cls(ranking, top)
        return cls(ranking, top, HIDDEN, stored.description.min_swap)


@contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """While many objects without cycles are made, the collector would take a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_garbage_collection_paused()
def look_up(stored: StoredLexicon, phrases: Sequence[str], selection: Selection) -> list[list[Paraphrase]]:
    """Each normalised phrase's paraphrases, best first."""
    distinct, found = sorted(set(phrases)), {}
    for start in range(0, len(distinct), _PHRASES_A_BLOCK):
        entries = entries_of(stored, distinct[start : start + _PHRASES_A_BLOCK], agreeing=selection.hidden == HIDDEN)
        if len(entries):
            found.update(_ranked(entries, selection, stored.description.methods))
    return [list(found.get(phrase, ())) for phrase in phrases]


def _ranked(entries: pa.Table, selection: Selection, methods: list[str]) -> dict[str, list[Paraphrase]]:
    runs = pc.run_end_encode(entries["phrase"].combine_chunks())
    owners = np.repeat(np.arange(len(runs.values)), np.diff(np.from_dlpack(runs.run_ends), prepend=0))
    order = np.lexsort((-numpy_scores(entries[selection.method]), owners))  # NaN sorts last; ties stay in bip's order
    if selection.hidden:
        order = order[_is_shown(entries["relation"], selection.hidden)[order]]
    if selection.min_swap:
        order = order[numpy_scores(entries["swap"])[order] >= np.float32(selection.min_swap)]
    ranks = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    order = order[ranks < min(selection.top, len(order))]
    if not len(order):
        return {}
    paraphrases = _paraphrases(entries, arrow_integers(order), methods)
    edges = np.searchsorted(owners[order], np.arange(len(runs.values) + 1)).tolist()
    return dict(zip(runs.values.to_pylist(), (paraphrases[start:end] for start, end in pairwise(edges)), strict=True))


def _is_shown(relations: pa.ChunkedArray, hidden: frozenset[str]) -> NDArray[np.bool_]:
    is_hidden = pc.match_substring_regex(relations.cast(pa.large_string()), f"^({'|'.join(hidden)})$")
    return numpy_scores(is_hidden.cast(pa.uint8())) != 1


def _paraphrases(entries: pa.Table, rows: pa.Array, methods: list[str]) -> list[Paraphrase]:
    chosen = entries.take(rows)
    scores = rounded_scores(np.column_stack([numpy_scores(chosen[name]) for name in methods]), methods)
    relations = chosen["relation"].to_pylist() if "relation" in chosen.column_names else [None] * len(chosen)
    return list(map(Paraphrase, chosen["paraphrase"].to_pylist(), scores, relations))


def rounded_scores(scores: NDArray[np.float64], methods: list[str]) -> list[dict[str, float | None]]:
    """Each row by method, as `float(f"{score:.6g}")` would round it, and with None for NaN."""
    is_ordinary = np.isfinite(scores) & (scores != 0)
    decimals = _DIGITS - 1 - np.floor(np.log10(np.abs(np.where(is_ordinary, scores, 1))))
    powers = 10.0 ** decimals.clip(0, _EXACT_POWERS)
    rounded = np.round(scores * powers) / powers
    extreme = (decimals < 0) | (decimals > _EXACT_POWERS)
    rounded[extreme] = [float(f"{score:.{_DIGITS}g}") for score in scores[extreme]]
    values = rounded.astype(object)
    values[np.isnan(scores)] = None
    return list(map(dict, map(zip, repeat(methods), zip(*values.T.tolist(), strict=True))))
