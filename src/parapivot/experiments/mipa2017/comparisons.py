"""Paired tests between methods, and the slides' claim that MIPA comes first."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from parapivot.experiments.statistics.bootstrap import Estimate
from parapivot.experiments.statistics.results import ABOVE_ZERO, claim

#: The slides' other methods. Their plain pivoting may be smoothed or not, so both count.
RIVALS = ["bip", "bip_kn", "ppdb", "pmi", "cos"]


def comparison(metric: str, first: str, second: str, difference: Estimate) -> dict[str, Any]:
    return {
        "metric": metric,
        "method": first,
        "against": second,
        **difference.columns("difference"),
        "p": difference.p_value(),
    }


def comparisons(metric: str, estimates: dict[str, Estimate]) -> Iterator[dict[str, Any]]:
    for second, first in combinations(estimates, 2):
        yield comparison(metric, first, second, estimates[first] - estimates[second])


def mipa_is_best(metric: str, judgments: str, estimates: dict[str, Estimate]) -> Iterator[dict[str, Any]]:
    for rival in RIVALS:
        yield claim(f"mipa beats {rival} in {metric}", judgments, estimates["mipa"] - estimates[rival], ABOVE_ZERO)
