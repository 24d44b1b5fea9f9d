"""Measures of ranked substitutes. Each takes one list a target, best first, and gives a share with its interval."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np

from parapivot.experiments.statistics.bootstrap import Bootstrap, Estimate
from parapivot.experiments.substitutes.targets import Target, TargetSet

Lists = Sequence[Sequence[str]]
#: How far down a list each measure looks for a substitute that a person gave.
DEPTHS = {"first": 1, "top3": 3, "top10": 10, "pool": math.inf}
_SWORDS_DEPTH = 10


class Measures:
    """Estimates from one instance share their resamples, so the difference of two is a paired comparison."""

    def __init__(self, targets: TargetSet, resamples: int = 1000, seed: int = 1) -> None:
        self._targets, self._phrases = targets.targets, np.array(targets.phrases)
        self._bootstrap = Bootstrap(self._phrases, resamples, seed)

    def whole_lists(self, lists: Lists) -> dict[str, Estimate]:
        """Shares of all targets, so an empty list counts as wrong. `answered` is the share that are not empty."""
        ranks = np.array([first_hit(target, listed) for target, listed in zip(self._targets, lists, strict=True)])
        shares = {name: self._mean(np.isfinite(ranks) & (ranks <= depth)) for name, depth in DEPTHS.items()}
        return shares | {"answered": self._mean([len(listed) > 0 for listed in lists])}

    def gap(self, rankings: Lists) -> Estimate:
        """For rankings of the targets' own candidates."""
        return self._mean([gap(target.given, ranked) for target, ranked in zip(self._targets, rankings, strict=True)])

    def concordance(self, scores: Sequence[Sequence[float]]) -> Estimate:
        """For scores of the targets' own candidates, in their order."""
        return self._mean([concordance(target, each) for target, each in zip(self._targets, scores, strict=True)])

    def lenient_f(self, lists: Lists) -> Estimate:
        """SWORDS' F@10 over acceptable substitutes (most votes in favour), with unjudged ones skipped."""
        hits, offered, wanted = [], [], []
        for target, listed in zip(self._targets, lists, strict=True):
            lemmas = dict.fromkeys(target.spelled(each) for each in listed)
            judged = [each for each in lemmas if each in target.candidates][:_SWORDS_DEPTH]
            acceptable = {each for each, share in target.given.items() if share > 0.5}
            hits.append(len(acceptable.intersection(judged)))
            offered.append(len(judged))
            wanted.append(min(len(acceptable), _SWORDS_DEPTH))
        with np.errstate(invalid="ignore"):
            return Estimate(2 * self._mean(hits).replicates / self._mean(np.add(offered, wanted)).replicates)

    def _mean(self, values: Sequence[float] | np.ndarray) -> Estimate:
        """Over the targets for which the measure is defined."""
        values = np.asarray(values, float)
        defined = ~np.isnan(values)
        return self._bootstrap.mean(values[defined], self._phrases[defined])


def first_hit(target: Target, paraphrases: Sequence[str]) -> float:
    """The rank, from 1, of the first paraphrase that a person gave; infinite if there is none."""
    return next((rank for rank, paraphrase in enumerate(paraphrases, 1) if target.weight(paraphrase)), math.inf)


def gap(given: Mapping[str, float], ranked: Sequence[str]) -> float:
    """Generalised average precision (Kishida 2005; Thater et al. 2010); NaN if nothing was given."""

    def summed_precisions(weights: list[float]) -> float:
        totals = enumerate(accumulate(weights), 1)
        return sum(total / rank for (rank, total), weight in zip(totals, weights, strict=True) if weight)

    if not given:
        return math.nan
    ideal = summed_precisions(sorted(given.values(), reverse=True))
    return summed_precisions([given.get(candidate, 0.0) for candidate in ranked]) / ideal


def concordance(target: Target, scores: Sequence[float]) -> float:
    """Of the pairs of candidates that people judged differently, the share that the scores order alike.

    A tie counts half, so 0.5 is chance. An undefined score is the lowest. NaN if all were judged the same.
    """
    weights = np.array([target.given.get(candidate, 0.0) for candidate in target.candidates])
    values = np.nan_to_num(np.array(scores, float), nan=-np.inf)
    better, worse = np.nonzero(weights[:, None] > weights)
    if not len(better):
        return math.nan
    return float(np.mean((values[better] > values[worse]) + 0.5 * (values[better] == values[worse])))
