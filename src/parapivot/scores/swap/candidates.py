"""The pairs that `swap` chooses from: each phrase's best by equation 4, and its pool or its core's best."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Bools, Ints, distinct, find, pack
from parapivot.core.keys import phrase_keys
from parapivot.scores.swap.cores import cores
from parapivot.scores.swap.pool import Pool
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.table import CountTable, texts_of


class CandidatePairs(NamedTuple):
    """In the order of the entries. Within one, those of equation 4 come first, and best first."""

    phrases: pa.Array  # entries and candidates, sorted by key
    first: Ints
    second: Ints
    by_pivoting: Bools  # false for those that only the pool has

    def where(self, kept: Bools | Ints) -> "CandidatePairs":
        """Some of the pairs, with only their own phrases."""
        used, ids = np.unique(np.r_[self.first[kept], self.second[kept]], return_inverse=True)
        first, second = np.split(ids.astype(np.int32), 2)
        return CandidatePairs(self.phrases.take(used), first, second, self.by_pivoting[kept])


def candidate_pairs(
    entries: pa.Array, tables: list[CountTable], pool: Pool | None, top: int, min_count: int, threads: int = 1
) -> CandidatePairs:
    """For distinct, normalised phrases. A candidate of equation 4 must occur `min_count` times."""
    entries = entries.cast(pa.large_string())
    keys = phrase_keys(entries)
    expressions, core_keys = cores(entries, tables, pool.language) if pool else (np.empty(0, int), keys[:0])
    found = CandidateFinder(tables, np.r_[keys, core_keys], min_count).best(top, threads)
    owners, pooled = pool.candidates(entries) if pool else (np.empty(0, int), entries[:0])
    texts = pa.concat_arrays([entries, texts_of(tables, distinct(found.keys)).cast(entries.type), pooled])
    known, examples = np.unique(phrase_keys(texts), return_index=True)

    owners = np.r_[np.r_[np.arange(len(keys)), expressions][found.phrases], owners].astype(np.int32)
    seconds = find(known, np.r_[found.keys, phrase_keys(pooled)]).astype(np.int32)
    rows = np.unique(pack(owners, seconds), return_index=True)[1]
    by_pivoting = np.arange(len(owners)) < np.count_nonzero(found.phrases < len(keys))
    pairs = CandidatePairs(texts.take(examples), find(known, keys)[owners], seconds, by_pivoting)
    rows = rows[pairs.first[rows] != pairs.second[rows]]  # a core lists its own expression
    return pairs.where(rows[np.lexsort((rows, owners[rows]))])
