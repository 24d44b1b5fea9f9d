"""How well a study's raters agree with the people behind the public ratings, on the same items."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from parapivot.experiments.statistics.bootstrap import Bootstrap, Estimate, Resampling
from parapivot.experiments.study.sheets import read_sheets

#: On both scales, 4 is the lowest rating of a substitution without a fault.
_ACCEPTED = 4


def calibration(sheets: list[Path], public: pd.DataFrame, resampling: Resampling) -> Iterator[dict[str, Any]]:
    ratings = read_sheets(sheets, set(public["item"]))
    both = ratings.merge(public, on=["item", "aspect"], suffixes=("", "_public"))
    for (sheet, name, aspect), rows in both.groupby(["sheet", "set", "aspect"]):
        are_votes = public.loc[public["set"] == name, "rating"].min() < 1
        for statistic, estimate in _agreement(rows, are_votes, resampling.over(rows["phrase"])).items():
            heading = {"sheet": sheet, "against": name, "statistic": statistic}
            yield heading | estimate.columns("value") | {"pairs": len(rows), "aspect": aspect}


def _agreement(rows: pd.DataFrame, are_votes: bool, bootstrap: Bootstrap) -> dict[str, Estimate]:
    own, people, phrases = rows["rating"], rows["rating_public"], rows["phrase"]
    estimates = {"spearman": bootstrap.spearman(own, people, phrases)}
    if are_votes:
        accepted = own >= _ACCEPTED
        estimates["share of votes that agree"] = bootstrap.mean(people.where(accepted, 1 - people), phrases)
        estimates["difference in the share accepted"] = bootstrap.mean(accepted - people, phrases)
    else:
        estimates["mean difference"] = bootstrap.mean(own - people, phrases)
        estimates["share within one point"] = bootstrap.mean((own - people).abs() <= 1, phrases)
    return estimates
