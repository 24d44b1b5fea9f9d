"""What running text says about words: the grammar around each, and which lemmas occur together."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, offsets_of, row_numbers
from parapivot.core.text import Text
from parapivot.monolingual.contexts.unigrams import ngram_counts
from parapivot.scores.swap.vocabulary import ENDINGS, Vocabulary
from parapivot.scores.undefined import defined

#: A neighbour is a frequent word, another word with a common last letter, the sentence's edge, or something else.
_FREQUENT_WORDS, _LAST_LETTERS = 64, 14
_EDGE = _FREQUENT_WORDS + _LAST_LETTERS
_OTHER = _EDGE + 1
_KINDS = _OTHER + 1
_ENDING_WEIGHT = 3  # in occurrences: a rare word behaves like the others with its ending
_SENTENCES = 400_000


class Grammar(NamedTuple):
    """Square roots of p(kind of neighbour) on each side, so that a cosine is the Bhattacharyya coefficient."""

    left: Floats  # a row for each word
    right: Floats
    endings: Floats  # the cosine between each two endings, both sides together


class Company(NamedTuple):
    """Of content lemmas, in the text's first sentences."""

    sentences: sparse.csr_array  # lemma by sentence
    adjacent: sparse.csr_array  # lemma by lemma, in either order
    one_apart: sparse.csr_array  # as in "X or Y"


def running_text(shards: list[Path], vocabulary: Vocabulary) -> Iterator[Text]:
    """Each shard that is not a list of n-grams, with the vocabulary's rows as tokens."""
    for shard in shards:
        if ngram_counts(shard) is None:
            text = Text.load(shard / "target").lowercased()
            yield Text(vocabulary.words, vocabulary.rows(text.word_keys)[text.tokens], text.offsets)


def count_grammar(shards: list[Path], vocabulary: Vocabulary) -> Grammar:
    kinds = _neighbour_kinds(vocabulary)
    counts = np.zeros((2, len(kinds) * _KINDS), np.int64)
    for text in running_text(shards, vocabulary):
        starts, ends = text.offsets[:-1][text.lengths > 0], text.offsets[1:][text.lengths > 0] - 1
        for side, (shift, edges) in enumerate([(1, starts), (-1, ends)]):
            neighbours = np.roll(kinds[text.tokens], shift)
            neighbours[edges] = _EDGE
            np.add.at(counts[side], text.tokens * _KINDS + neighbours, 1)
    left, right = (_smoothed(side.reshape(-1, _KINDS), vocabulary) for side in counts)
    return Grammar(left[0], right[0], (left[1] @ left[1].T + right[1] @ right[1].T) / 2)


def _neighbour_kinds(vocabulary: Vocabulary) -> Ints:
    letters = vocabulary.tails.astype(np.uint16)
    letter_ranks = np.argsort(np.argsort(-np.bincount(letters, vocabulary.counts), kind="stable"))[letters]
    kinds = np.where(letter_ranks < _LAST_LETTERS, _FREQUENT_WORDS + letter_ranks, _OTHER).astype(np.int32)
    frequent = np.argsort(-vocabulary.counts, kind="stable")[:_FREQUENT_WORDS]
    kinds[frequent] = np.arange(len(frequent))
    return kinds


def _smoothed(counts: Ints, vocabulary: Vocabulary) -> tuple[Floats, Floats]:
    """The roots of the distributions of each word, and of each ending."""
    totals = counts.sum(axis=1, keepdims=True)
    endings = sparse.csr_array(sparse.eye_array(ENDINGS))[vocabulary.ending_ids].T
    usual = endings @ (vocabulary.is_content[:, None] * counts / (totals + _ENDING_WEIGHT)) + 1e-3
    usual /= usual.sum(axis=1, keepdims=True)
    own = (counts + _ENDING_WEIGHT * usual[vocabulary.ending_ids]) / (totals + _ENDING_WEIGHT)
    return np.sqrt(own, dtype=np.float32), np.sqrt(usual, dtype=np.float32)


def capital_shares(shards: list[Path], vocabulary: Vocabulary) -> Floats:
    """How often each word starts with a capital, as names and German nouns do; NaN if it only starts sentences."""
    capitals, totals = np.zeros((2, len(vocabulary.keys)))
    for shard in shards:
        if ngram_counts(shard) is None:
            text = Text.load(shard / "target")
            inner = np.delete(text.tokens, text.offsets[:-1][text.lengths > 0])
            counts = np.bincount(inner, minlength=len(text.vocabulary))
            lowered = replace(text, tokens=np.arange(len(counts))).lowercased()
            rows = vocabulary.rows(lowered.word_keys)[lowered.tokens]
            np.add.at(totals, rows, counts)
            np.add.at(capitals, rows, counts * np.array(pc.match_substring_regex(text.vocabulary, r"^\p{Lu}")))
    return capitals / defined(totals)


def count_company(shards: list[Path], vocabulary: Vocabulary) -> Company:
    parts, room = [], _SENTENCES
    for text in running_text(shards, vocabulary):
        parts.append(text.select(np.arange(min(room, len(text)))))
        if not (room := room - len(parts[-1])):
            break
    tokens = np.concatenate([np.empty(0, np.int32), *(part.tokens for part in parts)])
    sentence_ids = row_numbers(offsets_of(np.concatenate([np.empty(0, int), *(part.lengths for part in parts)])))
    lemma_ids, is_content, size = vocabulary.lemma_ids[tokens], vocabulary.is_content[tokens], vocabulary.lemma_count

    def tally(rows: Ints, columns: Ints, width: int) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), (size, width))

    def apart(distance: int) -> sparse.csr_array:
        before, after = slice(None, -distance), slice(distance, None)
        kept = is_content[before] & is_content[after] & (sentence_ids[before] == sentence_ids[after])
        ordered = tally(lemma_ids[before][kept], lemma_ids[after][kept], size)
        return sparse.csr_array(ordered + ordered.T)

    return Company(tally(lemma_ids[is_content], sentence_ids[is_content], _SENTENCES).sign(), apart(1), apart(2))
