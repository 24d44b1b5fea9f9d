"""The workflow's steps that choose which pairs the lexicon scores."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pydantic import BaseModel

from parapivot.core.arrays import Bools, Ints, number
from parapivot.core.keys import phrase_keys
from parapivot.core.shards import Shard
from parapivot.core.storage import write_json
from parapivot.core.tables import row_count, write_parquet
from parapivot.core.text import phrase_list
from parapivot.profile.stages import Profile
from parapivot.profile.words import WORD, Words, are_words
from parapivot.scores.swap.candidates import CandidatePairs, candidate_pairs, pivoted, pooled
from parapivot.scores.swap.pool import Pool
from parapivot.translation.pivot.table import frequent_phrases, occurrences, open_tables, texts_of

#: By the number of distinct phrase pairs: how often an entry, and a candidate, must occur unless set.
_MIN_COUNTS = {5e6: (2, 1), 25e6: (3, 2), np.inf: (5, 2)}
#: Where entries are limited, a word's occurrence counts as this many of a longer phrase.
_WORD_WEIGHT = 10
_MIN_DEEP_COUNT = 8


class Limits(BaseModel, extra="forbid", frozen=True):
    """As in the config's section `lexicon`."""

    min_count: int | None = None
    min_candidate_count: int | None = None
    top: int
    max_entries: int | None = None
    only_lemmas: bool = False


class PoolSources(BaseModel, extra="forbid", frozen=True):
    profile: Path
    translations: Path
    wordnet: Path | None = None


class Choices(BaseModel, extra="forbid", frozen=True):
    """What entries and candidates are chosen from."""

    phrases: list[Path]
    dictionary: Path | None = None  # also the last of `phrases`
    pool: PoolSources | None = None
    expressions: Path | None = None  # the only phrases of several words that get an entry, if entries are limited


class Chooser:
    """Which phrases get an entry, and which candidates each has."""

    def __init__(self, choices: Choices, limits: Limits, threads: int) -> None:
        self._tables, self._top, self._threads = open_tables(choices.phrases, threads), limits.top, threads
        self._dictionary = self._tables[-1:] if choices.dictionary else []
        pairs = sum(row_count(table.pairs) for table in self._tables if table not in self._dictionary)
        usual_count, usual_candidate_count = next(counts for limit, counts in _MIN_COUNTS.items() if pairs < limit)
        self.min_count = limits.min_count or usual_count
        self._min_candidate_count = limits.min_candidate_count or usual_candidate_count
        self._max_entries, self._expressions, self._pool = limits.max_entries, choices.expressions, None
        self._lemmas: pa.Array | None = None
        if pool := choices.pool:
            profile = Profile(pool.profile, pool.translations)
            self._lemmas = _lemmas(profile.words) if limits.only_lemmas else None
            self._pool = Pool(profile, limits.top, self._min_candidate_count, pool.wordnet)

    @cached_property
    def _terms(self) -> pa.Array:
        terms = texts_of(self._dictionary, frequent_phrases(self._dictionary, 1)) if self._dictionary else pa.array([])
        return terms.cast(pa.large_string())

    def _is_wanted(self, phrases: pa.Array) -> Bools:
        if self._lemmas is None:
            return np.ones(len(phrases), bool)
        return np.array(pc.is_in(phrases, pa.concat_arrays([self._lemmas, self._terms])))

    def entries(self, always: Sequence[str] = ()) -> pa.Array:
        """The frequent phrases, the dictionaries' terms and the words whose forms are frequent together, in order."""
        parts = [texts_of(self._tables, frequent_phrases(self._tables, self.min_count))]
        parts.append(self._terms)
        if self._pool:
            parts.append(self._pool.entries(self.min_count))
        texts = pa.concat_arrays([part.cast(pa.large_string()) for part in parts])
        if self._expressions:
            expressions = pq.read_table(self._expressions / "expressions.parquet")["phrase"]
            texts = pa.concat_arrays([texts.filter(is_word(texts) | is_among(texts, always)), *expressions.chunks])
        texts = texts.filter(self._is_wanted(texts)).unique().sort()
        if self._max_entries:
            texts = texts.take(np.sort(by_merit(texts, self.counts(texts), always)[: self._max_entries]))
        return texts

    def counts(self, phrases: pa.Array) -> Ints:
        """In the bitexts and dictionaries; for a word that WordNet may serve, in the other text if that has more."""
        counts = occurrences(self._tables, phrase_keys(phrases))
        return np.maximum(counts, self._pool.evidence_for(phrases)) if self._pool else counts

    def pairs(self, entries: pa.Array, thorough: bool = False) -> CandidatePairs:
        """Rare phrases are many and seldom expressions, so their lists stay short unless the search is `thorough`."""
        has_pool, top, threads = self._pool is not None, self._top, self._threads
        deep = np.full(len(entries), has_pool)
        if has_pool and not (thorough or self._expressions):
            deep = self.counts(entries) >= _MIN_DEEP_COUNT
        offers = [pivoted(entries, self._tables, top, deep, self._min_candidate_count, threads)]
        if self._dictionary:  # whose terms may be too rare for the list above, or be crowded out of it
            terms = pivoted(entries, self._dictionary, top, np.zeros_like(deep), 1, threads)
            offers.append(terms._replace(by_pivoting=terms.by_pivoting & (not has_pool)))
        if self._pool:
            offers.append(pooled(entries, self._pool))
        found = candidate_pairs(entries, offers)
        if self._lemmas is not None:
            found = found.where(self._is_wanted(found.phrases)[found.second])
            found.by_pivoting[:] = False
        if self._max_entries:
            found = found.where(are_words(found.phrases)[found.second])
            if self._pool:  # a small lexicon has no room for what swap would not choose
                found.by_pivoting[:] = False
        return found


