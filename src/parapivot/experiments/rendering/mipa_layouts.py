"""MIPA's results: the slides' lists side by side, and the numbers behind their plots as grids."""

from collections.abc import Iterator

import pandas as pd

from parapivot.experiments.mipa2017 import published
from parapivot.experiments.rendering.panels import Panel, counts, estimates, grid, grid_panel, numbers, parts
from parapivot.experiments.rendering.style import METRIC_NAMES

_KS_SHOWN = [1, 2, 3, 5, 10, 20, 50, 100]
_MARKS = {"correct": " (+)", "wrong": " (–)"}


def examples(table: pd.DataFrame) -> Iterator[Panel]:
    for phrase, rows in parts(table, ["phrase"]):
        cells = rows["candidate"].astype(str) + rows["judged"].map(lambda judged: _MARKS.get(judged, ""))
        yield grid_panel(f"{phrase}: ours", grid(cells, rows["rank"], rows["method"]), "")
        if phrase in published.LISTS:
            lists = pd.DataFrame({method: words.split() for method, words in published.LISTS[phrase].items()})
            yield grid_panel(f"{phrase}: published", lists.set_axis(lists.index + 1), "")


def ranking(table: pd.DataFrame) -> Iterator[Panel]:
    shown = table[table["k"].isin(_KS_SHOWN)].replace({"metric": METRIC_NAMES})
    for title, rows in parts(shown, ["metric", "counting", "judgments"]):
        cells = grid(numbers(rows["value"]), rows["method"], rows["k"].map("K = {}".format))
        yield grid_panel(f"{title}, {rows['queries'].iloc[0]} queries", cells, "Method")


def smoothing(table: pd.DataFrame) -> Iterator[Panel]:
    for title, rows in parts(table[table["k"].isin(_KS_SHOWN)], ["counting", "judgments"]):
        cells = grid(estimates(rows, "mrr"), rows["k"], rows["method"])
        gained = rows.dropna(subset="gain")
        cells["gain"] = estimates(gained, "gain", "gain_").groupby(gained["k"]).first()
        yield grid_panel(f"{title}, {rows['queries'].iloc[0]} queries", cells.fillna(""), "K")


def sts(table: pd.DataFrame) -> Iterator[Panel]:
    cells = grid(numbers(table["pearson"]), table["year"].astype(str), table["method"])
    cells["pairs"] = counts(table.groupby(table["year"].astype(str))["pairs"].first())
    yield grid_panel("", cells, "Year")
