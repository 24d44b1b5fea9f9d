"""A sweep's plots: one for each swept setting, and one over the named variants."""

import textwrap
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from parapivot.experiments.rendering.style import legend, panels, points

#: The metrics that are drawn.
_AXIS_NAMES = {"spearman": "Spearman, common pairs", "map": "MAP, common pairs", "first": "First choice is a person's"}
_CHARACTERS_AN_INCH = 15
_LONGEST_LEVEL_TICK = 7


def variants_in_order(table: pd.DataFrame) -> list[str]:
    """Named variants go by how much they cover, which puts the baseline in its place among larger and smaller data."""
    named = table[~table["grid"]].groupby("variant", sort=False)["coverage"].mean().round(3)
    variants = [*named.sort_values(kind="stable").index, *table.loc[table["grid"], "variant"].unique()]
    return list(map(str, variants))


def sweep_figures(
    table: pd.DataFrame, baseline_data: str, coverage: str = "Share of the pairs scored"
) -> Iterator[tuple[str, Figure]]:
    table = table[table["metric"].isin(list(_AXIS_NAMES)) & (table["aspect"] != "grammar")]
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
        yield setting.replace(".", "_"), _figure(rows, list(map(_setting, ticks)), setting, " ".join(notes), coverage)
    if named["variant"].nunique() > 1:
        rows = named.assign(x=named["variant"].astype(str))
        yield "variant", _figure(rows, variants_in_order(named), "Variant", baseline_data, coverage)


def list_figures(table: pd.DataFrame, baseline_data: str) -> Iterator[tuple[str, Figure]]:
    """The first choices: of `swap` as `lookup` shows it, and of the other methods among equation 4's candidates."""
    table = table[table["candidates"] == np.where(table["method"] == "swap", "shown", "pivoted")]
    first, answered = (table[table["measure"] == measure] for measure in ("first", "answered"))
    rows = first.rename(columns={"set": "judgments", "measure": "metric", "share": "common"})
    rows = rows.assign(aspect="meaning", coverage=answered["share"].to_numpy())
    for name, figure in sweep_figures(rows, baseline_data, "Share of the targets answered"):
        yield f"lists_{name}", figure


def _setting(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    return f"{value:,.10g}" if isinstance(value, int | float | np.number) else str(value)


def _figure(rows: pd.DataFrame, ticks: list[str], setting: str, note: str, coverage: str) -> Figure:
    rows = rows.drop_duplicates(["x", "judgments", "metric", "method"])
    groups, methods = list(rows.groupby(["judgments", "metric"], sort=False)), rows["method"].unique()
    figure, all_axes = panels(len(groups) + 1, 3, (max(3.2, 0.1 * len(ticks) * len(methods)), 3))
    for axes, ((judgments, metric), own) in zip(all_axes, groups, strict=False):
        points(axes, own, "x", "common", ticks)
        axes.set(title=judgments, ylabel=_AXIS_NAMES[metric])
    (judgments, _), own = groups[0]
    points(all_axes[-1], own.assign(low=np.nan, high=np.nan), "x", "coverage", ticks)
    all_axes[-1].set(title=judgments, ylabel=coverage, ylim=(0, 1.03))
    for axes in all_axes:
        axes.set_xlabel(setting)
        if len(ticks) > 3 and max(map(len, ticks)) > _LONGEST_LEVEL_TICK:
            for tick in axes.get_xticklabels():
                tick.set(rotation=40, horizontalalignment="right", rotation_mode="anchor")
    figure.suptitle(textwrap.fill(note, int(figure.get_figwidth() * _CHARACTERS_AN_INCH)), fontsize=9)
    return legend(figure)
