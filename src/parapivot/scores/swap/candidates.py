"""The pairs that a lexicon chooses from: each phrase's best by equation 4, by the dictionaries alone, and its pool."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Ints, distinct, find, pack
from parapivot.core.keys import phrase_keys
from parapivot.profile.words import are_words
from parapivot.scores.swap.pool import Pool
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.table import CountTable, texts_of

#: Loose edges fill a phrase's list with its own pieces and extensions, so `swap` reads this many times further down.
_DEPTH = 3


class CandidatePairs(NamedTuple):
    """In the order of the entries. Within one, those of equation 4 come first, and best first."""

    phrases: pa.Array  # entries and candidates, sorted by key
    first: Ints
    second: Ints
    by_pivoting: Bools  # false for those that are only there for `swap` to choose from

    def where(self, kept: Bools | Ints) -> "CandidatePairs":
        """Some of the pairs, with only their own phrases."""
        used, ids = np.unique(np.r_[self.first[kept], self.second[kept]], return_inverse=True)
        first, second = np.split(ids.astype(np.int32), 2)
        return CandidatePairs(self.phrases.take(used), first, second, self.by_pivoting[kept])


class Offers(NamedTuple):
    """Candidates from one source."""

    owners: Ints  # among the entries
    texts: pa.DictionaryArray
    by_pivoting: Bools

    def where(self, kept: Bools) -> "Offers":
        return Offers(self.owners[kept], self.texts.filter(kept), self.by_pivoting[kept])


def pivoted(entries: pa.Array, tables: list[CountTable], top: int, deep: Bools, min_count: int, threads: int) -> Offers:
    """Each entry's `top` by equation 4, of those that occur `min_count` times; a `deep` phrase's next ones too."""
    found = CandidateFinder(tables, phrase_keys(entries), min_count).best(top * _DEPTH if deep.any() else top, threads)
    is_top = np.arange(len(found.phrases)) - np.searchsorted(found.phrases, found.phrases) < top
    kept = is_top | (deep & are_words(entries) & np.array(pc.match_substring(entries, " "), bool))[found.phrases]
    keys = found.keys[kept]
    vocabulary = distinct(keys)
    ids, texts = find(vocabulary, keys), texts_of(tables, vocabulary).cast(pa.large_string())
    offers = Offers(found.phrases[kept], pa.DictionaryArray.from_arrays(ids, texts), is_top[kept])
    return offers.where(offers.by_pivoting | are_words(texts)[ids])


def pooled(entries: pa.Array, pool: Pool) -> Offers:
    owners, texts = pool.candidates(entries)
    return Offers(owners, texts.dictionary_encode(), np.zeros(len(owners), bool))


def candidate_pairs(entries: pa.Array, offers: list[Offers]) -> CandidatePairs:
    """For distinct, normalised phrases. A pair that is offered twice counts as its first offer."""
    texts = pa.concat_arrays([entries.cast(pa.large_string()), *(own.texts.dictionary for own in offers)])
    known, examples = np.unique(phrase_keys(texts), return_index=True)
    seconds = [find(known, phrase_keys(own.texts.dictionary))[np.array(own.texts.indices)] for own in offers]
    owners, second = (np.concatenate(parts).astype(np.int32) for parts in ([own.owners for own in offers], seconds))
    by_pivoting = np.concatenate([own.by_pivoting for own in offers])
    pairs = CandidatePairs(texts.take(examples), find(known, phrase_keys(entries))[owners], second, by_pivoting)
    rows = np.unique(pack(owners, second), return_index=True)[1]
    rows = rows[pairs.first[rows] != pairs.second[rows]]
    return pairs.where(rows[np.lexsort((rows, owners[rows]))])
