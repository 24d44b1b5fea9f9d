"""A phrase table as Moses' text:  f ||| e ||| p(f|e) lex(f|e) p(e|f) lex(e|f) ||| links ||| c(e) c(f) c(f,e)."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Floats, Ints, inner_kernel, kernel, sort_order
from parapivot.core.keys import string_bytes
from parapivot.core.parallel import blocks, thread_map
from parapivot.core.tables import read_column
from parapivot.core.text import Text
from parapivot.phrases.extraction import pattern_links

_ROWS_A_BLOCK = 100_000
_BYTES_FOR_NUMBERS = 128
_SCORES = ("p_pivot", "lex_pivot", "p_target", "lex_target")
_POWERS_OF_TEN = 10.0 ** np.arange(64)


def readable_rows(folder: Path, threads: int, convert: Callable[[pa.Table], Any] = lambda rows: rows) -> Iterator[Any]:
    """A count table's pairs with their phrases spelled out, in Moses' order, converted a block at a time."""
    names = ["target_id", "pivot_id", "count", "links", *_SCORES]
    pairs = dict(zip(names, thread_map(partial(read_column, folder / "pairs.parquet"), names, threads), strict=True))

    def side(name: str) -> tuple[pa.Table, Ints]:
        phrases = pq.read_table(folder / f"{name}s.parquet", columns=["phrase", "count"]).combine_chunks()
        return phrases, _ranks(_escaped(phrases["phrase"]).combine_chunks())[pairs[f"{name}_id"]]

    (pivots, pivot_ranks), (targets, target_ranks) = thread_map(side, ["pivot", "target"], threads)
    order = sort_order(pivot_ranks, target_ranks)

    def spell(rows: slice) -> pa.Table:
        part = {name: column[order[rows]] for name, column in pairs.items()}
        pivot, target = pivots.take(part["pivot_id"]), targets.take(part["target_id"])
        patterns = pa.array(part["links"]).dictionary_encode()
        links = list(map(_pharaoh, patterns.dictionary.to_pylist()))
        return pa.table(
            {"pivot": pivot["phrase"], "target": target["phrase"]}
            | {name: part[name] for name in _SCORES}
            | {"links": pa.array(links, pa.string()).take(patterns.indices)}
            | {"target_count": target["count"], "pivot_count": pivot["count"], "count": part["count"]}
        )

    return thread_map(lambda rows: convert(spell(rows)), blocks(len(order), _ROWS_A_BLOCK), threads)


def _ranks(phrases: pa.Array) -> Ints:
    """Moses sorts whole lines by their bytes, and there a space or the separator follows each word."""
    text = Text.from_lists(pc.split_pattern(phrases, " "))
    spellings = pa.array([f"{word} " for word in [*text.vocabulary.to_pylist(), "|||"]])
    word_ranks = np.argsort(pc.sort_indices(spellings).to_numpy()).astype(np.int32)
    words, lengths = np.append(word_ranks[text.tokens], 0), text.lengths
    columns = [
        np.where(lengths > place, words.take(text.offsets[:-1] + place, mode="clip"), word_ranks[-1])
        for place in range(lengths.max(initial=1))
    ]
    ranks = np.empty(len(phrases), np.int32)
    ranks[sort_order(*columns)] = np.arange(len(phrases))
    return ranks


@cache
def _pharaoh(pattern: int) -> str:
    return " ".join(f"{pivot}-{target}" for target, pivot in pattern_links(pattern))


def moses_lines(rows: pa.Table) -> Ints:
    """The UTF-8 bytes of some `readable_rows`."""
    pivots, targets, links = (
        string_bytes(_escaped(rows[name]).combine_chunks()) for name in ("pivot", "target", "links")
    )
    scores = np.column_stack([rows[name].to_numpy() for name in _SCORES])
    counts = np.column_stack([rows[name].to_numpy() for name in ("target_count", "pivot_count", "count")])
    return _format(pivots, targets, links, scores, counts)


def _escaped(phrases: pa.ChunkedArray) -> pa.ChunkedArray:
    """Moses reserves the bar, and writes it as an entity."""
    has_bars = any(b"|" in (chunk.buffers()[2] or pa.py_buffer(b"")).to_pybytes() for chunk in phrases.chunks)
    return pc.replace_substring(phrases, "|", "&#124;") if has_bars else phrases


@kernel
def _format(
    pivots: tuple[Ints, Ints], targets: tuple[Ints, Ints], links: tuple[Ints, Ints], scores: Floats, counts: Ints
) -> Ints:
    out = np.empty(len(pivots[0]) + len(targets[0]) + len(links[0]) + _BYTES_FOR_NUMBERS * len(scores), np.uint8)
    at = 0
    for row in range(len(scores)):
        at = _put_bars(out, _put_text(out, at, pivots, row))
        at = _put_bars(out, _put_text(out, at, targets, row))
        for column in range(4):
            at = _put(out, _put_probability(out, at, scores[row, column]), 32)
        at = _put_bars(out, _put_text(out, _put_bars(out, at - 1), links, row))
        for column in range(3):
            at = _put(out, _put_integer(out, at, counts[row, column], 1), 32)
        at = _put_bars(out, _put_bars(out, at - 1) - 1)
        out[at - 1] = 10
    return out[:at]


@inner_kernel
def _put(out: Ints, at: int, byte: int) -> int:
    out[np.uint64(at)] = byte
    return at + 1


@inner_kernel
def _put_bars(out: Ints, at: int) -> int:
    out[at] = out[at + 4] = ord(" ")
    out[at + 1] = out[at + 2] = out[at + 3] = ord("|")
    return at + 5


@inner_kernel
def _put_text(out: Ints, at: int, strings: tuple[Ints, Ints], row: int) -> int:
    data, offsets = strings
    for place in range(offsets[row], offsets[row + 1]):
        at = _put(out, at, data[np.uint64(place)])
    return at


@inner_kernel
def _put_integer(out: Ints, at: int, value: int, digits: int) -> int:
    """With leading zeros up to `digits`."""
    while value >= _POWERS_OF_TEN[np.uint64(digits)]:
        digits += 1
    rest, ten = np.uint32(value), np.uint32(10)  # unsigned numbers divide faster
    for place in range(at + digits - 1, at - 1, -1):
        _put(out, place, ord("0") + int(rest % ten))
        rest = np.uint32(rest // ten)
    return at + digits


@inner_kernel
def _put_probability(out: Ints, at: int, value: float) -> int:
    """As C's %g writes a number in (0, 1]: six significant digits, and an exponent below 0.0001."""
    if value == 1:
        return _put(out, at, ord("1"))
    shift = 0
    while value * _POWERS_OF_TEN[shift + 5] < 99_999.95:
        shift += 1
    digits = int(np.rint(value * _POWERS_OF_TEN[shift + 5]))
    whole, decimals = (0, shift + 5) if 0 < shift <= 4 else (digits // 100_000, 5)
    at = _put(out, _put_integer(out, at, whole, 1), ord("."))
    at = _put_integer(out, at, digits - whole * 100_000, decimals)
    while out[at - 1] == ord("0"):
        at -= 1
    at -= out[at - 1] == ord(".")
    if shift > 4:
        at = _put_integer(out, _put(out, _put(out, at, ord("e")), ord("-")), shift, 2)
    return at
