"""A whole phrase table in one process, for `parapivot phrases`."""

import tempfile
from pathlib import Path

import numpy as np
from xopen import xopen

from parapivot.core.config import Phrases
from parapivot.core.parallel import blocks, thread_map
from parapivot.core.storage import atomic
from parapivot.core.tables import write_parquet
from parapivot.phrases.gathering import gather
from parapivot.phrases.lexical import gather_unlinked
from parapivot.phrases.moses import moses_lines, readable_rows
from parapivot.phrases.tables import Aligned, count_phrases, count_words

_LARGEST_SHARD = 100_000


def build_table(corpus: Aligned, settings: Phrases, scratch: Path, threads: int) -> Path:
    """The folder of the corpus's count table, made within `scratch`."""
    size = min(_LARGEST_SHARD, len(corpus.target) // threads + 1)
    shards = blocks(len(corpus.target), size)

    def folder(name: str) -> Path:
        (scratch / name).mkdir()
        return scratch / name

    def words_of(rows: slice) -> Path:
        count_words(corpus.select(np.r_[rows]), counts := folder(f"words-{rows.start}"))
        return counts

    def phrases_of(rows: slice) -> Path:
        count_phrases(corpus.select(np.r_[rows]), settings, words, counts := folder(f"phrases-{rows.start}"))
        return counts

    word_counts = list(thread_map(words_of, shards, threads))
    gather(word_counts, words := folder("words"), threads)
    gather_unlinked(word_counts, words)
    gather(list(thread_map(phrases_of, shards, threads, "extracting")), table := folder("phrases"), threads)
    return table


def write_table(corpus: Aligned, settings: Phrases, path: Path, threads: int) -> None:
    """Moses' text if the name ends in .txt or .txt.gz, and else Parquet."""
    with atomic(path) as partial, tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        table = build_table(corpus, settings, Path(scratch), threads)
        if not path.name.endswith((".txt", ".txt.gz")):
            write_parquet(partial, readable_rows(table, threads))
            return
        with xopen(partial, "wb", threads=0) as file:
            for lines in readable_rows(table, threads, moses_lines):
                file.write(memoryview(lines))
