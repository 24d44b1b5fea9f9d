"""Counting (phrase, feature) events in one shard.

A feature is a word at a position. Its id is `slot * words + word`, where slots 0, 1, 2, 3... are one word
to the left, one to the right, two to the left, and so on. An event is `pack(phrase id, feature id)`.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Ints, Keys, find, inner_kernel, number, pack, sum_by, unpack
from parapivot.core.keys import extend, phrase_keys
from parapivot.core.tables import read_column
from parapivot.core.text import Text
from parapivot.monolingual.contexts.unigrams import SENTENCE_EDGES, ngram_counts


class Events(NamedTuple):
    events: Ints  # sorted and distinct
    counts: Ints
    occurrences: Ints  # of each phrase

    def renumbered(self, words: Keys, more_words: Keys) -> "Events":
        """With features by a larger vocabulary. Both are sorted, so the events stay so."""
        phrases, features = unpack(self.events)
        slots, ids = np.divmod(features, len(words))
        return self._replace(events=pack(phrases, slots * len(more_words) + find(more_words, words)[ids]))


class _Phrases(NamedTuple):
    """Sorted keys are spread evenly, so a directory of their top bits finds one in a step or two."""

    keys: Keys
    directory: Ints
    shift: np.uint64
    longest: int


class _Shard(NamedTuple):
    tokens: Ints
    offsets: Ints
    word_keys: Keys
    edges: Ints  # the ids of <s> and </s>
    line_counts: Ints  # empty for running text


def count_events(folder: Path, keys: Keys, longest: int, width: int, held_out: list[str]) -> tuple[Events, Keys]:
    """The contexts of the phrases with these sorted keys, and the sorted words by which features are numbered.

    Sentences with a held-out hash are left out.
    """
    text, line_counts = Text.load(folder / "target").lowercased(), ngram_counts(folder)
    if held_out and line_counts is None:
        hashes = np.array([int(digits, 16) for digits in held_out], np.uint64)
        text = text.emptied(np.isin(read_column(folder / "sentences.parquet", "hash"), hashes))
    words = np.append(text.word_keys, phrase_keys(SENTENCE_EDGES))
    ids, examples = number(words)
    counts = np.empty(0, np.int64) if line_counts is None else line_counts
    shard = _Shard(ids[text.tokens], text.offsets, words[examples], ids[-2:], counts)
    bits = len(keys).bit_length() + 1
    shift = np.uint64(64 - bits)
    directory = np.searchsorted(keys >> shift, np.arange(2**bits + 1, dtype=np.uint64)).astype(np.int32)
    room = len(text.tokens) * longest * 2 * width  # pages that stay untouched cost nothing
    events, weights = np.empty(room, np.int64), np.empty(0 if line_counts is None else room, np.int64)
    occurrences = np.zeros(len(keys), np.int64)
    found = _scan(shard, _Phrases(keys, directory, shift, longest), width, events, weights, occurrences)
    return Events(
        *sum_by(events[:found], None if line_counts is None else weights[:found]), occurrences
    ), shard.word_keys


def add_batches(batches: Iterable[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    """Distinct events and their counts. Batches wait until they outweigh the total, so few sorts are needed."""
    parts = [(np.empty(0, np.int64), np.empty(0, np.int64))]

    def total() -> tuple[Ints, Ints]:
        return sum_by(*map(np.concatenate, zip(*parts, strict=True)))

    for batch in batches:
        if sum(len(events) for events, _ in parts) > 3 * len(parts[0][0]):
            parts = [total()]
        parts.append(batch)
    return total()


def feature_keys(words: Keys, width: int) -> Keys:
    """A key for each feature id that depends only on the feature's text."""
    slots = phrase_keys([f"{side}{distance + 1}" for distance in range(width) for side in "-+"])
    return (slots[:, None] * np.uint64(3) + words).ravel()


@inner_kernel
def _phrase_id(phrases: _Phrases, key: np.uint64) -> int:
    cell = np.int64(key >> phrases.shift)
    for phrase in range(phrases.directory[cell], phrases.directory[cell + 1]):
        if phrases.keys[phrase] == key:
            return phrase
    return -1


@inner_kernel
def _scan(shard: _Shard, phrases: _Phrases, width: int, events: Ints, weights: Ints, occurrences: Ints) -> int:
    """In an n-gram, a phrase and its feature must span the line; other lines count the shorter spans."""
    found, words, running_text = 0, len(shard.word_keys), len(shard.line_counts) == 0
    for line in range(len(shard.offsets) - 1):
        first, last = shard.offsets[line], shard.offsets[line + 1] - 1
        weight = 1 if running_text else shard.line_counts[line]
        for start in range(first, last + 1):
            key = np.uint64(0)
            for end in range(start, min(start + phrases.longest, last + 1)):
                key = extend(key, shard.word_keys[shard.tokens[end]])
                phrase = _phrase_id(phrases, key)
                if phrase < 0:
                    continue
                if running_text or (start == first and end == last):
                    occurrences[phrase] += weight
                for slot in range(2 * width):
                    place = end + 1 + slot // 2 if slot % 2 else start - 1 - slot // 2
                    if not running_text and (min(start, place) != first or max(end, place) != last):
                        continue
                    if first <= place <= last:
                        word = shard.tokens[place]
                    elif place == first - 1 or place == last + 1:
                        word = shard.edges[slot % 2]
                    else:
                        continue
                    events[found] = (phrase << 32) | (slot * words + word)
                    if not running_text:
                        weights[found] = weight
                    found += 1
    return found
