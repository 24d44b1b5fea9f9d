"""The workflow's steps that give `swap`'s training pairs their features, in one corpus."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.experiments.statistics.results import read_table
from parapivot.experiments.substitutes.sets import DataFiles, training_sets
from parapivot.experiments.training.swap.people import people_labels, phrase_targets
from parapivot.lexicon.candidates import Choices, Chooser, Limits, is_word
from parapivot.scores.evidence import Evidence
from parapivot.scores.features.named import OF_CORPORA, OUTSIDE_ENGLISH, PRETRAINED, Features
from parapivot.scores.lists import PairScorer
from parapivot.scores.models import MULTILINGUAL
from parapivot.scores.pairs import Pairs
from parapivot.scores.sources import Scoring, Sources


def people_examples(
    data: DataFiles,
    phrase_data: DataFiles,
    everyday: Path,
    choices: Choices,
    limits: Limits,
    sources: Sources,
    scoring: Scoring,
    out: Path,
    threads: int,
) -> None:
    """The whole list of each training word and phrase, so that fragments and inflections are among the wrong ones."""
    labels = people_labels(training_sets(data)["coinco-train"].targets + phrase_targets(phrase_data, everyday))
    whole_lists(labels, choices, limits, sources, scoring, threads).to_parquet(out / "examples.parquet")


def whole_lists(
    labels: pd.DataFrame, choices: Choices, limits: Limits, sources: Sources, scoring: Scoring, threads: int
) -> pd.DataFrame:
    """`labels` are as `people_labels` gives them."""
    chooser = Chooser(choices, limits, threads)
    entries, phrases = chooser.entries(), pa.array(labels["phrase"].unique().tolist(), pa.large_string())
    found = chooser.pairs(phrases.filter(np.array(pc.is_in(phrases, entries)) | ~is_word(phrases)), thorough=True)
    rows = _with_features(Pairs(Evidence(found.phrases, sources, scoring, threads), found.first, found.second))
    rows = rows.merge(labels.drop(columns="sentences"), how="left").fillna({"given": 0, "label": 0})
    return rows.assign(sentences=rows["phrase"].map(labels.groupby("phrase")["sentences"].first()))


def rated_examples(ratings: Path, corpus: str, sources: Sources, scoring: Scoring, out: Path, threads: int) -> None:
    """The pairs whose `corpus` names this one."""
    rated = read_table(ratings).astype({"phrase": str, "candidate": str})
    rated = rated[[corpus in names.split() for names in rated["corpus"]]]
    rows = _with_features(PairScorer(sources, scoring, threads).pairs(rated))
    rows.assign(label=rated["usable"].to_numpy(), language=scoring.language).to_parquet(out / "examples.parquet")


def _with_features(pairs: Pairs) -> pd.DataFrame:
    by_model = {"pretrained": PRETRAINED, MULTILINGUAL: OUTSIDE_ENGLISH}
    groups = OF_CORPORA + by_model.get(pairs.evidence.scoring.models["swap"], [])
    texts = dict(zip(("phrase", "candidate"), (side.to_pandas() for side in pairs.texts()), strict=True))
    return pd.DataFrame(texts | Features(pairs).table(groups))
