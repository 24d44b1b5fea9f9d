"""How well phrases suit places in sentences, by a corpus's counts and vectors."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, kernel, offsets_of
from parapivot.core.matrices import unit
from parapivot.language.articles import indefinite_article
from parapivot.language.facts import language_facts
from parapivot.profile.neighbours import WINDOW
from parapivot.profile.storage import load
from parapivot.profile.usage import Usage
from parapivot.profile.words import EDGE, RESERVED, UNKNOWN, Words
from parapivot.substitute.mixtures import Rows, mixed_vectors

Features = dict[str, Floats]

#: This many words on each side of a span make its topic.
TOPIC_WORDS = 12
_REMEMBERED = 1 << 17
_COMMON_SHARE = 3e-4  # a word as frequent as this has half the weight of a rare one (Arora et al. 2017)


class Phrases(NamedTuple):
    """Distinct phrases as rows of the profile's words."""

    texts: list[str]
    first: Ints
    last: Ints
    rarest: Ints
    lengths: Ints
    counts: Floats  # of the rarest word, or the rarest pair of neighbouring words
    vectors: dict[str, Floats]  # in each space, at length 1


class Contexts(NamedTuple):
    """A column for each place."""

    slots: Ints  # the word in each of `SLOTS`
    company: Ints  # the nearest content words: to the left and to the right, and so on outwards
    topics: Ints  # a row for each place here: the words on both sides, filled up with `UNKNOWN`
    topic_vectors: dict[str, Floats]


