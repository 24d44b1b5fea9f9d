"""Bootstrap intervals over source phrases. Estimates from one `Bootstrap` share resamples, so they pair."""

import warnings
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from parapivot.core.arrays import Floats

#: A mean over fewer phrases gets no interval: resampling so few would make it look certain.
_FEWEST_CLUSTERS = 5


@dataclass(frozen=True)
class Estimate:
    replicates: Floats  # the first is from the data as they are

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(np.round(self.replicates - other.replicates, 12))  # so that equal values differ by 0

    @property
    def value(self) -> float:
        return float(self.replicates[0])

    def columns(self, name: str, prefix: str = "") -> dict[str, float]:
        """The value, and the ends of its 95% percentile interval."""
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # nothing to average is NaN
            low, high = np.nanpercentile(self.replicates[1:], [2.5, 97.5])
        return {name: self.value, f"{prefix}low": low, f"{prefix}high": high}

    def p_value(self) -> float:
        """Two-sided, for the value being 0."""
        resampled = self.replicates[1:][~np.isnan(self.replicates[1:])]
        rarer_side = min(np.sum(resampled <= 0), np.sum(resampled >= 0))
        return min(1.0, 2 * (rarer_side + 1) / (len(resampled) + 1))


class Bootstrap:
    def __init__(self, clusters: Any, resamples: int, seed: int) -> None:
        self._clusters = pd.Index(sorted(set(clusters)))
        size = max(len(self._clusters), 1)
        draws = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), resamples)
        self._weights = np.vstack([np.ones(size), draws])

    def _sums(self, values: Any, clusters: Any) -> Floats:
        totals = np.bincount(self._clusters.get_indexer(clusters), np.asarray(values, float), self._weights.shape[1])
        return np.einsum("rc,c->r", self._weights, totals)  # not BLAS, whose sums depend on its threads

    def mean(self, values: Any, clusters: Any) -> Estimate:
        with np.errstate(invalid="ignore"):
            replicates = self._sums(values, clusters) / self._sums(np.ones(len(values)), clusters)
        if len(set(clusters)) < _FEWEST_CLUSTERS:
            replicates[1:] = np.nan
        return Estimate(replicates)

    def pearson(self, first: Any, second: Any, clusters: Any) -> Estimate:
        x, y = np.asarray(first, float), np.asarray(second, float)
        mx, my, mxx, myy, mxy = (self.mean(values, clusters).replicates for values in (x, y, x * x, y * y, x * y))
        with np.errstate(invalid="ignore", divide="ignore"):
            return Estimate((mxy - mx * my) / np.sqrt((mxx - mx**2) * (myy - my**2)))

    def spearman(self, first: Any, second: Any, clusters: Any) -> Estimate:
        """A row drawn n times counts as n tied rows."""
        rows = self._clusters.get_indexer(clusters)
        levels = [np.unique(np.asarray(values), return_inverse=True)[1] for values in (first, second)]

        def correlation(weights: Floats) -> float:
            ties = [np.bincount(level, weights) for level in levels]
            x, y = (
                (tie.cumsum() - tie / 2 - weights.sum() / 2)[level] for tie, level in zip(ties, levels, strict=True)
            )
            return np.sum(weights * x * y) / np.sqrt(np.sum(weights * x * x) * np.sum(weights * y * y))

        with np.errstate(invalid="ignore"):
            return Estimate(np.array([correlation(weights[rows]) for weights in self._weights]))


def sign_test(differences: Any) -> dict[str, float]:
    """Exact and one-tailed, for the differences being positive. Ties are dropped."""
    differences = np.round(differences, 12)
    wins, losses = int(np.sum(differences > 0)), int(np.sum(differences < 0))
    p = stats.binomtest(wins, wins + losses, alternative="greater").pvalue if wins + losses else np.nan
    return {"wins": wins, "losses": losses, "p": p}


class Resampling(NamedTuple):
    resamples: int
    seed: int

    def over(self, clusters: Any) -> Bootstrap:
        return Bootstrap(clusters, self.resamples, self.seed)
