"""The workflow's steps for count tables."""

from pathlib import Path

from parapivot.core.config import Phrases
from parapivot.corpus.parse.constituents import Constituents
from parapivot.translation.phrases import tables
from parapivot.translation.phrases.gathering import gather
from parapivot.translation.phrases.lexical import gather_unlinked


def count_words(tokens: Path, links: Path, out: Path) -> None:
    aligned = tables.Aligned.load(tokens, links)
    tables.count_words(aligned, out)
    tables.count_ngrams(aligned.target, 1, out)


def word_table(shards: list[Path], out: Path, threads: int) -> None:
    gather(shards, out, threads)
    gather_unlinked(shards, out)


def count_phrases(tokens: Path, links: Path, words: Path, phrases: Phrases, buckets: int, out: Path) -> None:
    aligned = tables.Aligned.load(tokens, links)
    tables.count_phrases(aligned, phrases, words, out, buckets)
    tables.count_ngrams(aligned.target, phrases.max_length, out)


def count_labelled(tokens: Path, links: Path, parses: Path, phrases: Phrases, buckets: int, out: Path) -> None:
    constituents = Constituents.load(parses / "constituents.parquet")
    tables.count_labelled(tables.Aligned.load(tokens, links), phrases, constituents, out, buckets)


def phrase_table(shards: list[Path], out: Path, threads: int) -> None:
    gather(shards, out, threads)
