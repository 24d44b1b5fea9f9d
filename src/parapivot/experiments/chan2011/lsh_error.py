"""How far the cosine from signatures is from the exact one, against the number of bits."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from parapivot.core.arrays import Floats
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.scores.lists import PairScorer

_BITS = [16, 32, 64, 128, 256, 512, 1024, 2048]
_PAIRS = 5_000


def lsh_error(scorer: PairScorer, scores: Path, resampling: Resampling) -> Iterator[dict[str, Any]]:
    """On a sample of the rated pairs that MonoDS scores."""
    rated = pd.read_parquet(scores / "scored.parquet").dropna(subset="monods")
    rated = rated.drop_duplicates(["phrase", "candidate"]).query("phrase != candidate")
    rated = rated.iloc[np.random.default_rng(resampling.seed).permutation(len(rated))[:_PAIRS]]
    pairs = scorer.pairs(rated)
    exact = pairs.evidence.cosines(pairs.evidence.monods.weighting).between(pairs.first, pairs.second)[:, 0]
    longest = pairs.evidence.signatures(_BITS[-1])
    bootstrap = resampling.over(rated["phrase"])
    for bits in _BITS:
        estimates = longest._replace(bits=longest.bits[:, : bits // 8]).cosine(pairs.first, pairs.second)
        error = bootstrap.mean(np.abs(estimates - exact), rated["phrase"])
        yield {
            "bits": bits,
            **error.columns("error"),
            "theory": expected_error(exact, bits).mean(),
            "pairs": len(rated),
        }


def expected_error(cosines: Floats, bits: int) -> Floats:
    """With ideal hyperplanes each bit differs with probability angle / pi (Charikar 2002)."""
    distances = np.arange(bits + 1)
    chances = stats.binom.pmf(distances, bits, np.arccos(cosines.clip(-1, 1))[:, None] / np.pi)
    return np.sum(chances * np.abs(np.cos(np.pi * distances / bits) - cosines[:, None]), axis=1)
