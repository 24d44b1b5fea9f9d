"""The workflow's steps for word links."""

import numpy as np

from parapivot.core.arrays import offsets_of
from parapivot.core.config import Training
from parapivot.core.job import Job
from parapivot.core.tables import read_column, read_rows, row_count
from parapivot.core.text import Text
from parapivot.translation.align.links import Links
from parapivot.translation.align.model import Aligner, train, training_sample

_SIDES = ("target", "pivot")


def train_aligner(job: Job) -> None:
    settings, shards = Training(**job.settings), job.inputs["tokens"]
    usable = [~read_column(shard / "sentences.parquet", "skipped") for shard in shards]
    starts = offsets_of(np.array([len(flags) for flags in usable]))
    sample = training_sample(np.concatenate(usable), settings.max_training_pairs)
    parts = np.split(sample, np.searchsorted(sample, starts[1:-1]))
    target, pivot = (
        Text.concatenate(
            [
                Text.load(shard / side).select(rows - start).lowercased()
                for shard, rows, start in zip(shards, parts, starts, strict=False)
            ]
        )
        for side in _SIDES
    )
    train(target, pivot, settings, job.threads).save(job.out)


def align(job: Job) -> None:
    target, pivot = (Text.load(job.inputs["tokens"] / side).lowercased() for side in _SIDES)
    aligner = Aligner.load(job.inputs["aligner"], job.settings["null_probability"])
    aligner.align(target, pivot, job.settings["threshold"], job.threads).save(job.out / "links.parquet")


def import_links(job: Job) -> None:
    lines, tokens = job.inputs["lines"] / "lines.parquet", job.inputs["tokens"]
    rows = job.rows(row_count(lines))
    target, pivot = (Text.load(tokens / side).lengths for side in _SIDES)
    links = read_rows(lines, rows)["line"].to_pylist()
    Links.from_pharaoh(links, (target, pivot), job.inputs["links"], rows.start + 1).save(job.out / "links.parquet")
