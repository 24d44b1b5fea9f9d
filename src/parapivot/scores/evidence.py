"""What the corpora say about a fixed list of phrases. Each part is loaded or counted when first asked for."""

import threading
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Floats, Ints
from parapivot.core.config import MonoDS
from parapivot.core.keys import phrase_keys
from parapivot.core.parallel import blocks, thread_map
from parapivot.core.text import Text
from parapivot.monolingual.contexts.events import Events, add_batches, count_events, feature_keys
from parapivot.monolingual.contexts.matrix import ContextMatrix, Cosines
from parapivot.monolingual.contexts.stored import StoredContexts
from parapivot.monolingual.contexts.unigrams import Unigrams
from parapivot.monolingual.signatures.lsh import Batch, Projection, Signatures, sign, weighted_events
from parapivot.monolingual.vectors.space import WordVectors
from parapivot.scores.sources import Scoring, Sources
from parapivot.translation.pivot.syntactic import LabelledCounts
from parapivot.translation.pivot.table import Counts, CountTable, open_tables

Result = TypeVar("Result")
_PHRASES_A_BLOCK = 20_000


def once(method: Callable[..., Result]) -> Callable[..., Result]:
    """Compute a method's result for given arguments once, also when threads ask at the same time."""

    @wraps(method)
    def remembered(evidence: "Evidence", *arguments: Any) -> Result:
        if (method, arguments) not in evidence.known:
            with evidence.lock:
                if (method, arguments) not in evidence.known:
                    evidence.known[method, arguments] = method(evidence, *arguments)
        return evidence.known[method, arguments]

    return remembered


class Evidence:
    def __init__(self, phrases: pa.Array, sources: Sources, scoring: Scoring, threads: int = 1) -> None:
        """The phrases are normalised, distinct and sorted by key."""
        self.phrases, self.keys = phrases, phrase_keys(phrases)
        self.sources, self.scoring, self.threads = sources, scoring, threads
        self.known: dict[Any, Any] = {}
        self.lock = threading.RLock()

    @property
    def monods(self) -> MonoDS:
        assert self.scoring.monods, "no method needs `signatures`"
        return self.scoring.monods

    @once
    def words(self) -> Text:
        return Text.from_lists(pc.utf8_split_whitespace(self.phrases)).emptied(np.array(pc.equal(self.phrases, "")))

    def tables(self, kind: str) -> list[CountTable]:
        """`phrases`, `words` or `labelled`: one table a bitext."""
        return open_tables(getattr(self.sources, kind), self.threads)

    @once
    def counts(self, kind: str) -> list[Counts]:
        return [table.counts(self.keys) for table in self.tables(kind)]

    @once
    def labelled(self) -> LabelledCounts:
        return LabelledCounts(self.tables("labelled"), self.keys, self.scoring.min_label_count)

    @once
    def unigrams(self) -> Unigrams:
        return Unigrams.load(self.sources.unigrams)

    @once
    def _stored_contexts(self) -> StoredContexts | None:
        return StoredContexts(self.sources.contexts, self.keys) if self.sources.contexts else None

    @once
    def events(self) -> Events:
        if stored := self._stored_contexts():
            return stored.events()
        longest, words = int(self.words().lengths.max(initial=1)), self.unigrams().keys
        occurrences = np.zeros(len(self.keys), np.int64)

        def scan(shard: Path) -> Events:
            events, own = count_events(shard, self.keys, longest, self.scoring.width, self.scoring.held_out)
            return events.renumbered(own, words)

        def batches() -> Iterator[tuple[Ints, Ints]]:
            for part in thread_map(scan, self.sources.text, self.threads, "counting contexts"):
                occurrences[:] += part.occurrences
                yield part.events, part.counts

        return Events(*add_batches(batches()), occurrences)

    @once
    def occurrences(self) -> Ints:
        """In the monolingual text."""
        is_word, counts = self.words().lengths <= 1, self.unigrams().counts_of(self.keys)
        if is_word.all():
            return counts
        return np.where(is_word, counts, (self._stored_contexts() or self.events()).occurrences)

    @once
    def log_probabilities(self) -> Floats:
        """log p(e) in the monolingual text; NaN for a phrase that it lacks."""
        return np.log(np.where(self.occurrences() > 0, self.occurrences(), np.nan) / self.unigrams().total)

    @once
    def contexts(self, weighting: str) -> ContextMatrix:
        if weighting == "ppmi":
            return self._context_counts().ppmi(self.unigrams())
        return self._context_counts()

    def _context_counts(self) -> ContextMatrix:
        if stored := self._stored_contexts():
            return stored.matrix(len(self.unigrams().keys))
        return ContextMatrix.from_events(self.events(), len(self.unigrams().keys))

    @once
    def cosines(self, weighting: str) -> Cosines:
        return Cosines(self.contexts(weighting))

    @once
    def signatures(self, bits: int) -> Signatures:
        if self.sources.signatures:
            return Signatures.load(self.sources.signatures / "signatures.parquet", self.keys)
        monods = self.monods
        projection = Projection.draw(bits, monods.pool, self.scoring.seed)
        features = feature_keys(self.unigrams().keys, self.scoring.width)
        events, ppmi = self.events(), self.contexts("ppmi") if monods.weighting == "ppmi" else None

        def sign_block(rows: slice) -> Signatures:
            phrases = range(rows.start, rows.stop)
            own = slice(*np.searchsorted(events.events, [rows.start << 32, rows.stop << 32]))
            batch = weighted_events(ppmi, phrases) if ppmi else (events.events[own], events.counts[own])
            return sign([Batch(*batch, features)], phrases, projection)

        parts = thread_map(sign_block, blocks(len(self.keys), _PHRASES_A_BLOCK), self.threads)
        return Signatures(*map(np.concatenate, zip(*parts, strict=True)))

    @once
    def vectors(self) -> tuple[Floats, Ints]:
        """The word vectors, and the row of each token of `words`."""
        space = WordVectors.load(self.sources.vectors)
        return space.vectors, space.rows(self.words())
