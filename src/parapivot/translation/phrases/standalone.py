"""A whole phrase table in one process, for `parapivot phrases`.

The workflow's shards must agree on phrases without seeing each other, and so hash them. One process can
number them in the table's final order from the start: its instances are spilled once and sorted once.
"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa
from xopen import xopen

from parapivot.core.arrays import Ints, offsets_of, sort_order
from parapivot.core.config import Phrases
from parapivot.core.parallel import blocks, thread_map
from parapivot.core.storage import atomic
from parapivot.core.tables import columns_of, join_buckets, read_bucket, write_buckets, write_parquet
from parapivot.translation.phrases.adding import add_up, conditionals
from parapivot.translation.phrases.extraction import extract
from parapivot.translation.phrases.lexical import corpus_factors, weighted_patterns
from parapivot.translation.phrases.moses import COUNTS, SCORES, Spelling, link_texts, moses_lines
from parapivot.translation.phrases.ordering import OrderedPhrases
from parapivot.translation.phrases.tables import Aligned

Result = TypeVar("Result")
_TOKENS_A_BUCKET = 30_000
_FEWEST_SHARDS = 8
_LARGEST_SHARD = 100_000


class _Table:
    """Spills the corpus's instances in buckets of consecutive pivots."""

    def __init__(self, corpus: Aligned, settings: Phrases, scratch: Path, threads: int) -> None:
        self._corpus, self._settings, self._threads = corpus, settings, threads
        sides = thread_map(lambda text: OrderedPhrases.of(text, settings.max_length), corpus[:2], threads)
        self._targets, self._pivots = sides
        self._factors = corpus_factors(*corpus)
        self._buckets = len(corpus.pivot.tokens) // _TOKENS_A_BUCKET + 1
        shards = blocks(len(corpus.target), min(_LARGEST_SHARD, len(corpus.target) // _FEWEST_SHARDS + 1))
        self._spills = {scratch / str(rows.start): rows for rows in shards}
        self._target_counts = np.zeros(len(self._targets.starts), np.int32)
        for ids in thread_map(self._spill, list(self._spills), threads, "extracting"):
            np.add.at(self._target_counts, ids, np.int32(1))

    def _spill(self, path: Path) -> Ints:
        """Returns the targets of the shard's instances."""
        corpus, rows = self._corpus, self._spills[path]
        found = extract(*corpus.select(np.r_[rows]), self._settings)
        found.target_starts[:] += corpus.target.offsets[rows.start]
        found.pivot_starts[:] += corpus.pivot.offsets[rows.start]
        columns = weighted_patterns(found, self._factors) | {
            "target_id": self._targets.at(found.target_starts, found.target_lengths),
            "pivot_id": self._pivots.at(found.pivot_starts, found.pivot_lengths),
        }
        buckets = columns["pivot_id"] // (len(self._pivots.starts) // self._buckets + 1)
        order, edges = sort_order(buckets), offsets_of(np.bincount(buckets, minlength=self._buckets))
        write_buckets(path, {name: column[order] for name, column in columns.items()}, edges)
        return columns["target_id"]

    def _rows(self, convert: Callable[[dict[str, np.ndarray]], Result]) -> Iterator[Result]:
        def bucket_rows(bucket: int) -> Result:
            columns = columns_of(join_buckets(read_bucket(path, bucket) for path in self._spills)[0])
            pivots = columns["pivot_id"] - columns["pivot_id"].min(initial=len(self._pivots.starts))
            columns |= {"count": np.ones(len(pivots), np.int32), "pivot_count": np.bincount(pivots)[pivots]}
            pairs = add_up(columns, "pivot_id", "target_id")
            pairs["target_count"] = self._target_counts[pairs["target_id"]].astype(np.int64)
            return convert(pairs | conditionals(pairs["count"], pairs["target_count"], pairs["pivot_count"]))

        return thread_map(bucket_rows, range(self._buckets), self._threads, "writing")

    def tables(self) -> Iterator[pa.Table]:
        def table(pairs: dict[str, np.ndarray]) -> pa.Table:
            return pa.table(
                {
                    "pivot": self._corpus.pivot.phrases(*self._pivots.spans(pairs["pivot_id"])),
                    "target": self._corpus.target.phrases(*self._targets.spans(pairs["target_id"])),
                    **{name: pairs[name] for name in SCORES},
                    "links": link_texts(pairs["links"]).dictionary_decode(),
                    **{name: pairs[name] for name in COUNTS},
                }
            )

        return self._rows(table)

    def moses_text(self) -> Iterator[Ints]:
        target, pivot = thread_map(Spelling.of, self._corpus[:2], self._threads)

        def lines(pairs: dict[str, np.ndarray]) -> Ints:
            pivots = pivot.phrases(*self._pivots.spans(pairs["pivot_id"]))
            return moses_lines(pivots, target.phrases(*self._targets.spans(pairs["target_id"])), pairs)

        return self._rows(lines)


def write_table(corpus: Aligned, settings: Phrases, path: Path, threads: int) -> None:
    """Moses' text if the name ends in .txt or .txt.gz, and else Parquet. Both are in Moses' order."""
    with atomic(path) as partial, tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        table = _Table(corpus, settings, Path(scratch), threads)
        if not path.name.endswith((".txt", ".txt.gz")):
            write_parquet(partial, table.tables())
            return
        with xopen(partial, "wb", threads=0) as file:
            for lines in table.moses_text():
                file.write(lines.data)
