"""A phrase table as Moses' text:  f ||| e ||| p(f|e) lex(f|e) p(e|f) lex(e|f) ||| links ||| c(e) c(f) c(f,e)."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Floats, Ints, inner_kernel
from parapivot.core.keys import string_bytes
from parapivot.core.text import Text
from parapivot.translation.phrases.extraction import pattern_links

SEPARATOR = "|||"
SCORES = ("p_pivot", "lex_pivot", "p_target", "lex_target")
COUNTS = ("target_count", "pivot_count", "count")
_BYTES_FOR_NUMBERS = 128
_POWERS_OF_TEN = 10.0 ** np.arange(64)


class Stretches(NamedTuple):
    """One string a row, each a stretch of the same bytes."""

    data: Ints
    starts: Ints
    ends: Ints


class Spelling(NamedTuple):
    """A whole text as bytes, with a space after each token, so that any phrase is a stretch of them."""

    data: Ints
    token_offsets: Ints

    @classmethod
    def of(cls, text: Text) -> "Spelling":
        return cls(*string_bytes(spelled_words(text).take(text.tokens)))

    def phrases(self, starts: Ints, lengths: Ints) -> Stretches:
        return Stretches(self.data, self.token_offsets[starts], self.token_offsets[starts + lengths] - 1)


def spelled_words(text: Text) -> pa.Array:
    """Each word and the space after it. Moses reserves the bar, and writes it as an entity."""
    words = pc.replace_substring(text.vocabulary, "|", "&#124;")
    return pc.binary_join_element_wise(words, *pa.array(["", " "], words.type))


def link_texts(patterns: Ints) -> pa.DictionaryArray:
    """Link patterns in Pharaoh's format."""
    encoded = pa.array(patterns).dictionary_encode()
    texts = pa.array(map(_pharaoh, encoded.dictionary.to_pylist()), pa.string())
    return pa.DictionaryArray.from_arrays(encoded.indices, texts)


@cache
def _pharaoh(pattern: int) -> str:
    return " ".join(f"{pivot}-{target}" for target, pivot in pattern_links(pattern))


def moses_lines(pivots: Stretches, targets: Stretches, pairs: dict[str, np.ndarray]) -> Ints:
    """The UTF-8 bytes of some rows."""
    texts = link_texts(pairs["links"])
    (data, offsets), patterns = string_bytes(texts.dictionary), texts.indices.to_numpy()
    links = Stretches(data, offsets[patterns], offsets[patterns + 1])
    scores, counts = (np.column_stack([pairs[name] for name in names]) for names in (SCORES, COUNTS))
    size = sum(int(np.sum(column.ends - column.starts)) for column in (pivots, targets, links))
    out = np.empty(size + _BYTES_FOR_NUMBERS * len(scores), np.uint8)
    return out[: _format(pivots, targets, links, scores, counts, out)]


@inner_kernel
def _format(pivots: Stretches, targets: Stretches, links: Stretches, scores: Floats, counts: Ints, out: Ints) -> int:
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
    return at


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
def _put_text(out: Ints, at: int, strings: Stretches, row: int) -> int:
    for place in range(strings.starts[row], strings.ends[row]):
        at = _put(out, at, strings.data[np.uint64(place)])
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
