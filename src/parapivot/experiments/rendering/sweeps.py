"""A sweep's plots: one for each swept setting, and one over the named variants."""

import textwrap
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from parapivot.experiments.rendering.style import METRIC_NAMES, legend, panels, points

_NOT_DRAWN = ["tau", "mrr"]  # they tell the same story as Spearman and MAP
_CHARACTERS_AN_INCH = 15
_LONGEST_LEVEL_TICK = 7


def variants_in_order(table: pd.DataFrame) -> list[str]:
    """Named variants go by how much they cover, which puts the baseline in its place among larger and smaller data."""
    named = table[~table["grid"]].groupby("variant", sort=False)["coverage"].mean().round(3)
    variants = [*named.sort_values(kind="stable").index, *table.loc[table["grid"], "variant"].unique()]
    return list(map(str, variants))


def sweep_figures(table: pd.DataFrame, baseline_data: str) -> Iterator[tuple[str, Figure]]:
    table = table[~table["metric"].isin(_NOT_DRAWN) & (table["aspect"] != "grammar")]
    grid, named = table[table["grid"]], table[~table["grid"]]
    swept = table.columns[table.columns.get_loc("grid") + 1 : table.columns.get_loc("judgments")]
    settings = [name for name in swept if grid[name].nunique() > 1]
    baseline = table[table["variant"] == "baseline"].iloc[0]
    usual = {name: baseline[name] if (grid[name] == baseline[name]).any() else grid[name].iloc[0] for name in settings}
    for setting in settings:
        held = {name: value for name, value in usual.items() if name != setting}
        rows = grid[(grid[list(held)] == pd.Series(held, dtype=object)).all(axis=1)]
        values = rows[setting].drop_duplicates()
        ticks = values.sort_values() if pd.api.types.is_numeric_dtype(values) else values
        notes = [baseline_data, *(f"{name} is held at {_setting(value)}." for name, value in held.items())]
        rows = rows.assign(x=rows[setting].map(_setting))
        yield setting.replace(".", "_"), _figure(rows, list(map(_setting, ticks)), setting, " ".join(notes))
    if named["variant"].nunique() > 1:
        rows = named.assign(x=named["variant"].astype(str))
        yield "variant", _figure(rows, variants_in_order(named), "Variant", baseline_data)


def _setting(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    return f"{value:,.10g}" if isinstance(value, int | float | np.number) else str(value)


def _figure(rows: pd.DataFrame, ticks: list[str], setting: str, note: str) -> Figure:
    rows = rows.drop_duplicates(["x", "judgments", "metric", "method"])
    groups, methods = list(rows.groupby(["judgments", "metric"], sort=False)), rows["method"].unique()
    figure, all_axes = panels(len(groups) + 1, 3, (max(3.2, 0.1 * len(ticks) * len(methods)), 3))
    for axes, ((judgments, metric), own) in zip(all_axes, groups, strict=False):
        points(axes, own, "x", "common", ticks)
        axes.set(title=judgments, ylabel=f"{METRIC_NAMES.get(metric, metric)}, common pairs")
    (judgments, _), own = groups[0]
    points(all_axes[-1], own.assign(low=np.nan, high=np.nan), "x", "coverage", ticks)
    all_axes[-1].set(title=judgments, ylabel="Share of the pairs scored", ylim=(0, 1.03))
    for axes in all_axes:
        axes.set_xlabel(setting)
        if len(ticks) > 3 and max(map(len, ticks)) > _LONGEST_LEVEL_TICK:
            for tick in axes.get_xticklabels():
                tick.set(rotation=40, horizontalalignment="right", rotation_mode="anchor")
    figure.suptitle(textwrap.fill(note, int(figure.get_figwidth() * _CHARACTERS_AN_INCH)), fontsize=9)
    return legend(figure)
