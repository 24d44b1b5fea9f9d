"""Phrase pairs that are consistent with the word links (Koehn, Och & Marcu 2003), as Moses extracts them."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Ints, inner_kernel
from parapivot.core.config import Phrases
from parapivot.core.text import Text
from parapivot.corpus.tokenise.rules import BOUNDARY
from parapivot.translation.align.links import Links

#: In a link pattern, bit `PATTERN_STRIDE * i + j` joins target word `i` and pivot word `j` of the pair.
PATTERN_STRIDE = 8


class Instances(NamedTuple):
    """Every occurrence of a phrase pair. Starts index the text's tokens."""

    sentences: Ints
    target_starts: Ints
    target_lengths: Ints
    pivot_starts: Ints
    pivot_lengths: Ints
    patterns: Ints

    def select(self, rows: Ints | Bools) -> "Instances":
        return Instances(*(column[rows] for column in self))


class _Side(NamedTuple):
    offsets: Ints
    first_link: Ints  # for each token, the first and last token of the other side that it is linked to
    last_link: Ints  # -1 where it is unlinked
    is_boundary: Bools
    is_loose: Bools  # unlinked, and yet may stand at a phrase's edge


def extract(target: Text, pivot: Text, links: Links, settings: Phrases) -> Instances:
    target_tokens, pivot_tokens = (tokens.astype(np.int32) for tokens in links.in_corpus(target, pivot))
    loose_target, loose_pivot = _loose_words(target, pivot, settings)
    sides = (
        _side(target, target_tokens, pivot_tokens, loose_target),
        _side(pivot, pivot_tokens, target_tokens, loose_pivot),
    )
    link_bits = np.zeros(len(target.tokens), np.int64)  # each target word's links, counted from its first
    np.add.at(link_bits, target_tokens, 1 << (pivot_tokens - sides[0].first_link[target_tokens]).clip(max=8))

    def room_for(count: int) -> Instances:
        return Instances(*(np.empty(count, kind) for kind in ("i4", "i4", "i1", "i4", "i1", "i8")))

    instances = room_for(_extract(*sides, link_bits, settings.max_length, room_for(0)))
    _extract(*sides, link_bits, settings.max_length, instances)
    return instances


def word_links(target: Text, pivot: Text, links: Links) -> Instances:
    """Each link as a pair of one-word phrases."""
    target_tokens, pivot_tokens = links.in_corpus(target, pivot)
    sentences = np.repeat(np.arange(len(target)), np.diff(links.offsets))
    ones = np.ones(len(sentences), np.int8)
    instances = Instances(sentences, target_tokens, ones, pivot_tokens, ones, ones)
    return instances.select(~(_is_boundary(target)[target_tokens] | _is_boundary(pivot)[pivot_tokens]))


def _is_boundary(text: Text) -> Bools:
    return text.tokens == pc.index(text.vocabulary, BOUNDARY).as_py()


def _loose_words(target: Text, pivot: Text, settings: Phrases) -> tuple[Bools, Bools]:
    """For each side's vocabulary, which words a phrase may take in at its edges although they are unlinked."""
    if settings.tight == "pivot":
        return np.array(pc.match_substring_regex(target.vocabulary, r"\pL"), bool), np.zeros(
            len(pivot.vocabulary), bool
        )
    return np.full(len(target.vocabulary), not settings.tight), np.full(len(pivot.vocabulary), not settings.tight)


def _side(text: Text, own: Ints, other: Ints, loose_words: Bools) -> _Side:
    first = np.full(len(text.tokens), np.iinfo(np.int32).max, np.int32)
    last = np.full(len(text.tokens), -1, np.int32)
    np.minimum.at(first, own, other)
    np.maximum.at(last, own, other)
    is_boundary = _is_boundary(text)
    return _Side(text.offsets, first, last, is_boundary, (last < 0) & loose_words[text.tokens] & ~is_boundary)


@inner_kernel
def _extract(target: _Side, pivot: _Side, link_bits: Ints, max_length: int, out: Instances) -> int:
    """Count the instances, and write them too if `out` has room."""
    found = 0
    for sentence in range(len(target.offsets) - 1):
        lowest, highest = pivot.offsets[sentence], pivot.offsets[sentence + 1] - 1
        for start in range(target.offsets[sentence], target.offsets[sentence + 1]):
            if target.last_link[start] < 0 and not target.is_loose[start]:
                continue
            first, last = highest + 1, -1  # the pivot words that the target span is linked to
            for end in range(start, min(start + max_length, target.offsets[sentence + 1])):
                first, last = min(first, target.first_link[end]), max(last, target.last_link[end])
                if target.is_boundary[end] or last - first >= max_length:
                    break
                if last < 0 or (target.last_link[end] < 0 and not target.is_loose[end]):
                    continue
                consistent = True
                for word in range(first, last + 1):
                    if pivot.first_link[word] < start or pivot.last_link[word] > end or pivot.is_boundary[word]:
                        consistent = False
                if not consistent:
                    continue
                pattern = 0
                for word in range(start, end + 1):
                    if target.last_link[word] >= 0:
                        shift = PATTERN_STRIDE * (word - start) + target.first_link[word] - first
                        pattern |= link_bits[word] << shift
                # The pivot span may also take in unlinked words at either edge.
                for left in range(first, max(lowest, last - max_length + 1) - 1, -1):
                    if left < first and not pivot.is_loose[left]:
                        break
                    for right in range(last, min(highest, left + max_length - 1) + 1):
                        if right > last and not pivot.is_loose[right]:
                            break
                        if len(out.sentences):
                            out.sentences[found] = sentence
                            out.target_starts[found], out.target_lengths[found] = start, end - start + 1
                            out.pivot_starts[found], out.pivot_lengths[found] = left, right - left + 1
                            out.patterns[found] = pattern << (first - left)
                        found += 1
    return found


def pattern_links(pattern: int) -> list[tuple[int, int]]:
    """A pattern's links as (target word, pivot word)."""
    return [divmod(bit, PATTERN_STRIDE) for bit in range(pattern.bit_length()) if pattern >> bit & 1]
