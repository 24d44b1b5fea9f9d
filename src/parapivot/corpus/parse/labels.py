"""One syntactic label for each span, as Thrax gives them (Weese et al. 2011)."""

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Bools, Ints, inner_kernel
from parapivot.corpus.parse.constituents import Constituents

#: In order of preference. A/B is an A that lacks a B on its right, and A\B one that lacks a B on its left.
_FORMS = ("{}", "{}+{}", "{}/{}", "{}\\{}", "{}+{}+{}")
_NONE = -1


class SpanLabels:
    """The labels of all spans of up to `max_length` tokens."""

    def __init__(self, constituents: Constituents, offsets: Ints, max_length: int) -> None:
        self._categories = constituents.categories.dictionary.to_pylist()
        self._codes = np.full((offsets[-1], max_length), _NONE, np.int64)
        longest = int(np.diff(offsets).max(initial=0))
        chart = np.full((longest + 1, longest + 1), _NONE, np.int64)
        categories = np.array(constituents.categories.indices)
        _label_spans(offsets, constituents.starts, constituents.ends, categories, chart, self._codes)

    def exist(self, starts: Ints, lengths: Ints) -> Bools:
        return self._codes[starts, lengths - 1] != _NONE

    def spans(self) -> tuple[Ints, Ints]:
        """The starts and lengths of the spans that have a label."""
        starts, extra = np.nonzero(self._codes != _NONE)
        return starts, extra + 1

    def of(self, starts: Ints, lengths: Ints) -> pa.DictionaryArray:
        """An empty string where a span has no label."""
        codes = pa.array(self._codes[starts, lengths - 1]).dictionary_encode()
        names = [self._name(code) for code in codes.dictionary.to_pylist()]
        return pa.DictionaryArray.from_arrays(codes.indices, pa.array(names, pa.string()))

    def _name(self, code: int) -> str:
        if code == _NONE:
            return ""
        return _FORMS[code >> 60].format(*(self._categories[code >> shift & 0xFFFFF] for shift in (40, 20, 0)))


@inner_kernel
def _code(form: int, first: int, second: int, third: int) -> int:
    return (form << 60) | (first << 40) | (second << 20) | third


@inner_kernel
def _label(chart: Ints, words: int, start: int, end: int) -> int:
    if chart[start, end] != _NONE:
        return _code(0, chart[start, end], 0, 0)
    for split in range(start + 1, end):
        if chart[start, split] != _NONE and chart[split, end] != _NONE:
            return _code(1, chart[start, split], chart[split, end], 0)
    for right in range(end + 1, words + 1):
        if chart[start, right] != _NONE and chart[end, right] != _NONE:
            return _code(2, chart[start, right], chart[end, right], 0)
    for left in range(start - 1, -1, -1):
        if chart[left, end] != _NONE and chart[left, start] != _NONE:
            return _code(3, chart[left, end], chart[left, start], 0)
    for split in range(start + 1, end):
        for second in range(split + 1, end):
            if min(chart[start, split], chart[split, second], chart[second, end]) != _NONE:
                return _code(4, chart[start, split], chart[split, second], chart[second, end])
    return _NONE


@inner_kernel
def _label_spans(offsets: Ints, starts: Ints, ends: Ints, categories: Ints, chart: Ints, codes: Ints) -> None:
    node = 0
    for sentence in range(len(offsets) - 1):
        first, words, first_node = offsets[sentence], offsets[sentence + 1] - offsets[sentence], node
        while node < len(starts) and starts[node] < first + words:
            chart[starts[node] - first, ends[node] - first] = categories[node]
            node += 1
        for start in range(words):
            for extra in range(min(codes.shape[1], words - start)):
                codes[first + start, extra] = _label(chart, words, start, start + extra + 1)
        for used in range(first_node, node):
            chart[starts[used] - first, ends[used] - first] = _NONE
