"""The workflow's step that cross-validates the ranker and trains the models that the package ships."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parapivot.core.job import Job
from parapivot.core.parallel import thread_map
from parapivot.experiments.statistics.bootstrap import Bootstrap, Estimate
from parapivot.experiments.statistics.ranking import judged_lists, kendall_taus, ranked, retrieval
from parapivot.experiments.statistics.results import write_table
from parapivot.experiments.statistics.splits import is_development
from parapivot.experiments.training.features import rated_pairs
from parapivot.experiments.training.validation import Data, Split

Row = dict[str, Any]
_BASELINES = ["bip", "ppdb", "mipa"]


def load_data(inputs: dict[str, Any], seed: int) -> Data:
    encoded: Path | None = inputs.get("encoded")
    return Data(
        rated_pairs(inputs),
        [pd.read_parquet(folder / "features.parquet") for folder in (inputs["features"], *inputs["slices"])],
        pd.read_parquet(encoded / "features.parquet") if encoded else None,
        {path.stem: np.load(path) for path in sorted(encoded.glob("*.npy"))} if encoded else {},
        seed,
    )


def train_ranker(job: Job) -> None:
    data = load_data(job.inputs, job.settings["seed"])
    splits = data.splits(job.settings["folds"])
    names = ["corpus-only", *["pretrained"] * bool(data.views)]
    other = pd.read_parquet(job.inputs["transfer"] / "features.parquet") if "transfer" in job.inputs else None
    scored, transferred = data.rated.join(data.corpora[0][_BASELINES]), data.rated.copy()
    (job.out / "models").mkdir()
    for name in names:
        models = list(thread_map(lambda split: split.fit(name), splits, job.threads, f"training {name}"))  # noqa: B023
        models[-1].save(job.out / "models" / f"{name}.json")
        for table, corpus in (scored, None), (transferred, other):
            table[name] = pd.concat([split.predict(model, corpus) for split, model in zip(splits, models, strict=True)])

    report = _Report(job, scored[scored["role"] == "pairs"], names)
    write_table(job.out / "correlation.tsv", report.correlation())
    write_table(job.out / "precision.tsv", report.precision())
    write_table(job.out / "lists.tsv", report.lists(scored[scored["role"] == "lists"]))
    write_table(job.out / "ablation.tsv", report.ablation(data, splits[:-1]))
    if other is not None:
        write_table(job.out / "transfer.tsv", report.transfer(transferred.join(other["bip"]).loc[report.pairs.index]))


class _Report:
    def __init__(self, job: Job, pairs: pd.DataFrame, models: list[str]) -> None:
        self.job, self.pairs, self.models = job, pairs, models
        self.bootstrap = Bootstrap(pairs["phrase"], job.settings["resamples"], job.settings["seed"])

    def _spearman(self, pairs: pd.DataFrame, scores: pd.Series) -> Estimate:
        """Undefined scores tie for last."""
        return self.bootstrap.spearman(scores.loc[pairs.index].fillna(-np.inf), pairs["rating"], pairs["phrase"])

    def correlation(self) -> Iterator[Row]:
        untouched = self.pairs[~is_development(self.pairs)]
        rows = [(name, name, self.pairs) for name in [*self.models[::-1], *_BASELINES]]
        rows += [(f"{name}, without the development fifth", name, untouched) for name in self.models[::-1]]
        for title, name, pairs in rows:
            yield {"model": title, "pairs": len(pairs), **self._spearman(pairs, pairs[name]).columns("spearman")}

    def precision(self) -> Iterator[Row]:
        correct = self.pairs["rating"] >= self.job.settings["correct"]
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
        lists, correct_counts = judged_lists(rated, self.job.settings["correct"])
        bootstrap = Bootstrap(correct_counts.index, self.job.settings["resamples"], self.job.settings["seed"])
        for name in [*self.models[::-1], *_BASELINES]:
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

    def ablation(self, data: Data, splits: list[Split]) -> Iterator[Row]:
        """Of the fullest model."""
        name = self.models[-1]
        columns = [*data.corpora[0], *([] if data.pretrained is None else data.pretrained)]
        whole = self._spearman(self.pairs, self.pairs[name])
        for group in dict.fromkeys(column.partition(".")[0] for column in columns if "." in column):
            parts = thread_map(lambda split: split.predict(split.fit(name, group)), splits, self.job.threads)  # noqa: B023
            estimate = self._spearman(self.pairs, pd.concat(parts))
            yield {
                "model": name,
                "without": group,
                **estimate.columns("spearman"),
                **(whole - estimate).columns("loss", "loss_"),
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
