"""How far the raters agree."""

import math

import numpy as np
import pandas as pd

from parapivot.experiments.study.sheets import ASPECTS


def agreement(ratings: pd.DataFrame) -> pd.DataFrame:
    """One row for each aspect that `read_sheets` found, over the items that two or more sheets rate.

    `exact` and `within_one` are shares of the pairs of ratings of one item, and `alpha` is Krippendorff's,
    for interval data. What is undefined is NaN.
    """
    rows = []
    for aspect in ASPECTS:
        rated = ratings[ratings["aspect"] == aspect]
        if rated.empty:
            continue
        pairable = rated[rated.duplicated("item", keep=False)]
        pairs = pairable.merge(pairable, on="item", suffixes=("", "_other")).query("sheet < sheet_other")
        gaps = (pairs["rating"] - pairs["rating_other"]).abs()
        counts = rated["sheet"].nunique(), pairable["item"].nunique()
        rows.append((aspect, *counts, (gaps == 0).mean(), (gaps <= 1).mean(), _interval_alpha(pairable)))
    return pd.DataFrame(rows, columns=["aspect", "sheets", "items", "exact", "within_one", "alpha"])


def _interval_alpha(pairable: pd.DataFrame) -> float:
    """1 - observed / expected disagreement. A mean squared difference is twice a variance."""
    if pairable["rating"].nunique() < 2:
        return math.nan
    by_item = pairable.groupby("item")["rating"]
    observed = np.average(by_item.var(), weights=by_item.size())
    return float(1 - observed / pairable["rating"].var())
