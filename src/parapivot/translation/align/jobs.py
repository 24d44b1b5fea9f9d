"""The workflow's steps for word links."""

from pathlib import Path

import numpy as np

from parapivot.core.arrays import offsets_of
from parapivot.core.config import Training
from parapivot.core.shards import Shard
from parapivot.core.tables import read_column, read_rows, row_count
from parapivot.core.text import Text
from parapivot.translation.align.links import Links
from parapivot.translation.align.model import Aligner, train, training_sample

_SIDES = ("target", "pivot")


def train_aligner(tokens: list[Path], settings: Training, out: Path, threads: int) -> None:
    usable = [~read_column(shard / "sentences.parquet", "skipped") for shard in tokens]
    starts = offsets_of(np.array([len(flags) for flags in usable]))
    sample = training_sample(np.concatenate(usable), settings.max_training_pairs)
    parts = np.split(sample, np.searchsorted(sample, starts[1:-1]))

    def sampled(side: str) -> Text:
        shards = zip(tokens, parts, starts, strict=False)
        return Text.concatenate(
            [Text.load(own / side).select(rows - start).lowercased() for own, rows, start in shards]
        )

    train(sampled("target"), sampled("pivot"), settings, threads).save(out)


def align(tokens: Path, aligner: Path, threshold: float, null_probability: float, out: Path, threads: int) -> None:
    target, pivot = (Text.load(tokens / side).lowercased() for side in _SIDES)
    Aligner.load(aligner, null_probability).align(target, pivot, threshold, threads).save(out / "links.parquet")


def import_links(tokens: Path, lines: Path, links: Path, out: Path, shard: Shard) -> None:
    rows = shard.rows(row_count(lines / "lines.parquet"))
    target, pivot = (Text.load(tokens / side).lengths for side in _SIDES)
    own = read_rows(lines / "lines.parquet", rows)["line"].to_pylist()
    Links.from_pharaoh(own, (target, pivot), links, rows.start + 1).save(out / "links.parquet")
