"""More candidates for single words: other spellings, and the lemmas that share their translations, inflected alike.

A compound gets those of each of its words, where the text has the result: price rise for price hike.
With WordNet, words and expressions also get what it puts beside them.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from parapivot.core.arrays import Bools, Ints, number, offsets_of, ranges, row_numbers
from parapivot.core.keys import phrase_keys
from parapivot.core.matrices import grouping, ranks_within_rows, scaled
from parapivot.core.text import Text
from parapivot.language.senses import Senses, wordnet_senses
from parapivot.language.spelling import spelling_keys
from parapivot.profile.stages import Profile
from parapivot.profile.translations import Translations, best_of_product
from parapivot.profile.words import UNKNOWN, Words

_FIT_MARGIN = 0.5
_FORMS_A_LEMMA = 2
_SENSES = 4  # of each part of speech, give their synonyms as candidates
_NEAR_SENSES, _NEAR_WORDS = 2, 2  # also give the commonest words of broader and similar synsets
_MIN_LISTED_COUNT = 7  # of a lemma that WordNet proposes, in the running text


class Pool:
    """`min_count` is how often a candidate's lemma must occur in the bitexts, unless WordNet proposes it."""

    def __init__(self, profile: Profile, top: int, min_count: int, wordnet: Path | None = None) -> None:
        self._profile, self._senses, words = profile, wordnet and wordnet_senses(wordnet), profile.words
        frequent = words.by_lemma(words.occurrences) >= min_count
        self._related = _related_lemmas(profile.translations, top) @ sparse.diags_array(frequent.astype(np.float32))
        self._evidence = words.occurrences
        if self._senses:
            self._related += _wordnet_lemmas(words, self._senses)
            self._evidence = np.maximum(words.occurrences, words.counts * words.is_content)
        self._related.eliminate_zeros()
        self._related.sort_indices()
        self._spellings, _ = number(phrase_keys(spelling_keys(words.texts, words.language)))
        self._spelled = scaled(grouping(self._spellings, len(words)).T.tocsr(), self._evidence >= min_count).T.tocsr()

    def evidence_for(self, phrases: pa.Array) -> Ints:
        """How often each word was seen in the text that its pool comes from; 0 for a longer phrase."""
        return self._evidence[self._profile.words.rows(phrases)]

    def entries(self, min_count: int) -> pa.Array:
        """The content words that occur somewhere, and whose lemmas occur this often."""
        words = self._profile.words
        frequent = words.by_lemma(self._evidence)[words.lemmas] >= min_count
        return words.texts.filter(frequent & words.is_content & (words.counts + words.occurrences > 0))

    def candidates(self, phrases: pa.Array) -> tuple[Ints, pa.Array]:
        """For each candidate, the index of its phrase, and its text."""
        sources = [self._of_words(phrases), self._of_compounds(phrases), self._of_wordnet(phrases)]
        owners, texts = zip(*sources, strict=True)
        return np.concatenate(owners), pa.concat_arrays(texts)

    def _of_words(self, phrases: pa.Array) -> tuple[Ints, pa.Array]:
        words = self._profile.words
        owners = np.flatnonzero(words.is_content[rows := words.rows(phrases)])
        places, forms = _inflected(self._profile, rows[owners], self._related)
        own, respelled = self._spelled[self._spellings[rows[owners]]].sorted_indices().nonzero()
        other = respelled != rows[owners][own]
        return owners[np.r_[places, own[other]]], words.texts.take(np.r_[forms, respelled[other]])

    def _of_compounds(self, phrases: pa.Array) -> tuple[Ints, pa.Array]:
        words, split = self._profile.words, Text.from_lists(pc.split_pattern(phrases, " "))
        compounds = np.flatnonzero(split.lengths == 2)
        pairs = words.rows(split.vocabulary)[split.select(compounds).tokens].reshape(-1, 2)
        is_compound = words.is_content[pairs].all(axis=1)
        compounds, (rows, ids) = compounds[is_compound], np.unique(pairs[is_compound].ravel(), return_inverse=True)
        owners, others = self._of_words(words.texts.take(rows))
        cells = np.ones(len(owners), bool), (owners, words.rows(others))
        places, replacements = sparse.csr_array(cells, (len(rows), len(words)))[ids].nonzero()
        changed = pairs[is_compound][places // 2]
        changed[np.arange(len(places)), places % 2] = replacements
        is_seen = self._profile.usage.bigrams.seen(*changed.T) > 0
        texts = Text(words.texts, changed[is_seen].ravel(), 2 * np.arange(is_seen.sum() + 1)).strings()
        return compounds[places[is_seen] // 2], texts

    def _of_wordnet(self, phrases: pa.Array) -> tuple[Ints, pa.Array]:
        """For what the profile has no lemma of."""
        listed = [
            (owner, near)
            for owner, phrase in enumerate(phrases.to_pylist())
            if self._senses and (" " in phrase or "-" in phrase)
            for near in _near_words(self._senses, phrase)
        ]
        return np.array([owner for owner, _ in listed], int), pa.array([near for _, near in listed], pa.large_string())


def _related_lemmas(translations: Translations, top: int) -> sparse.csr_array:
    """For each lemma, its best `top` neighbours and half as many again, and the best of its neighbours' neighbours."""
    nearest, shares = translations.neighbours.copy(), translations.neighbour_shares()
    nearest.data = nearest.data * (ranks_within_rows(row_numbers(nearest.indptr), nearest.data) < top + top // 2)
    return nearest + best_of_product(shares, shares.copy(), top)


def _wordnet_lemmas(words: Words, senses: Senses) -> sparse.csr_array:
    """For each lemma, the others that WordNet puts in or beside its commoner senses."""
    rows = np.flatnonzero(words.is_content)
    texts = words.texts.take(rows).to_pylist()
    pairs = [(row, other) for row, word in zip(rows, texts, strict=True) for other in _near_words(senses, word)]
    firsts = words.lemmas[[row for row, _ in pairs]]
    seconds = words.lemmas[words.rows(pa.array([other for _, other in pairs], pa.string()))]
    kept = (seconds != UNKNOWN) & (firsts != seconds) & (words.by_lemma(words.counts)[seconds] >= _MIN_LISTED_COUNT)
    return sparse.csr_array((np.ones(kept.sum(), np.float32), (firsts[kept], seconds[kept])), (len(words), len(words)))


def _near_words(senses: Senses, word: str) -> Iterator[str]:
    for synset, rank in senses.ranks(word).items():
        if rank < _SENSES and word in senses.wordnet.words[synset]:
            for kind, other, _, place in senses.neighbours(synset):
                if kind == "synonym" or (
                    kind in ("similar", "broader") and rank < _NEAR_SENSES and place < _NEAR_WORDS
                ):
                    yield other


def _inflected(profile: Profile, rows: Ints, related: sparse.csr_array) -> tuple[Ints, Ints]:
    """The forms of the words' related lemmas that agree with them best: the word's index, and the form's row."""
    words = profile.words
    lengths = np.diff(related.indptr)[words.lemmas[rows]]
    forms, form_counts = profile.forms_of(related.indices[ranges(related.indptr[words.lemmas[rows]], lengths)])
    groups = row_numbers(offsets_of(form_counts))
    places = row_numbers(offsets_of(lengths))[groups]
    rows = rows[places]
    tagged, agreeing = (words.tags[rows] > 0) & (words.tags[forms] > 0), words.tags[rows] & words.tags[forms] > 0
    kept = np.where(tagged, agreeing, _fit_best(profile, rows, forms, groups)) & words.is_content[forms]
    return places[kept], forms[kept]


def _fit_best(profile: Profile, rows: Ints, forms: Ints, groups: Ints) -> Bools:
    """Where no table gives the inflections, the endings decide among the forms that the text has."""
    counts = profile.words.counts[forms]
    fits = np.where(counts > 0, profile.agreement(rows, forms) + 0.1 * np.log1p(counts), -np.inf)
    best = np.full(groups.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, groups, fits)
    return (fits > best[groups] - _FIT_MARGIN) & (ranks_within_rows(groups, fits) < _FORMS_A_LEMMA)
