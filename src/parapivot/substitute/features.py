"""How well each candidate suits its sentence, as `group.feature`. No feature depends on the other candidates."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, kernel, offsets_of, row_numbers
from parapivot.core.matrices import unit
from parapivot.language.articles import indefinite_article
from parapivot.language.facts import language_facts
from parapivot.language.inflection import tag_bits
from parapivot.profile.neighbours import WINDOW
from parapivot.profile.usage import Usage
from parapivot.profile.words import EDGE, RESERVED, UNKNOWN, Words
from parapivot.substitute.pool import Support
from parapivot.substitute.tags import Tagger, possible_tags

Features = dict[str, Floats]

#: This many words on each side of a span make its topic.
TOPIC_WORDS = 12
_COMMON_SHARE = 3e-4  # a word as frequent as this has half the weight of a rare one (Arora et al. 2017)
#: For these, the trees also see how well the phrase itself fits.
_OF_THE_TARGET_TOO = ("size.frequency", "size.words", "bigrams.attraction", "company.attraction")


class Choice(NamedTuple):
    """A phrase among its neighbours, and the forms to compare for its place. All are normalised."""

    before: list[str]
    phrase: str
    after: list[str]
    forms: list[str]
    support: Floats  # a row of `Support` for each form
    is_given: bool  # by the user, and not found in the pool
    is_bound: bool  # into a fixed expression, with words beside it


class _Phrases(NamedTuple):
    """Distinct phrases as rows of the profile's words."""

    texts: list[str]
    first: Ints
    last: Ints
    rarest: Ints
    lengths: Ints
    counts: Floats  # of the rarest word, or the rarest pair of neighbouring words
    words: sparse.csr_array  # a row of weights over the vocabulary


class _Contexts(NamedTuple):
    """A column for each choice."""

    slots: Ints  # the word in each of `SLOTS`
    company: Ints  # the nearest content words: to the left and to the right, and so on outwards
    topics: sparse.csr_array


