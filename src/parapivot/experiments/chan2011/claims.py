"""The paper's claims about rankings and thresholds, each as a statistic and the range it should lie in."""

import math
from collections.abc import Iterator
from typing import Any

from parapivot.experiments.chan2011 import published
from parapivot.experiments.chan2011.analysis import Analysis
from parapivot.experiments.statistics.results import ABOVE_ZERO, BELOW_ZERO, SAME_CORRELATION, SAME_RATING, claim

#: Each is the claim, an estimate, one to subtract from it or None, the accepted range and the published value.
Claim = tuple[str, tuple[Any, ...], tuple[Any, ...] | None, tuple[float, float], float]

_MEANING: list[Claim] = [
    ("MonoDS and BiP correlate with meaning about equally", ("tau gain", "BiP-MonoDS"), None, SAME_CORRELATION, 0.0),
    ("MonoDS correlates with meaning less than SyntBiP", ("tau gain", "SyntBiP-MonoDS"), None, BELOW_ZERO, -0.04),
    (
        "Matching labels barely changes tau for meaning",
        ("tau", "SyntBiP-matched"),
        ("tau", "SyntBiP*"),
        SAME_CORRELATION,
        -0.01,
    ),
    ("MonoDS's top bin has better meaning than BiP's", ("bin", "BiP-MonoDS", 0), ("bin", "BiP", 0), ABOVE_ZERO, 0.4),
    (
        "Meaning drops from MonoDS's top bin to its second",
        ("bin", "BiP-MonoDS", 0),
        ("bin", "BiP-MonoDS", 1),
        ABOVE_ZERO,
        0.8,
    ),
    ("Meaning rises from BiP's seventh bin to its top one", ("bin", "BiP", 0), ("bin", "BiP", 6), ABOVE_ZERO, 0.6),
    (
        "Joint thresholds give better meaning than MonoDS's top bin",
        ("joint", "BiP-MonoDS", 0),
        ("bin", "BiP-MonoDS", 0),
        ABOVE_ZERO,
        0.2,
    ),
    (
        "MonoDS's and BiP's first choices keep meaning about equally",
        ("max gain", "BiP-MonoDS", 1),
        None,
        SAME_RATING,
        0.05,
    ),
    ("The best meaning in MonoDS's top 10 is below BiP's", ("max gain", "BiP-MonoDS", 10), None, BELOW_ZERO, -0.09),
]
_GRAMMAR: list[Claim] = [
    ("MonoDS correlates with grammar more than BiP", ("tau gain", "BiP-MonoDS"), None, ABOVE_ZERO, 0.20),
    (
        "MonoDS from outside text alone correlates with grammar more than BiP",
        ("tau gain", "BiP-MonoDS(outside)"),
        None,
        ABOVE_ZERO,
        0.20,
    ),
    (
        "MonoDS correlates with grammar more than a baseline with no corpus",
        ("tau lead", "BiP-Shape"),
        None,
        ABOVE_ZERO,
        math.nan,
    ),
    ("MonoDS correlates with grammar more than SyntBiP", ("tau gain", "SyntBiP-MonoDS"), None, ABOVE_ZERO, 0.14),
    ("MonoDS correlates with grammar more than SyntBiP*", ("tau gain", "SyntBiP-MonoDS*"), None, ABOVE_ZERO, 0.13),
    (
        "MonoDS and SyntBiP-matched correlate with grammar about equally",
        ("tau gain", "SyntBiP-matched-MonoDS"),
        None,
        SAME_CORRELATION,
        0.01,
    ),
    ("Matching labels raises tau for grammar", ("tau", "SyntBiP-matched"), ("tau", "SyntBiP*"), ABOVE_ZERO, 0.06),
    ("MonoDS's top bin has better grammar than BiP's", ("bin", "BiP-MonoDS", 0), ("bin", "BiP", 0), ABOVE_ZERO, 0.7),
    (
        "Grammar drops from MonoDS's top bin to its second",
        ("bin", "BiP-MonoDS", 0),
        ("bin", "BiP-MonoDS", 1),
        ABOVE_ZERO,
        0.4,
    ),
    (
        "Grammar rises from MonoDS's twelfth bin to its top one",
        ("bin", "BiP-MonoDS", 0),
        ("bin", "BiP-MonoDS", 11),
        ABOVE_ZERO,
        1.2,
    ),
    ("Grammar is about the same in BiP's top and seventh bins", ("bin", "BiP", 0), ("bin", "BiP", 6), SAME_RATING, 0.1),
    ("MonoDS's first choice has better grammar than BiP's", ("max gain", "BiP-MonoDS", 1), None, ABOVE_ZERO, 0.28),
    (
        "MonoDS's first choice has better grammar than SyntBiP's",
        ("max gain", "SyntBiP-MonoDS", 1),
        None,
        ABOVE_ZERO,
        0.19,
    ),
    (
        "MonoDS's lead in grammar shrinks from K = 1 to 10",
        ("max gain", "BiP-MonoDS", 1),
        ("max gain", "BiP-MonoDS", 10),
        ABOVE_ZERO,
        0.18,
    ),
    *(
        (
            f"SyntBiP-MonoDS's top 5 have better grammar than {rival}'s",
            ("mean", "SyntBiP-MonoDS", 5),
            ("mean", rival, 5),
            ABOVE_ZERO,
            math.nan,
        )
        for rival in ("BiP", "BiP-MonoDS", "SyntBiP")
    ),
]


def claims(analysis: Analysis) -> Iterator[dict[str, Any]]:
    """Those that the analysis has the estimates for. Its tables must have been made."""
    aspect, estimates = analysis.aspect, analysis.estimates
    positive: list[Claim] = [
        (
            f"{name} correlates with {aspect}",
            ("tau", name),
            None,
            ABOVE_ZERO,
            published.value(published.TABLE3, name, aspect),
        )
        for name in list(published.TABLE3)[:4]
    ]
    for text, first, second, accepted, value in positive + (_GRAMMAR if aspect == "grammar" else _MEANING):
        if not analysis.on_five_points and not first[0].startswith("tau"):
            # Shares of votes span 1 where ratings span 4, and have no published value.
            accepted, value = (accepted[0] / 4, accepted[1] / 4), math.nan
        if first in estimates and (second is None or second in estimates):
            ours = estimates[first] - estimates[second] if second else estimates[first]
            yield claim(text, analysis.heading["judgments"], ours, accepted, value)
