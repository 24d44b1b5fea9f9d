"""The one count of which words stand near each other. Usage, company and grammar are all taken from it."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Ints, row_numbers
from parapivot.language.facts import conjunctions
from parapivot.profile.counting import Counted, contexts_of, count, pair_keys
from parapivot.profile.running_text import RunningText
from parapivot.profile.words import EDGE, UNKNOWN, Words, counted_rows

#: So many content words on either side are near a word.
WINDOW = 3
_JOINERS = ["/", "vs", "vs.", "versus"]


class Neighbours(NamedTuple):
    bigrams: Counted
    one_apart: Counted
    successive: Counted  # content words, with none between them
    near: Counted  # this and the next two are of different content lemmas, with the earlier row first
    joined: Counted  # as in X and Y, or X or the Y
    listed: Counted  # as in X, Y


def count_neighbours(stream: Ints, words: Words) -> Neighbours:
    common = np.where(stream < words.common, stream, UNKNOWN).astype(np.uint16)
    places = np.flatnonzero((words.is_content | (np.arange(len(words)) == EDGE))[stream]).astype(np.int32)
    content, lemmas = stream[places], words.lemmas[stream[places]]

    def apart(rows: Ints, neighbours: Ints, distance: int) -> Counted:
        return count(pair_keys(rows[:-distance], rows[distance:]), contexts_of(neighbours, distance))

    def lemma_pairs(kept_by_distance: dict[int, np.ndarray]) -> Counted:
        keys, contexts = [], []
        for distance, kept in kept_by_distance.items():
            first, second = lemmas[:-distance], lemmas[distance:]
            kept = kept & (first != second) & (first != EDGE) & (second != EDGE)
            keys.append(pair_keys(np.minimum(first, second)[kept], np.maximum(first, second)[kept]))
            contexts.append(contexts_of(common[places], distance)[kept])
        all_keys, keys = np.concatenate(keys), []
        return count(all_keys, np.concatenate(contexts))

    def linked_by(marks: list[str]) -> dict[int, np.ndarray]:
        """A mark follows the earlier word, with at most one more word before the later."""
        rows = words.rows(pa.array(marks))
        follows = np.isin(stream[places[:-1] + 1], rows[rows != UNKNOWN])
        gaps = {distance: places[distance:] - places[:-distance] for distance in (1, 2)}
        return {distance: follows[: len(gap)] & (gap > 1) & (gap <= 3) for distance, gap in gaps.items()}

    sentences = np.cumsum(content == EDGE, dtype=np.int32)
    return Neighbours(  # the largest first, while there is most room
        near=lemma_pairs({step: sentences[:-step] == sentences[step:] for step in range(1, WINDOW + 1)}),
        bigrams=apart(stream, common, 1),
        one_apart=apart(stream, common, 2),
        successive=apart(content, common[places], 1),
        joined=lemma_pairs(linked_by([*conjunctions(words.language), *_JOINERS])),
        listed=lemma_pairs(linked_by([","])),
    )


def stream_of(text: RunningText, words: Words) -> Ints:
    """The words' rows, with two edges between sentences, so that no pair joins them."""
    lowered, start = text.lowered, WINDOW + 1  # so that even an empty text is longer than any stretch
    stream = np.full(start + len(lowered.tokens) + 2 * len(lowered), EDGE, np.int32)
    places = np.arange(start, start + len(lowered.tokens), dtype=np.int32) + 2 * row_numbers(lowered.offsets)
    stream[places] = counted_rows(words, lowered.vocabulary)[lowered.tokens]
    return stream
