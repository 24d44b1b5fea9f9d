"""More candidates for single words: other spellings, and the lemmas that share their translations, inflected alike."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from parapivot.core.arrays import Bools, Ints, Keys, find, number, offsets_of, ranges, row_numbers, take
from parapivot.core.keys import phrase_keys
from parapivot.scores.relations.spelling import spelling_keys
from parapivot.scores.swap.profiles import Profiles
from parapivot.scores.swap.translations import best_of_product, scaled

_FIT_MARGIN = 0.5
_FORMS_A_LEMMA = 2


class Pool:
    """`min_count` is how often a candidate's lemma must occur in the bitexts, unless WordNet proposes it."""

    def __init__(
        self, profiles: Profiles, language: str, top: int, min_count: int, wordnet: Path | None = None
    ) -> None:
        self.language, self._profiles, vocabulary = language, profiles, profiles.vocabulary
        frequent = vocabulary.by_lemma(vocabulary.occurrences) >= min_count
        self._related = _related_lemmas(profiles, top) @ sparse.diags_array(frequent.astype(np.float32))
        self._evidence = vocabulary.occurrences
        if wordnet:
            from parapivot.scores.swap.senses import wordnet_lemmas

            self._related += wordnet_lemmas(vocabulary, wordnet)
            self._evidence = np.maximum(vocabulary.occurrences, vocabulary.counts)
        self._related.eliminate_zeros()
        self._related.sort_indices()
        spellings, _ = number(phrase_keys(spelling_keys(vocabulary.words, language)))
        self._spellings = sparse.csr_array((np.ones(len(spellings)), (np.arange(len(spellings)), spellings)))
        self._spelled = scaled(self._spellings, self._evidence >= min_count).T.tocsr()

    def evidence_for(self, keys: Keys) -> Ints:
        """How often each word was seen in the text that its pool comes from; 0 for a longer phrase."""
        return take(self._evidence, find(self._profiles.vocabulary.keys, keys), 0)

    def entries(self, min_count: int) -> pa.Array:
        """The content words that occur somewhere, and whose lemmas occur this often."""
        vocabulary = self._profiles.vocabulary
        frequent = vocabulary.by_lemma(self._evidence)[vocabulary.lemma_ids] >= min_count
        return vocabulary.words.filter(
            frequent & vocabulary.is_content & (vocabulary.counts + vocabulary.occurrences > 0)
        )

    def candidates(self, keys: Keys) -> tuple[Ints, pa.Array]:
        """For each candidate, the index of its phrase among the keys, and its text."""
        vocabulary = self._profiles.vocabulary
        rows = find(vocabulary.keys, keys)
        phrases = np.flatnonzero((rows >= 0) & vocabulary.is_content[rows])
        places, forms = _inflected(self._profiles, rows[phrases], self._related)
        own, respelled = (self._spellings[rows[phrases]] @ self._spelled).sorted_indices().nonzero()
        other = respelled != rows[phrases][own]
        return phrases[np.r_[places, own[other]]], vocabulary.words.take(np.r_[forms, respelled[other]])


def ranks_within_rows(rows: Ints, scores: np.ndarray) -> Ints:
    """From 0, for the highest score among those with the same sorted row number. Ties keep their order."""
    ranks = np.empty(len(rows), np.int32)
    ranks[np.lexsort((-scores, rows))] = np.arange(len(rows)) - np.searchsorted(rows, rows)
    return ranks


def _related_lemmas(profiles: Profiles, top: int) -> sparse.csr_array:
    """For each lemma, its best `top` neighbours and half as many again, and the best of its neighbours' neighbours."""
    nearest = profiles.neighbours.copy()
    shares = scaled(nearest, 1 / nearest.sum(axis=1).clip(min=1e-30))
    nearest.data *= ranks_within_rows(row_numbers(nearest.indptr), nearest.data) < top + top // 2
    return nearest + best_of_product(shares, shares.copy(), top)


def _inflected(profiles: Profiles, words: Ints, related: sparse.csr_array) -> tuple[Ints, Ints]:
    """The forms of the words' related lemmas that agree with them best: the word's index, and the form's row."""
    vocabulary = profiles.vocabulary
    own = vocabulary.lemma_ids[words]
    lengths = np.diff(related.indptr)[own]
    forms, form_counts = profiles.forms_of(related.indices[ranges(related.indptr[own], lengths)])
    groups = row_numbers(offsets_of(form_counts))
    places = row_numbers(offsets_of(lengths))[groups]
    words = words[places]
    tagged = (vocabulary.tags[words] > 0) & (vocabulary.tags[forms] > 0)
    agreeing = vocabulary.tags[words] & vocabulary.tags[forms] > 0
    kept = np.where(tagged, agreeing, _fit_best(profiles, words, forms, groups)) & vocabulary.is_content[forms]
    return places[kept], forms[kept]


def _fit_best(profiles: Profiles, words: Ints, forms: Ints, groups: Ints) -> Bools:
    """Where no table gives the inflections, the endings decide among the forms that the text has."""
    counts = profiles.vocabulary.counts[forms]
    fits = np.where(counts > 0, profiles.fit(words, forms) + 0.1 * np.log1p(counts), -np.inf)
    best = np.full(groups.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, groups, fits)
    return (fits > best[groups] - _FIT_MARGIN) & (ranks_within_rows(groups, fits) < _FORMS_A_LEMMA)
