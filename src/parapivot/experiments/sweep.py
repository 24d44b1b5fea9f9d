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
from parapivot.experiments.substitutes.measures import Measures
from parapivot.experiments.substitutes.sets import DataFiles
from parapivot.experiments.substitutes.targets import TargetSet
from parapivot.experiments.substitutes.whole_lists import Ranking, rankings, target_sets

_IDENTITY = ["set", "item", "aspect"]


def sweep_table(
    scores: dict[str, dict[str, Path]],
    data: DataFiles | None,
    variants: list[tuple[str, dict[str, Any]]],
    methods: list[str],
    development: bool,
    pairs: str | None,
    lists: str | None,
    correct: float,
    min_swap: float | None,
    resampling: Resampling,
    out: Path,
) -> None:
    """`pairs` and `lists` name sets of judgments. A variant is its name, and what its rows say of it."""
    if "ratings" in scores["baseline"]:
        scored = {name: _rated(own["ratings"], development, pairs) for name, own in scores.items()}
        write_table(out / "sweep.tsv", _compare(scored, variants, methods, lists, correct, resampling))
    if data:
        ranked_lists = {name: list(rankings(own["lists"], min_swap or 0)) for name, own in scores.items()}
        sets = target_sets(data, development).values()
        rows = (row for targets in sets for row in _compare_lists(ranked_lists, variants, targets, resampling))
        write_table(out / "sweep-lists.tsv", rows)


def _rated(scores: Path, development: bool, pairs: str | None) -> pd.DataFrame:
    rows = pd.read_parquet(scores / "scored.parquet")
    if development:
        rows = rows[((rows["set"] == pairs) & is_development(rows)) | (rows["set"] == "swords-dev")]
    return rows.set_index(_IDENTITY, drop=False).rename_axis([None] * 3)


def _compare_lists(
    ranked_lists: dict[str, list[Ranking]],
    variants: list[tuple[str, dict[str, Any]]],
    targets: TargetSet,
    resampling: Resampling,
) -> Iterator[dict[str, Any]]:
    """An empty list counts as wrong, so all variants are compared on all targets."""
    measures = Measures(targets, *resampling)
    measured = {
        variant: {(each.method, each.candidates): each.measured(targets, measures) for each in own}
        for variant, own in ranked_lists.items()
    }
    for variant, values in variants:
        for (method, candidates), estimates in measured[variant].items():
            row = {"variant": variant, **values, "set": targets.name, "method": method, "candidates": candidates}
            baseline = measured["baseline"].get((method, candidates))
            for name, estimate in estimates.items():
                gain = (estimate - baseline[name]).columns("gain", "gain_") if baseline else {}
                yield row | {"measure": name} | estimate.columns("share") | gain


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
