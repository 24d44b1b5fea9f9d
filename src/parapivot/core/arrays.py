"""Array types and the few array idioms that the stages share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from parapivot.core.compile_cache import cached

# The names tell the reader what an array holds; its width varies with the stage.
Ints = NDArray[Any]
Floats = NDArray[Any]
Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]

_COMPILING: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a hot loop. It releases the GIL, so plain threads run it in parallel."""
    return cast(Function, cached(numba.njit(**_COMPILING)(function)))


def inner_kernel(function: Function) -> Function:
    """Compile a loop that allocates nothing, without the reference counting that passing arrays costs."""
    return cast(Function, cached(numba.njit(**_COMPILING, _nrt=False)(function)))  # type: ignore[call-overload]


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
    order, ordered = in_order(wanted)  # searching in order spares the cache
    places = np.empty(len(wanted), np.int64)
    places[order] = np.searchsorted(sorted_values, ordered).clip(max=len(sorted_values) - 1)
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


def _order_by_packing(values: Ints) -> Ints:
    """A stable argsort of values whose low bits are free to hold the index: sorting values is far faster."""
    values |= np.arange(len(values), dtype=values.dtype)
    values.sort()
    return values.view(np.int64) & ((1 << len(values).bit_length()) - 1)


def sort_order(*columns: Ints) -> Ints:
    """The order of rows of ids from 0 to 2**31, by the first column, then the second, and so on."""
    packed, used = np.zeros(len(columns[0]), np.int64), len(columns[0]).bit_length()
    for count in range(len(columns), 0, -1):
        width = int(columns[count - 1].max(initial=0)).bit_length()
        if used + width > 63:  # sort by the later columns first, and then stably by the rest
            order = _order_by_packing(packed)
            return order[sort_order(*(column[order] for column in columns[:count]))]
        packed |= columns[count - 1].astype(np.int64) << used
        used += width
    return _order_by_packing(packed)


def in_order(values: NDArray[Any]) -> tuple[Ints, NDArray[Any]]:
    """The order that sorts the values, and the sorted values."""
    if values.dtype != np.uint64:
        order = np.argsort(values)
        return order, values[order]
    # Keys are hashes, so their top bits settle all but a few places, which are then sorted again.
    index_bits = np.uint64(len(values).bit_length())
    order = _order_by_packing(values >> index_bits << index_bits)
    ordered = values[order]
    clashes = distinct(ordered[1:][ordered[1:] < ordered[:-1]] >> index_bits)
    tops = ordered >> index_bits if len(clashes) else clashes
    starts, ends = np.searchsorted(tops, clashes), np.searchsorted(tops, clashes, "right")
    places = ranges(starts, ends - starts)
    mended = places[np.argsort(ordered[places], kind="stable")]
    order[places], ordered[places] = order[mended], ordered[mended]
    return order, ordered


def sum_runs(values: NDArray[Any], starts: Ints) -> Ints:
    """The sum of each run that begins at one of `starts`."""
    return np.diff(offsets_of(values)[np.append(starts, len(values))])


def sum_by(keys: NDArray[Any], counts: Ints | None = None) -> tuple[NDArray[Any], Ints]:
    """The sorted distinct keys, each with the sum of its counts (or how often it occurs)."""
    if counts is None:
        ordered = np.sort(keys)
        starts = run_starts(ordered)
        return ordered[starts], np.diff(starts, append=len(keys))
    order, ordered = in_order(keys)
    starts = run_starts(ordered)
    return ordered[starts], sum_runs(counts[order], starts)


def number(keys: NDArray[Any]) -> tuple[Ints, Ints]:
    """Each key's rank among the distinct keys, and one place at which each distinct key occurs."""
    order, ordered = in_order(keys)
    starts = run_starts(ordered)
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
