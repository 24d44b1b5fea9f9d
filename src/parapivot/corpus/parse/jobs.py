"""The workflow's steps for syntax."""

from pathlib import Path

import numpy as np

from parapivot.core.arrays import ranges
from parapivot.core.shards import Shard
from parapivot.core.tables import read_column, read_rows, row_count
from parapivot.core.text import Text
from parapivot.corpus.parse import dependencies
from parapivot.corpus.parse.constituents import from_dependencies
from parapivot.corpus.parse.treebank import from_trees


def parse(tokens: Path, parser: dependencies.Parser, share: float, out: Path, parse_store: Path) -> None:
    """The `share` of sentences to parse is chosen by their hashes, so that shards do not matter."""
    text = Text.load(tokens / "target")
    rows = np.flatnonzero(read_column(tokens / "sentences.parquet", "hash") / 2**64 <= share)
    chosen = text.select(rows)
    found = from_dependencies(dependencies.parse(chosen, parser, parse_store), chosen.offsets)
    places = ranges(text.offsets[rows], chosen.lengths).astype(np.int32)
    found._replace(starts=places[found.starts], ends=places[found.ends - 1] + 1).save(out / "constituents.parquet")


def import_trees(tokens: Path, lines: Path, trees: Path, out: Path, shard: Shard) -> None:
    rows = shard.rows(row_count(lines / "lines.parquet"))
    own = read_rows(lines / "lines.parquet", rows)["line"].combine_chunks()
    from_trees(own, Text.load(tokens / "target"), trees, rows.start + 1).save(out / "constituents.parquet")
