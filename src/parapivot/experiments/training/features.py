"""The workflow's step that computes the corpus features of the rated pairs."""

from pathlib import Path

import pandas as pd

from parapivot.core.job import Job
from parapivot.scores.learned.features import corpus_features
from parapivot.scores.lists import pairs_of
from parapivot.scores.scoring import score


def rated_pairs(inputs: dict[str, Path]) -> pd.DataFrame:
    """The rows of `evaluation.pairs`, then those of `evaluation.lists`; `role` tells which."""
    parts = [pd.read_parquet(inputs[role] / "judgments.parquet").assign(role=role) for role in ("pairs", "lists")]
    return pd.concat(parts, ignore_index=True).query("aspect == 'meaning'").reset_index(drop=True)


def rated_features(job: Job) -> None:
    pairs = pairs_of(job, rated_pairs(job.inputs))
    baselines = score(pairs, ["bip", "ppdb", "mipa"])
    pd.DataFrame(corpus_features(pairs) | baselines).to_parquet(job.out / "features.parquet")
