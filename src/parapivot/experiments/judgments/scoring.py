"""The workflow's step that scores every rated pair, exactly."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from parapivot.experiments.judgments.phrases import all_judgments
from parapivot.scores.lists import PairScorer
from parapivot.scores.scoring import score
from parapivot.scores.sources import Scoring, Sources
from parapivot.scores.undefined import defined
from parapivot.translation.phrases.counting import label_keys


def score_judgments(
    judgments: list[Path],
    sources: Sources,
    outside: Sources | None,
    scoring: Scoring,
    tops: dict[str, int],
    out: Path,
    threads: int,
) -> None:
    """Adds a column for each method, and `in_bip` and `in_syntbip`: whether the pair is their candidate."""
    scorer = PairScorer(sources, scoring, threads)
    rated = _scored(scorer, all_judgments(judgments), outside)
    coverage = []
    for method, top in tops.items():
        if method not in scoring.methods:
            continue
        member = rated[method].notna()
        for name, study in rated[rated["sampled"]].groupby("set"):
            listed = pd.MultiIndex.from_frame(scorer.candidate_lists(sorted(set(study["phrase"])), method, top))
            judged = pd.MultiIndex.from_frame(study[["phrase", "candidate"]])
            member[study.index] = judged.isin(listed)
            coverage.append((name, method, top, len(listed), np.mean(~listed.isin(judged))))
        rated[f"in_{method}"] = member
    rated.to_parquet(out / "scored.parquet")
    columns = ["judgments", "method", "top", "candidates", "unjudged_share"]
    pd.DataFrame(coverage, columns=columns).to_parquet(out / "coverage.parquet")


def _scored(scorer: PairScorer, rated: pd.DataFrame, outside: Sources | None) -> pd.DataFrame:
    """`outside` has the contexts in the monolingual text alone."""
    pairs = scorer.pairs(rated)
    columns = score(pairs, scorer.scoring.methods)
    if "syntbip" in columns:
        labels = label_keys(pa.array(rated["label"].tolist(), pa.string()).dictionary_encode())
        columns["syntbip_matched"] = defined(pairs.evidence.labelled().matched(pairs.first, pairs.second, labels))
    if outside:
        columns["monods_outside"] = score(scorer._replace(sources=outside).pairs(rated), ["monods"])["monods"]
    return rated.assign(**columns)
