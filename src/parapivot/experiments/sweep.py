"""The workflow's step that compares a sweep's variants.

Variants score different pairs. So each metric is given on the variant's own pairs and on those that every
variant scores by that method, where it is also paired with the baseline's.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parapivot.experiments.statistics.bootstrap import Bootstrap, Estimate, Resampling
from parapivot.experiments.statistics.ranking import judged_lists, kendall_taus, ranked, retrieval
from parapivot.experiments.statistics.results import judgments_name, write_table
from parapivot.experiments.statistics.splits import is_development

_IDENTITY = ["set", "item", "aspect"]


def sweep_table(
    scores: dict[str, Path],
    variants: list[tuple[str, dict[str, Any]]],
    methods: list[str],
    development: bool,
    pairs: str | None,
    lists: str | None,
    correct: float,
    resampling: Resampling,
    out: Path,
) -> None:
    """`pairs` and `lists` name sets of judgments. A variant is its name, and what its rows say of it."""
    scored = {}
    for name, _ in variants:
        rows = pd.read_parquet(scores[name] / "scored.parquet")
        if development:
            rows = rows[((rows["set"] == pairs) & is_development(rows)) | (rows["set"] == "swords-dev")]
        scored[name] = rows.set_index(_IDENTITY, drop=False).rename_axis([None] * 3)
    write_table(out / "sweep.tsv", _compare(scored, variants, methods, lists, correct, resampling))


def _compare(
    scored: dict[str, pd.DataFrame],
    variants: list[tuple[str, dict[str, Any]]],
    methods: list[str],
    lists: str | None,
    correct: float,
    resampling: Resampling,
) -> Iterator[dict[str, Any]]:
    for (name, aspect), rated in scored["baseline"].groupby(["set", "aspect"], sort=False):
        bootstrap = resampling.over(rated["phrase"])
        for method in methods:
            own = {
                variant: table.reindex(rated.index).dropna(subset=method)
                for variant, table in scored.items()
                if method in table
            }
            common = rated.index[np.all([rated.index.isin(table.index) for table in own.values()], axis=0)]
            for metric, measure in _metrics(bootstrap, method, name == lists, correct).items():
                shared = {variant: measure(table.loc[common]) for variant, table in own.items()}
                for variant, values in variants:
                    if variant not in own:
                        continue
                    row = {"variant": variant, **values, "judgments": judgments_name(rated), "aspect": aspect}
                    row |= {"method": method, "metric": metric, "coverage": len(own[variant]) / len(rated)}
                    row |= {"pairs": len(own[variant]), **measure(own[variant]).columns("own", "own_")}
                    row |= {"common_pairs": len(common), **shared[variant].columns("common")}
                    if "baseline" in shared:
                        row |= (shared[variant] - shared["baseline"]).columns("gain", "gain_")
                    yield row


def _metrics(
    bootstrap: Bootstrap, method: str, is_lists: bool, correct: float
) -> dict[str, Callable[[pd.DataFrame], Estimate]]:
    def tau(pairs: pd.DataFrame) -> Estimate:
        taus = kendall_taus(pairs, method, ["phrase", "sentence"]).dropna()
        return bootstrap.mean(taus, taus.index.get_level_values("phrase"))

    def listed(pairs: pd.DataFrame, metric: str) -> Estimate:
        lists, correct_counts = judged_lists(pairs, correct)
        values = retrieval(ranked(lists, method, ["phrase"]), correct_counts, np.inf)[metric]
        return bootstrap.mean(values, values.index)

    if is_lists:
        return {"mrr": lambda pairs: listed(pairs, "mrr"), "map": lambda pairs: listed(pairs, "map"), "tau": tau}
    return {"spearman": lambda pairs: bootstrap.spearman(pairs[method], pairs["rating"], pairs["phrase"]), "tau": tau}
