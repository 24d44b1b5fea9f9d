"""Reading a few rows of a lexicon's count tables, without waiting for numba to start."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.columns import arrow_integers, numpy_numbers
from parapivot.lexicon.stored import StoredLexicon

_64_BITS = 2**64 - 1


def phrase_key(phrase: str) -> int:
    """What `core.keys.phrase_keys` gives."""
    key = 0
    for word in phrase.encode().split(b" "):
        word_key = 1
        for byte in word:
            word_key = _mix((word_key * 257 + byte) & _64_BITS)
        key = (_mix(key) + word_key) & _64_BITS
    return key


def _mix(key: int) -> int:
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    key = (key ^ key >> 27) * 0x94D049BB133111EB & _64_BITS
    return key ^ key >> 31


class StoredCounts:
    """One corpus's phrase table. Each call reads a row group once at most."""

    def __init__(self, stored: StoredLexicon, folder: str) -> None:
        self._stored, self._folder = stored, folder
        self._known: dict[str, dict[str, Any]] = {}  # the rows of targets.parquet that were read

    def occurrences(self, phrases: Collection[str]) -> dict[str, int]:
        """Of those phrases that have a translation."""
        return {phrase: target["occurrences"] for phrase, target in self._targets(phrases).items()}

    def total(self, phrase: str) -> int:
        """c(e), over all of its pivots."""
        return self._targets([phrase]).get(phrase, {}).get("count", 0)

    def pivot_counts(self, phrases: Collection[str]) -> dict[str, dict[int, int]]:
        """c(e,f) for each phrase e, by the row of the pivot f."""
        by_row = {target["row"]: phrase for phrase, target in self._targets(phrases).items()}
        counts: dict[str, dict[int, int]] = {phrase: {} for phrase in phrases}
        with self._stored.table(f"{self._folder}/pairs.parquet") as file:
            for pair in _rows_with(file, "target_id", by_row, ["pivot_id", "count"]):
                counts[by_row[pair["target_id"]]][pair["pivot_id"]] = pair["count"]
        return counts

    def pivots(self, rows: Collection[int]) -> dict[int, tuple[str, int]]:
        """The text and c(f) of each."""
        found: dict[int, tuple[str, int]] = {}
        first_row = 0
        with self._stored.table(f"{self._folder}/pivots.parquet") as file:
            for group in range(file.num_row_groups):
                end = first_row + file.metadata.row_group(group).num_rows
                if within := [row for row in rows if first_row <= row < end]:
                    places = arrow_integers(np.array(within) - first_row)
                    pivots = file.read_row_group(group, ["phrase", "count"]).take(places).to_pydict()
                    found.update(zip(within, zip(pivots["phrase"], pivots["count"], strict=True), strict=True))
                first_row = end
            return {row: found[row] for row in rows}

    def _targets(self, phrases: Collection[str]) -> dict[str, dict[str, Any]]:
        if by_key := {phrase_key(phrase): phrase for phrase in phrases if phrase not in self._known}:
            with self._stored.table(f"{self._folder}/targets.parquet") as file:
                targets = _rows_with(file, "key", by_key, ["count", "occurrences"])
            self._known.update({by_key[target["key"]]: target for target in targets})
        return {phrase: self._known[phrase] for phrase in phrases if phrase in self._known}


def _rows_with(file: pq.ParquetFile, name: str, values: Collection[int], columns: list[str]) -> list[dict[str, Any]]:
    """Those whose sorted column `name` has one of the values, each with its number as `row`."""
    found, first_row = [], 0
    for group in range(file.num_row_groups):
        metadata = file.metadata.row_group(group)
        bounds = metadata.column(file.schema_arrow.names.index(name)).statistics
        lowest, highest = bounds.min_raw & _64_BITS, bounds.max_raw & _64_BITS  # Parquet's integers are signed
        if within := [value for value in values if lowest <= value <= highest]:
            table = file.read_row_group(group, [name, *columns])
            column = numpy_numbers(table[name])
            wanted = np.array(within, column.dtype)
            starts, ends = column.searchsorted(wanted), column.searchsorted(wanted, "right")
            places = np.concatenate(list(map(np.arange, starts, ends)))
            rows: pa.Table = table.take(arrow_integers(places))
            found += rows.append_column("row", arrow_integers(first_row + places)).to_pylist()
        first_row += metadata.num_rows
    return found
