"""Array types and the few array idioms that the stages share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

# The names tell the reader what an array holds; its width varies with the stage.
Ints = NDArray[Any]
Floats = NDArray[Any]
Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]

_COMPILING: dict[str, Any] = {"cache": True, "nogil": True, "error_model": "numpy"}
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a hot loop. It releases the GIL, so plain threads run it in parallel."""
    return cast(Function, numba.njit(**_COMPILING)(function))


def inner_kernel(function: Function) -> Function:
    """Compile a loop that allocates nothing, without the reference counting that passing arrays costs."""
    return cast(Function, numba.njit(**_COMPILING, _nrt=False)(function))  # type: ignore[call-overload]


def offsets_of(lengths: Ints) -> Ints:
    """Row `i` of a ragged array is `values[offsets[i]:offsets[i + 1]]`."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def row_numbers(offsets: Ints) -> Ints:
    """The row that each value of a ragged array is in."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each start, end to end."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def run_starts(*columns: NDArray[Any]) -> Ints:
    """Where each run of equal rows begins."""
    changed = np.zeros(len(columns[0]), np.bool_)
    changed[:1] = True
    for column in columns:
        changed[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(changed)


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """The sorted distinct values. `np.unique` hashes, which is far slower on millions of keys."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def find(sorted_values: NDArray[Any], wanted: NDArray[Any]) -> Ints:
    """The index of each wanted value, or -1."""
    if len(sorted_values) == 0:
        return np.full(len(wanted), -1)
    order = np.argsort(wanted)  # searching in order spares the cache
    places = np.empty(len(wanted), np.int64)
    places[order] = np.searchsorted(sorted_values, wanted[order]).clip(max=len(sorted_values) - 1)
    return np.where(sorted_values[places] == wanted, places, -1)


def take(values: NDArray[Any], places: Ints, missing: float) -> NDArray[Any]:
    """`values[places]`, with `missing` where a place is -1."""
    if len(values) == 0:
        return np.full(len(places), missing)
    return np.where(places >= 0, values[places], missing)


def pack(high: Ints, low: Ints) -> Ints:
    """Two ids as one number that sorts by the first, then the second."""
    return (high.astype(np.int64) << 32) | low


def unpack(packed: Ints) -> tuple[Ints, Ints]:
    return (packed >> 32).astype(np.int32), packed.astype(np.int32)


def sort_order(*columns: Ints) -> Ints:
    """The order of rows of non-negative ids, by the first column, then the second, and so on."""
    widths = [int(column.max(initial=0)).bit_length() for column in columns]
    if sum(widths) > 63:
        return np.lexsort(columns[::-1])
    packed = np.zeros(len(columns[0]), np.int64)
    for column, width in zip(columns, widths, strict=True):
        packed <<= width
        packed |= column
    index_width = len(packed).bit_length()
    if sum(widths) + index_width > 63:
        return np.argsort(packed)
    packed <<= index_width  # sorting values is several times faster than sorting indices
    packed |= np.arange(len(packed))
    packed.sort()
    return packed & ((1 << index_width) - 1)


def sum_runs(values: NDArray[Any], starts: Ints) -> Ints:
    """The sum of each run that begins at one of `starts`."""
    return np.diff(offsets_of(values)[np.append(starts, len(values))])


def sum_by(keys: NDArray[Any], counts: Ints | None = None) -> tuple[NDArray[Any], Ints]:
    """The sorted distinct keys, each with the sum of its counts (or how often it occurs)."""
    if counts is None:
        ordered = np.sort(keys)
        starts = run_starts(ordered)
        return ordered[starts], np.diff(starts, append=len(keys))
    order = np.argsort(keys)
    ordered = keys[order]
    starts = run_starts(ordered)
    return ordered[starts], sum_runs(counts[order], starts)


def number(keys: NDArray[Any]) -> tuple[Ints, Ints]:
    """Each key's rank among the distinct keys, and one place at which each distinct key occurs."""
    order = np.argsort(keys)
    starts = run_starts(keys[order])
    ids = np.empty(len(keys), np.int32)
    ids[order] = row_numbers(np.append(starts, len(keys)))
    return ids, order[starts]


@inner_kernel
def seek(values: Ints, start: int, end: int, wanted: int) -> int:
    """The first place from `start` on whose value is not below `wanted`. Quick when it is near."""
    stride = 1
    while start + stride < end and values[start + stride] < wanted:
        start += stride
        stride *= 2
    end = min(end, start + stride)
    while start < end:
        middle = (start + end) // 2
        if values[middle] < wanted:
            start = middle + 1
        else:
            end = middle
    return start