def candidates(choices: Choices, limits: Limits, always: list[str], out: Path, shard: Shard, threads: int) -> None:
    """For a stretch of the alphabet: its entries, every phrase involved, sorted by key, and the pairs of their ids."""
    chooser = Chooser(choices, limits, threads)
    entries = chooser.entries(always)
    entries = entries[shard.rows(len(entries))]
    write_parquet(out / "entries.parquet", [pa.table({"phrase": entries, "occurrences": chooser.counts(entries)})])
    found = chooser.pairs(entries)
    involved = phrase_list(found.phrases).append_column("occurrences", pa.array(chooser.counts(found.phrases)))
    write_parquet(out / "phrases.parquet", [involved])
    columns = {"phrase_id": found.first, "paraphrase_id": found.second, "by_pivoting": found.by_pivoting}
    write_parquet(out / "pairs.parquet", [pa.table(columns)])
    write_json(out / "limits.json", {"min_count": chooser.min_count, "max_entries": limits.max_entries})


def _lemmas(words: Words) -> pa.Array:
    return words.texts.filter(words.is_lemma & words.in_dictionary & words.is_content)


def is_word(phrases: pa.Array) -> Bools:
    return np.array(pc.match_substring_regex(phrases, WORD), bool)


def is_among(phrases: pa.Array, listed: Sequence[str]) -> Bools:
    return np.array(pc.is_in(phrases, pa.array(listed, phrases.type)))


def by_merit(phrases: pa.Array, counts: Ints, always: Sequence[str]) -> Ints:
    """The order in which phrases get the room of a small lexicon."""
    merit = counts * np.where(pc.match_substring(phrases, " "), 1.0, _WORD_WEIGHT)
    return np.argsort(-np.where(is_among(phrases, always), np.inf, merit), kind="stable")


def lexicon_phrases(candidates: list[Path], out: Path) -> None:
    """The phrases of all shards, each once, sorted by key."""
    phrases = pq.read_table(candidates[0] / "phrases.parquet")
    for shard in candidates[1:]:
        phrases = pa.concat_tables([phrases, pq.read_table(shard / "phrases.parquet")])
        _, examples = number(phrases["key"].to_numpy())
        phrases = phrases.take(examples)
    write_parquet(out / "phrases.parquet", [phrases])
