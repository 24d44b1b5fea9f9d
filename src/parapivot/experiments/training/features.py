"""The workflow's step that computes the corpus features of the rated pairs."""

from pathlib import Path

import pandas as pd

from parapivot.scores.learned.features import corpus_features
from parapivot.scores.lists import PairScorer
from parapivot.scores.scoring import score
from parapivot.scores.sources import Scoring, Sources


def rated_pairs(judgments: dict[str, Path]) -> pd.DataFrame:
    """The rows of `evaluation.pairs`, then those of `evaluation.lists`; `role` tells which."""
    parts = [pd.read_parquet(judgments[role] / "judgments.parquet").assign(role=role) for role in ("pairs", "lists")]
    return pd.concat(parts, ignore_index=True).query("aspect == 'meaning'").reset_index(drop=True)


def rated_features(judgments: dict[str, Path], sources: Sources, scoring: Scoring, out: Path, threads: int) -> None:
    pairs = PairScorer(sources, scoring, threads).pairs(rated_pairs(judgments))
    baselines = score(pairs, ["bip", "ppdb", "mipa"])
    pd.DataFrame(corpus_features(pairs) | baselines).to_parquet(out / "features.parquet")
