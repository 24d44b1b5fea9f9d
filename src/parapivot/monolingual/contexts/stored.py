"""The contexts that the workflow has added up, of which a job may read some phrases only."""

from pathlib import Path

import numpy as np

from parapivot.core.arrays import Ints, Keys, find, offsets_of, pack, row_numbers
from parapivot.core.tables import read_column, read_groups
from parapivot.monolingual.contexts.events import Events
from parapivot.monolingual.contexts.matrix import ContextMatrix


class StoredContexts:
    def __init__(self, folder: Path, keys: Keys) -> None:
        """The keys are sorted, and all among those that were counted."""
        self._path, phrases = folder / "contexts.parquet", folder / "phrases.parquet"
        counted = read_column(phrases, "key")
        rows = find(counted, keys)
        assert (rows >= 0).all(), "the contexts were counted for other phrases"
        self._wanted = np.zeros(len(counted), bool)
        self._wanted[rows] = True
        self._offsets = offsets_of(read_column(phrases, "features")[rows])
        self.occurrences: Ints = read_column(phrases, "occurrences")[rows]

    def events(self) -> Events:
        features, counts = self._cells(np.int64)
        return Events(pack(row_numbers(self._offsets), features), counts, self.occurrences)

    def matrix(self, words: int) -> ContextMatrix:
        return ContextMatrix(self._offsets, *self._cells(np.float32), words)

    def _cells(self, count_type: type) -> tuple[Ints, np.ndarray]:
        features, counts = np.empty(self._offsets[-1], np.int32), np.empty(self._offsets[-1], count_type)
        start = 0
        for group in read_groups(self._path, ["phrase_id", "feature_id", "count"]):
            wanted = self._wanted[group["phrase_id"].to_numpy()]
            end = start + int(np.count_nonzero(wanted))
            features[start:end] = group["feature_id"].to_numpy()[wanted]
            counts[start:end] = group["count"].to_numpy()[wanted]
            start = end
        return features, counts
