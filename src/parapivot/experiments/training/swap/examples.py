"""The workflow's steps that give `swap`'s training pairs their features, in one corpus."""

from pathlib import Path

import pandas as pd

from parapivot.experiments.statistics.results import read_table
from parapivot.experiments.substitutes.sets import DataFiles, training_sets
from parapivot.experiments.training.swap.people import people_labels
from parapivot.lexicon.candidates import Chooser, Limits, PoolSources, is_among
from parapivot.scores.evidence import Evidence
from parapivot.scores.features.named import OF_CORPORA, PRETRAINED, Features
from parapivot.scores.lists import PairScorer
from parapivot.scores.pairs import Pairs
from parapivot.scores.sources import Scoring, Sources


def people_examples(
    data: DataFiles, pool: PoolSources, limits: Limits, sources: Sources, scoring: Scoring, out: Path, threads: int
) -> None:
    """The whole list of each training word, so that fragments and inflections are among the wrong candidates."""
    labels = people_labels(training_sets(data)["coinco-train"].targets)
    chooser = Chooser(sources.phrases, pool, limits, threads)
    entries = chooser.entries()
    found = chooser.pairs(entries.filter(is_among(entries, labels["phrase"].tolist())))
    rows = _with_features(Pairs(Evidence(found.phrases, sources, scoring, threads), found.first, found.second))
    rows = rows.merge(labels.drop(columns="sentences"), how="left").fillna({"given": 0, "label": 0})
    rows["sentences"] = rows["phrase"].map(labels.groupby("phrase")["sentences"].first())
    rows.to_parquet(out / "examples.parquet")


def rated_examples(ratings: Path, corpus: str, sources: Sources, scoring: Scoring, out: Path, threads: int) -> None:
    """The pairs that were drawn from this corpus."""
    rated = read_table(ratings).astype({"phrase": str, "candidate": str})
    rated = rated[rated["corpus"] == corpus]
    rows = _with_features(PairScorer(sources, scoring, threads).pairs(rated))
    rows.assign(label=rated["usable"].to_numpy(), language=scoring.language).to_parquet(out / "examples.parquet")


def _with_features(pairs: Pairs) -> pd.DataFrame:
    groups = OF_CORPORA + PRETRAINED if "wordnet" in pairs.evidence.sources.model_fields_set else OF_CORPORA
    texts = dict(zip(("phrase", "candidate"), (side.to_pylist() for side in pairs.texts()), strict=True))
    return pd.DataFrame(texts | Features(pairs).table(groups))
