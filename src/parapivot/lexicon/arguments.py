"""Checking what a caller hands to `Lexicon`, so that a mistake is a `ParapivotError`."""

import reprlib
from collections.abc import Iterable, Mapping, Set
from numbers import Integral, Real
from typing import Any

from parapivot.core.errors import ParapivotError


def checked_text(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise ParapivotError(f"`{name}` must be a string, not {reprlib.repr(value)}.")
    return value


def checked_texts(values: Any, name: str) -> list[str]:
    return [checked_text(value, f"{name}[{number}]") for number, value in enumerate(_items(values, name, "strings"))]


def checked_pairs(values: Any, name: str) -> list[tuple[str, str]]:
    """Further items of a row, such as its rating, are passed over."""
    pairs = []
    for number, row in enumerate(_items(values, name, "(phrase, paraphrase) pairs")):
        texts = [] if isinstance(row, Mapping | Set) else _items(row, f"{name}[{number}]", "two strings")[:2]
        if len(texts) < 2:
            raise ParapivotError(f"`{name}[{number}]` must be a phrase and a paraphrase, not {reprlib.repr(row)}.")
        phrase, paraphrase = checked_texts(texts, f"{name}[{number}]")
        pairs.append((phrase, paraphrase))
    return pairs


def checked_share(value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) <= 1:
        raise ParapivotError(f"`{name}` is {value!r}, and no share.", "Give a number above 0 and up to 1, such as 0.1.")
    return float(value)


def checked_count(value: Any, name: str, least: int = 0) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ParapivotError(f"`{name}` must be a whole number from {least} up, not {reprlib.repr(value)}.")
    return int(value)


def _items(values: Any, name: str, kind: str) -> list[Any]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ParapivotError(f"`{name}` must be a list of {kind}, not {reprlib.repr(values)}.")
    return list(values)
