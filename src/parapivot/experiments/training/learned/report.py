"""The workflow's step that cross-validates `learned`, and trains its models on all ratings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parapivot.core.parallel import thread_map
from parapivot.experiments.statistics.bootstrap import Estimate, Resampling
from parapivot.experiments.statistics.ranking import judged_lists, kendall_taus, ranked, retrieval
from parapivot.experiments.statistics.results import write_table
from parapivot.experiments.statistics.splits import is_development
from parapivot.experiments.training.learned.examples import BASELINES
from parapivot.experiments.training.learned.validation import Data

Row = dict[str, Any]


def train_learned(
    judgments: dict[str, Path],
    features: list[Path],
    transfer: Path | None,
    encoded: Path | None,
    folds: int,
    correct: float,
    resampling: Resampling,
    out: Path,
    threads: int,
) -> None:
    data = Data.load(judgments, features, encoded, resampling.seed)
    splits = data.splits(folds)
    names = ["corpus-only", "pretrained"] if data.views else ["corpus-only"]
    other = pd.read_parquet(transfer / "features.parquet") if transfer else None
    scored, transferred = data.rated.join(data.corpora[0][BASELINES]), data.rated.copy()
    for name in names:
        models = list(thread_map(lambda split: split.fit(name), splits, threads, f"training {name}"))  # noqa: B023
        models[-1].save(out / "models" / f"learned-{name}.json")
        for table, corpus in (scored, None), (transferred, other):
            table[name] = pd.concat([split.predict(model, corpus) for split, model in zip(splits, models, strict=True)])

    report = _Report(scored[scored["role"] == "pairs"], names, correct, resampling)
    write_table(out / "correlation.tsv", report.correlation())
    write_table(out / "precision.tsv", report.precision())
    write_table(out / "lists.tsv", report.lists(scored[scored["role"] == "lists"]))
    if other is not None:
        write_table(out / "transfer.tsv", report.transfer(transferred.join(other["bip"]).loc[report.pairs.index]))


class _Report:
    def __init__(self, pairs: pd.DataFrame, models: list[str], correct: float, resampling: Resampling) -> None:
        self.pairs, self.models, self.correct, self.resampling = pairs, models, correct, resampling
        self.bootstrap = resampling.over(pairs["phrase"])

    def _spearman(self, pairs: pd.DataFrame, scores: pd.Series) -> Estimate:
        """Undefined scores tie for last."""
        return self.bootstrap.spearman(scores.loc[pairs.index].fillna(-np.inf), pairs["rating"], pairs["phrase"])

    def correlation(self) -> Iterator[Row]:
        untouched = self.pairs[~is_development(self.pairs)]
        rows = [(name, name, self.pairs) for name in [*self.models[::-1], *BASELINES]]
        rows += [(f"{name}, without the development fifth", name, untouched) for name in self.models[::-1]]
        for title, name, pairs in rows:
            yield {"model": title, "pairs": len(pairs), **self._spearman(pairs, pairs[name]).columns("spearman")}

    def precision(self) -> Iterator[Row]:
        correct = self.pairs["rating"] >= self.correct
        for name in self.models:
            for threshold in np.arange(1.5, 4.6, 0.25):
                if (kept := self.pairs[name] >= threshold).sum() >= 20:
                    precision = self.bootstrap.mean(correct[kept], self.pairs["phrase"][kept])
                    recall = correct[kept].sum() / correct.sum()
                    yield {
                        "model": name,
                        "threshold": threshold,
                        **precision.columns("precision"),
                        "recall": recall,
                        "pairs": kept.sum(),
                    }

    def lists(self, rated: pd.DataFrame) -> Iterator[Row]:
        lists, correct_counts = judged_lists(rated, self.correct)
        bootstrap = self.resampling.over(correct_counts.index)
        for name in [*self.models[::-1], *BASELINES]:
            metrics = retrieval(ranked(lists, name, ["phrase"]), correct_counts, np.inf)
            for metric in ("mrr", "map"):
                mean = bootstrap.mean(metrics[metric], metrics.index)
                yield {
                    "model": name,
                    "metric": metric,
                    **mean.columns("value"),
                    "queries": len(metrics),
                    "pairs": len(lists),
                }

    def transfer(self, pairs: pd.DataFrame) -> Iterator[Row]:
        """A lexicon lists only pairs that share a pivot, and ranks them within each phrase."""
        listed = pairs.dropna(subset="bip")
        taus = pd.DataFrame({name: kendall_taus(listed, name, ["phrase"]) for name in ["bip", *self.models]}).dropna()
        measures = {
            ("spearman, all pairs", len(pairs)): lambda name: self._spearman(pairs, pairs[name]),
            ("spearman, pairs that share a pivot", len(listed)): lambda name: self._spearman(listed, listed[name]),
            ("tau within a phrase, pairs that share a pivot", listed["phrase"].isin(taus.index).sum()): lambda name: (
                self.bootstrap.mean(taus[name], taus.index)
            ),
        }
        for (metric, count), measure in measures.items():
            baseline = measure("bip")
            yield {"metric": metric, "model": "bip", "pairs": count, **baseline.columns("value")}
            for name in self.models:
                estimate = measure(name)
                yield {
                    "metric": metric,
                    "model": name,
                    "pairs": count,
                    **estimate.columns("value"),
                    **(estimate - baseline).columns("gain", "gain_"),
                }
