"""How well each candidate suits its sentence, as numbers for the ranker. No feature depends on the other candidates."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, kernel, offsets_of, row_numbers
from parapivot.lexicon.substitute.pool import Support
from parapivot.lexicon.substitute.spans import indefinite_article
from parapivot.lexicon.substitute.tags import Tagger, possible_tags, tag_bits
from parapivot.lexicon.substitute.usage import EDGE, RESERVED, UNKNOWN, Usage, first_content_word, unit

Features = dict[str, Floats]
#: This many words on each side of a span make its topic.
TOPIC_WORDS = 12
_COMPANY = 3  # content words on each side
_COMMON_SHARE = 3e-4  # a word as frequent as this has half the weight of a rare one (Arora et al. 2017)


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
    """Distinct phrases as word ids."""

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
    def __init__(self, usage: Usage, is_english: bool) -> None:
        self._usage, self._tagger = usage, Tagger(usage) if is_english else None
        self._total = float(usage.counts.sum())
        self._stem_counts = np.bincount(usage.heads, usage.counts, len(usage.words))
        self._first_content = first_content_word(len(usage.words))
        self._weights = (_COMMON_SHARE / (_COMMON_SHARE + usage.counts / self._total)).astype(np.float32)
        self._weights[: len(RESERVED)] = 0
        self._spaces = {
            name: vectors if name == "syntax" else _centred(vectors, self._weights * usage.counts)
            for name, vectors in usage.spaces.items()
        }

    def features(self, choices: Sequence[Choice]) -> Features:
        """A row for each form of each choice, end to end."""
        numbers: dict[str, int] = {}
        targets = np.array([numbers.setdefault(choice.phrase, len(numbers)) for choice in choices])
        forms = np.array([numbers.setdefault(form, len(numbers)) for each in choices for form in each.forms], int)
        owners = row_numbers(offsets_of(np.array([len(choice.forms) for choice in choices])))
        phrases, contexts = self._phrases(list(numbers)), self._contexts(choices)

        features = dict(zip(Support._fields, np.concatenate([choice.support for choice in choices]).T, strict=True))
        features["is_given"] = np.array([choice.is_given for choice in choices])[owners]
        features["is_bound"] = np.array([choice.is_bound for choice in choices])[owners]
        features["best_swap"] = np.fmax(features["swap"], features["lemma_swap"])
        features["given_share"] = features["given"] / (features["asked"] + 1)
        features["repeats"] = contexts.topics[owners, phrases.rarest[forms]] > 0
        features["same_start"] = _same_start(phrases.texts, forms, targets[owners])
        features["same_end"] = _same_start([text[::-1] for text in phrases.texts], forms, targets[owners])

        # The phrase itself is fitted to its place as well, in the last rows, to see what each form gains or loses.
        rows, places = np.concatenate([forms, targets]), np.concatenate([owners, np.arange(len(choices))])
        fit = self._counted_fit(phrases, rows, contexts.slots[:, places])
        fit |= self._company_fit(phrases.rarest[rows], contexts.company[:, places])
        for space, vectors in self._spaces.items():
            meanings = unit(phrases.words @ vectors)
            wanted = self._wanted(space, contexts) | {"target": meanings[targets]}
            cosines = _products(meanings, rows, np.stack(list(wanted.values()), axis=1), places)
            fit |= {f"{space}_{name}": values for name, values in zip(wanted, cosines.T, strict=True)}
            features[f"{space}_cosine"] = fit.pop(f"{space}_target")[: len(forms)]
        for name, values in fit.items():
            of_forms, of_target = values[: len(forms)], values[len(forms) :][owners]
            features[name], features[f"{name}_gain"] = of_forms, of_forms - of_target
            if name in ("frequency", "words", "attraction", "company"):
                features[f"target_{name}"] = of_target
        if self._tagger:
            features |= _agreement(self._tagger, phrases, forms, targets, owners, contexts)
        else:
            features |= dict.fromkeys(("can_agree", "agrees", "likeliest_tag"), np.full(len(forms), np.nan))
        return features

    def _contexts(self, choices: Sequence[Choice]) -> _Contexts:
        slots, company, topics = [], [], []
        for choice in choices:
            leftwards = self._usage.ids_of(reversed(choice.before[-TOPIC_WORDS:]))
            rightwards = self._usage.ids_of(choice.after[:TOPIC_WORDS])
            (left, far_left), (right, far_right) = ([*side, EDGE, EDGE][:2] for side in (leftwards, rightwards))
            lefts, rights = (
                ([word for word in side if word >= self._first_content] + [UNKNOWN] * _COMPANY)[:_COMPANY]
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
        words = self._bags([self._usage.ids_of(text.split(" ")) for text in texts])
        ids, starts, lengths = words.indices, words.indptr[:-1], np.diff(words.indptr)
        counts = np.where(ids == UNKNOWN, 0, self._usage.counts[ids])
        inner = np.setdiff1d(np.arange(len(ids)), starts, assume_unique=True)
        counts[inner] = self._usage.ngrams["bigrams"].seen(ids[inner - 1], ids[inner])
        ends = ids[starts], ids[starts + lengths - 1]
        return _Phrases(
            texts, *ends, np.maximum.reduceat(ids, starts), lengths, np.minimum.reduceat(counts, starts), words
        )

    def _counted_fit(self, phrases: _Phrases, rows: Ints, slots: Ints) -> Features:
        """How often the corpus has each phrase beside its neighbours, and how much more often than by chance."""
        usage, first, last = self._usage, phrases.first[rows], phrases.last[rows]
        bigrams, trigrams = usage.ngrams["bigrams"], usage.ngrams["trigrams"]
        far_left, left, right, far_right = slots[:4]
        if self._tagger:
            left, after_article = left.copy(), np.isin(left, usage.ids_of(["a", "an"])) & (left != UNKNOWN)
            left[after_article] = usage.ids_of(indefinite_article(phrases.texts[row]) for row in rows[after_article])

        def attraction(seen: Floats, word: Ints, neighbour: Ints) -> Floats:
            expected = usage.counts[word] / self._total * usage.counts[neighbour]
            return np.where((neighbour == UNKNOWN) | (word == UNKNOWN), 0, np.log((seen + 1) / (expected + 1)))

        with_left, with_right = bigrams.seen(left, first), bigrams.seen(last, right)
        fit = {
            "frequency": np.log((phrases.counts[rows] + 1) / self._total),
            "words": phrases.lengths[rows],
            "left_count": np.log1p(with_left),
            "right_count": np.log1p(with_right),
            "left_attraction": attraction(with_left, first, left),
            "right_attraction": attraction(with_right, last, right),
            "left_trigram": np.log1p(trigrams.seen(far_left, left, first)),
            "middle_trigram": np.log1p(trigrams.seen(left, first, right) * (phrases.lengths[rows] == 1)),
            "right_trigram": np.log1p(trigrams.seen(last, right, far_right)),
        }
        fit["attraction"] = fit["left_attraction"] + fit["right_attraction"]
        fit["weaker_attraction"] = np.minimum(fit["left_attraction"], fit["right_attraction"])
        fit["trigrams"] = fit["left_trigram"] + fit["middle_trigram"] + fit["right_trigram"]
        return fit

    def _company_fit(self, words: Ints, company: Ints) -> Features:
        """How much more often than by chance a word's stem stands near those of the content words around."""
        heads, others = self._usage.heads[words], self._usage.heads[company]
        seen = self._usage.ngrams["company"].seen(np.minimum(heads, others).ravel(), np.maximum(heads, others).ravel())
        expected = self._stem_counts[heads] / self._total * self._stem_counts[others] * 4 * _COMPANY
        attractions = np.log1p(seen.reshape(others.shape) / (expected + 1))
        nearest = attractions[:2].sum(axis=0)
        return {"company": attractions.sum(axis=0), "nearest_company": nearest, "best_company": attractions.max(axis=0)}

    def _wanted(self, space: str, contexts: _Contexts) -> dict[str, Floats]:
        """The kinds of word that each context asks for, as vectors of a space."""
        if space != "syntax":
            vectors = self._spaces[space]
            nearest = unit(vectors[contexts.company[:2]]).sum(axis=0)
            return {"context": unit(contexts.topics @ vectors), "nearest": nearest}
        far_left, left, right, far_right, left_content, right_content = (
            unit(vectors[np.where(words < len(vectors), words, 0)]) * ((words < len(vectors)) & (words > 0))[:, None]
            for vectors, words in zip(self._usage.neighbours, contexts.slots, strict=True)
        )
        sides = {"left": left + far_left / 2, "right": right + far_right / 2, "content": left_content + right_content}
        return sides | {"context": np.sum(list(sides.values()), axis=0)}


def _centred(vectors: Floats, weights: Floats) -> Floats:
    """Without the direction of the average sentence, to which common words are close in any context."""
    average = unit(weights.astype(np.float32) @ vectors)
    return unit(vectors - np.outer(vectors @ average, average))


def _agreement(
    tagger: Tagger, phrases: _Phrases, forms: Ints, targets: Ints, owners: Ints, contexts: _Contexts
) -> Features:
    """Whether each form can be in the inflection that the phrase has in its sentence, and whether it usually is."""
    bits = np.array([tag_bits(text) for text in phrases.texts])
    alone = tagger.alone(phrases.last, bits)
    tags = tagger.between(contexts.slots[1], alone[targets], contexts.slots[2])[owners]
    unknown = np.where((bits[forms] == 0) | (bits[targets][owners] == 0), np.nan, 0)
    return {
        "can_agree": np.einsum("rt,rt->r", tags, possible_tags(bits[forms])) + unknown,
        "agrees": np.einsum("rt,rt->r", tags, alone[forms]) + unknown,
        "likeliest_tag": tags.argmax(axis=1),
    }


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
