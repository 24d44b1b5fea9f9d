"""Pairs of phrases, with the quantities that several methods share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from parapivot.core.arrays import Floats, Ints, number
from parapivot.core.keys import phrase_keys
from parapivot.monolingual.vectors.space import phrase_cosines
from parapivot.scores.evidence import Evidence
from parapivot.scores.sources import Scoring, Sources
from parapivot.translation.pivot.probability import Pivoted, pivot_pairs
from parapivot.translation.pivot.syntactic import Constrained


@dataclass(frozen=True)
class Pairs:
    evidence: Evidence
    first: Ints  # e1 and e2, as indices into the evidence's phrases
    second: Ints
    table: str = "phrases"  # or "words", to pivot over word links

    @classmethod
    def of(
        cls,
        phrases: Sequence[str],
        paraphrases: Sequence[str],
        sources: Sources,
        scoring: Scoring,
        threads: int = 1,
    ) -> "Pairs":
        """From normalised phrases."""
        both = pa.array([*phrases, *paraphrases], pa.large_string())
        ids, examples = number(phrase_keys(both))
        return cls(Evidence(both.take(examples), sources, scoring, threads), ids[: len(phrases)], ids[len(phrases) :])

    def __len__(self) -> int:
        return len(self.first)

    def texts(self) -> tuple[pa.Array, pa.Array]:
        return self.evidence.phrases.take(self.first), self.evidence.phrases.take(self.second)

    def _remember(self, name: str, compute: Any) -> Any:
        # functools.cached_property would make all threads share one lock before Python 3.12.
        if name not in self.__dict__:
            self.__dict__[name] = compute()
        return self.__dict__[name]

    @property
    def pivoted(self) -> Pivoted:
        counts = self.evidence.counts(self.table)
        return self._remember("_pivoted", lambda: pivot_pairs(counts, self.first, self.second))

    @property
    def constrained(self) -> Constrained:
        return self._remember("_constrained", lambda: self.evidence.labelled().best(self.first, self.second))

    @property
    def vector_cosine(self) -> Floats:
        arrays = *self.evidence.vectors(), self.evidence.words().offsets
        return self._remember("_vector_cosine", lambda: phrase_cosines(*arrays, self.first, self.second))