class Describer:
    def __init__(self, words: Words, usage: Usage) -> None:
        self.words, self._usage, self._facts = words, usage, language_facts(words.language)
        self._tagger = Tagger(words, usage.bigrams) if self._facts.inflection_table else None
        self._lemma_counts, self._is_content = words.by_lemma(words.counts), words.is_content.tolist()
        self._weights = (_COMMON_SHARE / (_COMMON_SHARE + words.counts / words.total)).astype(np.float32)
        self._weights[: len(RESERVED)] = 0
        self._spaces = {"syntax": usage.syntax}
        if usage.meaning is not None:
            self._spaces["meaning"] = _centred(usage.meaning, self._weights * words.counts)

    def features(self, choices: Sequence[Choice]) -> Features:
        """A row for each form of each choice, end to end."""
        numbers: dict[str, int] = {}
        targets = np.array([numbers.setdefault(choice.phrase, len(numbers)) for choice in choices])
        forms = np.array([numbers.setdefault(form, len(numbers)) for each in choices for form in each.forms], int)
        owners = row_numbers(offsets_of(np.array([len(choice.forms) for choice in choices])))
        phrases, contexts = self._phrases(list(numbers)), self._contexts(choices)

        support = Support(*np.concatenate([choice.support for choice in choices]).T)
        features = {f"pool.{name}": column for name, column in support._asdict().items()} | {
            "pool.is_given": np.array([choice.is_given for choice in choices])[owners],
            "pool.is_bound": np.array([choice.is_bound for choice in choices])[owners],
            "pool.best_swap": np.fmax(support.swap, support.lemma_swap),
            "pool.given_share": support.given / (support.asked + 1),
            "company.repeats": contexts.topics[owners, phrases.rarest[forms]] > 0,
            "letters.same_start": _same_start(phrases.texts, forms, targets[owners]),
            "letters.same_end": _same_start([text[::-1] for text in phrases.texts], forms, targets[owners]),
        }

        # The phrase itself is fitted to its place as well, in the last rows, to see what each form gains or loses.
        rows, places = np.concatenate([forms, targets]), np.concatenate([owners, np.arange(len(choices))])
        fit = self._counted_fit(phrases, rows, contexts.slots[:, places])
        fit |= self._company_fit(phrases.rarest[rows], contexts.company[:, places])
        for space, vectors in self._spaces.items():
            meanings = unit(phrases.words @ vectors)
            wanted = self._wanted(space, contexts) | {"target": meanings[targets]}
            cosines = _products(meanings, rows, np.stack(list(wanted.values()), axis=1), places)
            fit |= {f"{space}.{name}": values for name, values in zip(wanted, cosines.T, strict=True)}
            features[f"{space}.cosine"] = fit.pop(f"{space}.target")[: len(forms)]
        for name, values in fit.items():
            of_forms, of_target = values[: len(forms)], values[len(forms) :][owners]
            features[name], features[f"{name}_gain"] = of_forms, of_forms - of_target
            if name in _OF_THE_TARGET_TOO:
                features[f"{name}_of_target"] = of_target
        return features | self._agreement(phrases, forms, targets, owners, contexts)

    def _contexts(self, choices: Sequence[Choice]) -> _Contexts:
        slots, company, topics = [], [], []
        for choice in choices:
            leftwards = self.words.ids_of(reversed(choice.before[-TOPIC_WORDS:]))
            rightwards = self.words.ids_of(choice.after[:TOPIC_WORDS])
            (left, far_left), (right, far_right) = ([*side, EDGE, EDGE][:2] for side in (leftwards, rightwards))
            lefts, rights = (
                ([word for word in side if self._is_content[word]] + [UNKNOWN] * WINDOW)[:WINDOW]
                for side in (leftwards, rightwards)
            )
            slots.append((far_left, left, right, far_right, lefts[0], rights[0]))
            company.append(list(chain.from_iterable(zip(lefts, rights, strict=True))))
            topics.append(leftwards + rightwards)
        return _Contexts(np.array(slots).T, np.array(company).T, self._bags(topics))

    def _bags(self, texts: Sequence[Sequence[int]]) -> sparse.csr_array:
        ids = np.fromiter(chain.from_iterable(texts), np.int32)
        offsets = offsets_of(np.array([len(words) for words in texts]))
        return sparse.csr_array((self._weights[ids], ids, offsets), (len(texts), len(self._weights)))

    def _phrases(self, texts: list[str]) -> _Phrases:
        words = self._bags([self.words.ids_of(text.split(" ")) for text in texts])
        ids, starts, lengths = words.indices, words.indptr[:-1], np.diff(words.indptr)
        counts = np.where(ids == UNKNOWN, 0.0, self.words.counts[ids])
        inner = np.setdiff1d(np.arange(len(ids)), starts, assume_unique=True)
        counts[inner] = self._usage.bigrams.seen(ids[inner - 1], ids[inner])
        ends = ids[starts], ids[starts + lengths - 1]
        return _Phrases(
            texts, *ends, np.maximum.reduceat(ids, starts), lengths, np.minimum.reduceat(counts, starts), words
        )

    def _counted_fit(self, phrases: _Phrases, rows: Ints, slots: Ints) -> Features:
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

    def _wanted(self, space: str, contexts: _Contexts) -> dict[str, Floats]:
        """The kinds of word that each context asks for, as vectors of a space."""
        if space != "syntax":
            vectors = self._spaces[space]
            nearest = unit(vectors[contexts.company[:2]]).sum(axis=0)
            return {"context": unit(contexts.topics @ vectors), "nearest": nearest}
        far_left, left, right, far_right, left_content, right_content = (
            unit(vectors[np.where(words < len(vectors), words, 0)]) * ((words < len(vectors)) & (words > 0))[:, None]
            for vectors, words in zip(self._usage.slot_vectors(), contexts.slots, strict=True)
        )
        sides = {"left": left + far_left / 2, "right": right + far_right / 2, "content": left_content + right_content}
        return sides | {"context": np.sum(list(sides.values()), axis=0)}

    def _agreement(self, phrases: _Phrases, forms: Ints, targets: Ints, owners: Ints, contexts: _Contexts) -> Features:
        """Whether each form can be in the inflection that the phrase has in its sentence, and whether it usually is."""
        if not self._tagger:
            return dict.fromkeys(("tags.can_agree", "tags.agrees", "tags.likeliest"), np.full(len(forms), np.nan))
        bits = np.array([tag_bits(text, self.words.language) for text in phrases.texts])
        alone = self._tagger.alone(phrases.last, bits)
        tags = self._tagger.between(contexts.slots[1], alone[targets], contexts.slots[2])[owners]
        unknown = np.where((bits[forms] == 0) | (bits[targets][owners] == 0), np.nan, 0)
        return {
            "tags.can_agree": np.einsum("rt,rt->r", tags, possible_tags(bits[forms])) + unknown,
            "tags.agrees": np.einsum("rt,rt->r", tags, alone[forms]) + unknown,
            "tags.likeliest": tags.argmax(axis=1),
        }


def _centred(vectors: Floats, weights: Floats) -> Floats:
    """Without the direction of the average sentence, to which common words are close in any context."""
    average = unit(weights.astype(np.float32) @ vectors)
    return unit(vectors - np.outer(vectors @ average, average))


def _same_start(texts: list[str], forms: Ints, targets: Ints) -> Floats:
    """How many of their first six letters two phrases share."""
    letters = np.array(texts, "U6").view(np.uint32).reshape(-1, 6)
    return np.cumprod(letters[forms] == letters[targets], axis=1).sum(axis=1)


@kernel
def _products(vectors: Floats, rows: Ints, wanted: Floats, places: Ints) -> Floats:
    """Of each row's vector with all that its place wants."""
    products = np.empty((len(rows), wanted.shape[1]), np.float32)
    for row in range(len(rows)):
        vector, own = vectors[rows[row]], wanted[places[row]]
        for kind in range(len(own)):
            products[row, kind] = np.dot(vector, own[kind])
    return products
