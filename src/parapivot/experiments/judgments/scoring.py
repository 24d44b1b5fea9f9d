"""The workflow's step that scores every rated pair, exactly."""

import numpy as np
import pandas as pd
import pyarrow as pa

from parapivot.core.job import Job
from parapivot.experiments.judgments.phrases import all_judgments
from parapivot.scores.lists import candidate_lists, pairs_of
from parapivot.scores.scoring import score
from parapivot.scores.undefined import defined
from parapivot.translation.phrases.counting import label_keys


def score_judgments(job: Job) -> None:
    """Adds a column for each method, and `in_bip` and `in_syntbip`: whether the pair is their candidate."""
    methods = job.settings["methods"]
    rated = _scored(job, all_judgments(job.inputs["judgments"]))
    coverage = []
    for method, top in job.settings["tops"].items():
        if method not in methods:
            continue
        member = rated[method].notna()
        for name, study in rated[rated["sampled"]].groupby("set"):
            listed = pd.MultiIndex.from_frame(candidate_lists(job, sorted(set(study["phrase"])), method, top))
            judged = pd.MultiIndex.from_frame(study[["phrase", "candidate"]])
            member[study.index] = judged.isin(listed)
            coverage.append((name, method, top, len(listed), np.mean(~listed.isin(judged))))
        rated[f"in_{method}"] = member
    rated.to_parquet(job.out / "scored.parquet")
    columns = ["judgments", "method", "top", "candidates", "unjudged_share"]
    pd.DataFrame(coverage, columns=columns).to_parquet(job.out / "coverage.parquet")


def _scored(job: Job, rated: pd.DataFrame) -> pd.DataFrame:
    pairs = pairs_of(job, rated)
    columns = score(pairs, job.settings["methods"])
    if "syntbip" in columns:
        labels = label_keys(pa.array(rated["label"].tolist(), pa.string()).dictionary_encode())
        columns["syntbip_matched"] = defined(pairs.evidence.labelled().matched(pairs.first, pairs.second, labels))
    if "outside" in job.inputs:
        columns["monods_outside"] = score(pairs_of(job, rated, job.inputs["outside"]), ["monods"])["monods"]
    return rated.assign(**columns)
