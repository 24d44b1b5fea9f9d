"""The measures of whole lists, in per cent of a set's targets."""

from collections.abc import Iterator

import pandas as pd

from parapivot.experiments.rendering.panels import Heading, Panel, estimates, numbers, parts

_DEPTHS = {"first": "first", "top3": "top 3", "top10": "top 10", "pool": "anywhere"}
_FOUND = "A person's substitute, %"


def whole_lists(table: pd.DataFrame) -> Iterator[Panel]:
    for name, rows in parts(table, ["set"]):
        title = f"{name}, {rows['targets'].iloc[0]:,} targets"
        leading = {("", "Method"): rows["method"], ("", "Candidates"): rows["candidates"]}
        changes = rows["candidates"] != rows["candidates"].shift()
        breaks = [place for place, change in enumerate(changes) if change][1:]
        is_baseline = (rows["method"] == "bip") & (rows["candidates"] == "pivoted")
        yield Panel.of(title, leading | _shares(rows, is_baseline), breaks)


def swept_lists(table: pd.DataFrame) -> Iterator[Panel]:
    for title, rows in parts(table, ["set", "method", "candidates"]):
        first = rows[rows["measure"] == "first"].set_index("variant")
        shares = rows.pivot(index="variant", columns="measure", values="share").reindex(first.index)
        own = first.reindex(columns=["low", "high", "gain", "gain_low", "gain_high"]).join(shares)
        own = own.rename(columns={"low": "first_low", "high": "first_high"})
        variants = own.index.to_series().astype(str)
        yield Panel.of(title, {("", "Variant"): variants} | _shares(own, is_baseline=variants == "baseline"))


def _shares(rows: pd.DataFrame, is_baseline: pd.Series) -> dict[Heading, pd.Series]:
    """The first choice and its gain come with their intervals."""
    per_cent = 100 * rows.select_dtypes("number")
    columns = {(_FOUND, heading): numbers(per_cent[name], 1) for name, heading in _DEPTHS.items()}
    columns[_FOUND, "first"] = estimates(per_cent, "first", "first_", 1)
    columns["", "Gain in first"] = estimates(per_cent, "gain", "gain_", 1).mask(is_baseline, "")
    columns["", "Answered, %"] = numbers(per_cent["answered"], 1)
    return columns