class Suitability:
    def __init__(self, words: Words, usage: Usage) -> None:
        self.words, self._usage, self._facts = words, usage, language_facts(words.language)
        self._lemma_counts, self._is_content = words.by_lemma(words.counts), words.is_content.tolist()
        self.weights = (_COMMON_SHARE / (_COMMON_SHARE + words.counts / words.total)).astype(np.float32)
        self.weights[: len(RESERVED)] = 0
        self._ids = lru_cache(_REMEMBERED)(lambda text: words.ids_of(text.split(" ")))
        self._slot_vectors = [unit(vectors) for vectors in usage.slot_vectors()]
        self.spaces = {"syntax": usage.syntax}
        if usage.meaning is not None:
            self.spaces["meaning"] = _centred(usage.meaning, self.weights * words.counts)

    @classmethod
    def load(cls, usage: Path) -> "Suitability":
        return cls(Words.load(usage), load(Usage, usage))

    def of(self, phrases: Phrases, rows: Ints, contexts: Contexts, places: Ints) -> Features:
        """For the phrase of each of `rows`, in the context of each of `places`."""
        fit = self._counted_fit(phrases, rows, contexts.slots[:, places])
        fit |= self._company_fit(phrases.rarest[rows], contexts.company[:, places])
        for space, meanings in phrases.vectors.items():
            wanted = self._wanted(space, contexts)
            cosines = _products(meanings, rows, np.stack(list(wanted.values()), axis=1), places)
            fit |= {f"{space}.{name}": values for name, values in zip(wanted, cosines.T, strict=True)}
        return fit

    def contexts(self, sides: Iterable[tuple[list[str], list[str]]]) -> Contexts:
        """From the words before and after each place."""
        slots, company, topics = [], [], []
        for before, after in sides:
            leftwards = self.words.ids_of(reversed(before[-TOPIC_WORDS:]))
            rightwards = self.words.ids_of(after[:TOPIC_WORDS])
            (left, far_left), (right, far_right) = ([*side, EDGE, EDGE][:2] for side in (leftwards, rightwards))
            lefts, rights = (
                ([word for word in side if self._is_content[word]] + [UNKNOWN] * WINDOW)[:WINDOW]
                for side in (leftwards, rightwards)
            )
            slots.append((far_left, left, right, far_right, lefts[0], rights[0]))
            company.append(list(chain.from_iterable(zip(lefts, rights, strict=True))))
            topics.append([*leftwards, *rightwards, *[UNKNOWN] * 2 * TOPIC_WORDS][: 2 * TOPIC_WORDS])
        bags = self._bags(topics)
        vectors = {space: unit(mixed_vectors(bags, own)) for space, own in self.spaces.items() if space != "syntax"}
        return Contexts(np.array(slots).T, np.array(company).T, np.array(topics), vectors)

    def _bags(self, texts: Sequence[Sequence[int]]) -> Rows:
        ids = np.fromiter(chain.from_iterable(texts), np.int32)
        offsets = offsets_of(np.array([len(words) for words in texts]))
        return Rows.of_lists(offsets, ids, self.weights[ids], len(self.weights))

    def phrases(self, texts: list[str]) -> Phrases:
        words = self._bags(list(map(self._ids, texts)))
        ids, starts, lengths = words.columns, words.offsets[:-1], np.diff(words.offsets)
        counts = np.where(ids == UNKNOWN, 0.0, self.words.counts[ids])
        inner = np.setdiff1d(np.arange(len(ids)), starts, assume_unique=True)
        counts[inner] = self._usage.bigrams.seen(ids[inner - 1], ids[inner])
        ends = ids[starts], ids[starts + lengths - 1]
        vectors = {space: unit(mixed_vectors(words, own)) for space, own in self.spaces.items()}
        return Phrases(
            texts, *ends, np.maximum.reduceat(ids, starts), lengths, np.minimum.reduceat(counts, starts), vectors
        )

    def meanings(self, texts: list[str]) -> Floats:
        return unit(mixed_vectors(self._bags(list(map(self._ids, texts))), self.spaces["meaning"]))

    def _counted_fit(self, phrases: Phrases, rows: Ints, slots: Ints) -> Features:
        """How often the corpus has each phrase beside its neighbours, and how much more often than by chance."""
        words, first, last = self.words, phrases.first[rows], phrases.last[rows]
        bigrams, (left, right) = self._usage.bigrams, slots[1:3].copy()
        after_article = np.isin(left, words.ids_of(self._facts.indefinite_articles)) & (left != UNKNOWN)
        articles = (indefinite_article(phrases.texts[row], words.language) for row in rows[after_article])
        left[after_article] = words.ids_of(articles)

        def attraction(seen: Floats, word: Ints, neighbour: Ints) -> Floats:
            expected = words.counts[word] / words.total * words.counts[neighbour]
            return np.where((neighbour == UNKNOWN) | (word == UNKNOWN), 0, np.log((seen + 1) / (expected + 1)))

        with_left, with_right = bigrams.seen(left, first), bigrams.seen(last, right)
        attractions = attraction(with_left, first, left), attraction(with_right, last, right)
        return {
            "size.frequency": np.log((phrases.counts[rows] + 1) / words.total),
            "size.words": phrases.lengths[rows],
            "bigrams.left_count": np.log1p(with_left),
            "bigrams.right_count": np.log1p(with_right),
            "bigrams.left_attraction": attractions[0],
            "bigrams.right_attraction": attractions[1],
            "bigrams.attraction": np.add(*attractions),
            "bigrams.weaker_attraction": np.minimum(*attractions),
        }

    def _company_fit(self, words: Ints, company: Ints) -> Features:
        """How much more often than by chance a word's lemma stands near those of the content words around."""
        own, others = self.words.lemmas[words], self.words.lemmas[company]
        seen = self._usage.near.seen(np.minimum(own, others).ravel(), np.maximum(own, others).ravel())
        expected = self._lemma_counts[own] / self.words.total * self._lemma_counts[others] * 4 * WINDOW
        attractions = np.log1p(seen.reshape(others.shape) / (expected + 1))
        return {
            "company.attraction": attractions.sum(axis=0),
            "company.nearest": attractions[:2].sum(axis=0),
            "company.best": attractions.max(axis=0),
        }

    def _wanted(self, space: str, contexts: Contexts) -> dict[str, Floats]:
        """The kinds of word that each context asks for, as vectors of a space."""
        if space != "syntax":
            vectors = self.spaces[space]
            nearest = unit(vectors[contexts.company[:2]]).sum(axis=0)
            return {"context": contexts.topic_vectors[space], "nearest": nearest}
        far_left, left, right, far_right, left_content, right_content = (
            vectors[np.where(words < len(vectors), words, 0)] * ((words < len(vectors)) & (words > 0))[:, None]
            for vectors, words in zip(self._slot_vectors, contexts.slots, strict=True)
        )
        sides = {"left": left + far_left / 2, "right": right + far_right / 2, "content": left_content + right_content}
        return sides | {"context": np.sum(list(sides.values()), axis=0)}


def numbered(lists: Iterable[Iterable[str]]) -> tuple[Ints, list[str]]:
    """The texts of all lists end to end, as places among the distinct ones; and those."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(text, len(numbers)) for own in lists for text in own], int), list(numbers)


def _centred(vectors: Floats, weights: Floats) -> Floats:
    """Without the direction of the average sentence, to which common words are close in any context."""
    average = unit(weights.astype(np.float32) @ vectors)
    return unit(vectors - np.outer(vectors @ average, average))


@kernel
def _products(vectors: Floats, rows: Ints, wanted: Floats, places: Ints) -> Floats:
    """Of each row's vector with all that its place wants."""
    products = np.empty((len(rows), wanted.shape[1]), np.float32)
    for row in range(len(rows)):
        vector, own = vectors[rows[row]], wanted[places[row]]
        for kind in range(len(own)):
            products[row, kind] = np.dot(vector, own[kind])
    return products
