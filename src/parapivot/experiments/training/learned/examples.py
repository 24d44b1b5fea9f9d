"""The workflow's steps that give the rated pairs their features."""

from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.scores.features.named import OF_CORPORA, Features
from parapivot.scores.features.pretrained import encoded_views
from parapivot.scores.lists import PairScorer
from parapivot.scores.scoring import score
from parapivot.scores.sources import Scoring, Sources

BASELINES = ["bip", "ppdb", "mipa"]


def rated_pairs(judgments: dict[str, Path]) -> pd.DataFrame:
    """The rows of `evaluation.pairs`, then those of `evaluation.lists`; `role` tells which."""
    parts = [pd.read_parquet(judgments[role] / "judgments.parquet").assign(role=role) for role in ("pairs", "lists")]
    return pd.concat(parts, ignore_index=True).query("aspect == 'meaning'").reset_index(drop=True)


def rated_features(judgments: dict[str, Path], sources: Sources, scoring: Scoring, out: Path, threads: int) -> None:
    """In one corpus."""
    pairs = PairScorer(sources, scoring, threads).pairs(rated_pairs(judgments))
    groups = [*OF_CORPORA, "wordnet"] if "wordnet" in sources.model_fields_set else OF_CORPORA
    pd.DataFrame(Features(pairs).table(groups) | score(pairs, BASELINES)).to_parquet(out / "features.parquet")


def encode_rated(judgments: dict[str, Path], sources: Sources, out: Path, threads: int) -> None:
    rated = rated_pairs(judgments)
    for name, view in encoded_views(rated["phrase"].tolist(), rated["candidate"].tolist(), sources, threads).items():
        np.save(out / f"{name}.npy", view)
