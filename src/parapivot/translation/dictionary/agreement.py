"""In which languages, and in which sense, the dictionaries translate two phrases alike."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, Keys, offsets_of, ranges, row_numbers, run_starts
from parapivot.core.matrices import RowProducts, grouping, unit
from parapivot.core.text import Text
from parapivot.translation.pivot.table import Counts, CountTable


class SharedSense(NamedTuple):
    """For each pair, the first phrase's sense of which the second has most translations."""

    rows: Ints  # in senses.parquet; -1 if it has none of any named sense
    shared: Floats  # how many of them it has
    size: Floats  # how many the sense has


class Agreement:
    """For a fixed list of phrases, by their sorted keys."""

    def __init__(self, folder: Path, keys: Keys, counts: Counts) -> None:
        """`counts` are the table's for those keys."""
        pivots = pq.read_table(folder / "pivots.parquet", columns=["language"])["language"].combine_chunks()
        self.languages = pivots.unique().sort()
        self._by_language = grouping(np.array(pc.index_in(pivots, self.languages)), len(self.languages)).T.tocsr()
        cells = np.ones(len(counts.joint), np.int32), counts.pivot_rows[counts.pivot_ids], counts.offsets
        self._pivots = sparse.csr_array(cells, (len(keys), len(pivots)))

        self._senses = pq.read_table(folder / "senses.parquet")
        owners, rows = self._senses["target_id"].to_numpy(), CountTable(folder).rows(keys)
        self._first_senses, self._ends = np.searchsorted(owners, rows), np.searchsorted(owners, rows, "right")
        lists = self._senses["pivot_ids"].combine_chunks()
        self._sizes = np.array(pc.list_value_length(lists))
        cells = np.ones(self._sizes.sum(), np.int32), np.array(lists.flatten()), offsets_of(self._sizes)
        of_senses = sparse.csr_array(cells, (len(lists), len(pivots)))
        self._products = RowProducts(sparse.vstack([of_senses, self._pivots], format="csr"))

    @cached_property
    def parts(self) -> Floats:
        """For each phrase, the root of each part of speech's share of its translations."""
        kinds = self._senses["part"].combine_chunks().dictionary_encode()
        counts = self._ends - self._first_senses
        senses, sums = (
            ranges(self._first_senses, counts),
            np.zeros((len(counts), len(kinds.dictionary) + 1), np.float32),
        )
        np.add.at(sums, (row_numbers(offsets_of(counts)), np.array(kinds.indices)[senses]), self._sizes[senses])
        return unit(np.sqrt(sums))

    def agreeing(self, firsts: Ints, seconds: Ints) -> sparse.csr_array:
        """A row for each pair, with the number of its shared pivots in each of `languages`."""
        listed = np.diff(self._pivots.indptr) > 0
        rows = np.flatnonzero(listed[firsts] & listed[seconds])
        shared = (self._pivots[firsts[rows]] * self._pivots[seconds[rows]]) @ self._by_language
        return grouping(rows, len(firsts)) @ shared

    def shared_sense(self, firsts: Ints, seconds: Ints) -> SharedSense:
        counts = (self._ends - self._first_senses)[firsts]
        senses, pairs = ranges(self._first_senses[firsts], counts), row_numbers(offsets_of(counts))
        shared = self._products.between(senses, len(self._sizes) + seconds[pairs])
        order = np.flatnonzero(shared)
        order = order[np.lexsort((self._sizes[senses[order]], -shared[order], pairs[order]))]
        best = order[run_starts(pairs[order])]
        found = SharedSense(np.full(len(firsts), -1), np.zeros(len(firsts)), np.full(len(firsts), np.nan))
        for column, values in zip(found, (senses[best], shared[best], self._sizes[senses[best]]), strict=True):
            column[pairs[best]] = values
        return found

    def described(self, firsts: Ints, seconds: Ints) -> dict[str, pa.Array]:
        """A lexicon's columns `languages`, `part` and `sense`."""
        agreeing, rows = self.agreeing(firsts, seconds).sorted_indices(), self.shared_sense(firsts, seconds).rows
        languages = pc.utf8_trim_whitespace(Text(self.languages, agreeing.indices, agreeing.indptr).strings())
        senses = self._senses.select(["part", "sense"]).take(pa.array(rows, mask=rows < 0))
        return {"languages": languages, "part": senses["part"], "sense": senses["sense"]}
