"""Each word's grammar, with no table of inflections: its ending, and the kinds of word on its two sides."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, Keys
from parapivot.core.matrices import grouping
from parapivot.profile.words import Words

ENDINGS = 384
_TAIL_LETTERS = 4
#: A neighbour is a frequent word, another word with a common last letter, or something else.
_FREQUENT_WORDS, _LAST_LETTERS = 65, 14
_ENDING_WEIGHT = 3  # in occurrences: a rare word behaves like the others with its ending


class Grammar(NamedTuple):
    endings: Ints  # below ENDINGS
    tails: Keys  # the last letters, 16 bits each, with the very last lowest
    #: Square roots of p(kind of neighbour | word), so that a product is the Bhattacharyya coefficient.
    left: Floats
    right: Floats
    between_endings: Floats  # that coefficient for each two endings, over both sides

    def common_tails(self, firsts: Ints, seconds: Ints) -> Ints:
        """How many last letters two words share, up to four."""
        differences = self.tails[firsts] ^ self.tails[seconds]
        return np.sum([differences << np.uint64(16 * spare) == 0 for spare in range(_TAIL_LETTERS)], axis=0)


def grammar_of(words: Words, bigrams: sparse.csr_array) -> Grammar:
    texts = words.texts.to_pylist()
    endings, tails = _endings(texts, words), np.array(list(map(_tail, texts)), np.uint64)
    kinds, by_ending = _kinds(tails.astype(np.uint16), words).T, grouping(endings, ENDINGS)

    def side(counts: Ints) -> tuple[Floats, Floats]:
        totals = counts.sum(axis=1, keepdims=True) + _ENDING_WEIGHT
        usual = by_ending @ (words.is_content[:, None] * counts / totals) + 1e-3
        usual /= usual.sum(axis=1, keepdims=True)
        return np.sqrt((counts + _ENDING_WEIGHT * usual[endings]) / totals, dtype=np.float32), np.sqrt(usual)

    (left, usual_left), (right, usual_right) = side((bigrams.T @ kinds).toarray()), side((bigrams @ kinds).toarray())
    return Grammar(endings, tails, left, right, (usual_left @ usual_left.T + usual_right @ usual_right.T) / 2)


def _kinds(letters: Ints, words: Words) -> sparse.csr_array:
    letter_ranks = np.argsort(np.argsort(-np.bincount(letters, words.counts), kind="stable"))[letters]
    kinds = _FREQUENT_WORDS + letter_ranks.clip(max=_LAST_LETTERS)
    frequent = np.argsort(-words.counts, kind="stable")[:_FREQUENT_WORDS]
    kinds[frequent] = np.arange(len(frequent))
    return grouping(kinds, _FREQUENT_WORDS + _LAST_LETTERS + 1)


def _endings(texts: list[str], words: Words) -> Ints:
    """An ending is whether a word is a lemma, and its last three letters; or two, or none, where those are rare."""
    ids, next_id = words.is_lemma.astype(np.int32), 2
    for letters, room in (3, ENDINGS // 3), (2, ENDINGS):
        rows = np.flatnonzero(ids < 2)
        endings = [(texts[row][-letters:], words.is_lemma[row]) for row in rows]
        common = [ending for ending, count in Counter(endings).most_common(room - next_id) if count >= 3 * letters]
        numbers = {ending: place for place, ending in enumerate(common, next_id)}
        ids[rows] = [numbers.get(ending, ending[1]) for ending in endings]
        next_id += len(common)
    return ids


def _tail(word: str) -> int:
    return sum((ord(letter) & 0xFFFF) << 16 * place for place, letter in enumerate(word[: -_TAIL_LETTERS - 1 : -1]))
