"""The three kinds of count table, for one shard."""

from pathlib import Path
from typing import NamedTuple

from parapivot.core.arrays import Ints
from parapivot.core.config import Phrases
from parapivot.core.text import Text
from parapivot.corpus.parse.constituents import Constituents
from parapivot.corpus.parse.labels import SpanLabels
from parapivot.translation.align.links import Links
from parapivot.translation.phrases.counting import count_instances, count_occurrences, label_keys
from parapivot.translation.phrases.extraction import extract, word_links
from parapivot.translation.phrases.lexical import count_unlinked, shard_factors


class Aligned(NamedTuple):
    target: Text
    pivot: Text
    links: Links

    @classmethod
    def load(cls, tokens: Path, links: Path) -> "Aligned":
        target, pivot = (Text.load(tokens / side).lowercased() for side in ("target", "pivot"))
        return cls(target, pivot, Links.load(links / "links.parquet"))

    def select(self, rows: Ints) -> "Aligned":
        return Aligned(self.target.select(rows), self.pivot.select(rows), self.links.select(rows))


def count_words(shard: Aligned, folder: Path) -> None:
    count_instances(shard.target, shard.pivot, word_links(*shard), folder)
    count_unlinked(*shard, folder)


def count_phrases(shard: Aligned, settings: Phrases, word_table: Path, folder: Path, buckets: int) -> None:
    factors = shard_factors(*shard, word_table)
    count_instances(shard.target, shard.pivot, extract(*shard, settings), folder, factors, buckets=buckets)


def count_ngrams(target: Text, max_length: int, folder: Path) -> None:
    count_occurrences(target.keys(*target.ngrams(max_length)), folder)


def count_labelled(shard: Aligned, settings: Phrases, constituents: Constituents, folder: Path, buckets: int) -> None:
    span_labels = SpanLabels(constituents, shard.target.offsets, settings.max_length)
    instances = extract(*shard, settings)
    instances = instances.select(span_labels.exist(instances.target_starts, instances.target_lengths))
    labels = span_labels.of(instances.target_starts, instances.target_lengths)
    count_instances(shard.target, shard.pivot, instances, folder, labels=labels, buckets=buckets)
    spans = span_labels.spans()
    count_occurrences(shard.target.keys(*spans) + label_keys(span_labels.of(*spans)), folder)
