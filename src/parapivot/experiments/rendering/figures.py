"""Each figure, from the table of the same name."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from parapivot.experiments.rendering.chan_layouts import judged_sets, without_outside_text
from parapivot.experiments.rendering.panels import parts
from parapivot.experiments.rendering.style import METRIC_NAMES, curves, legend, log_axis, panels, points

_SIDE_COLOURS = {"target": "#0072B2", "pivot": "#D55E00"}


def figure1(table: pd.DataFrame) -> Figure:
    """Four rows of words: the phrase, its pivot, the pivot again, and the paraphrase."""
    figure = Figure(figsize=(7.5, 2.8), layout="constrained")
    axes = figure.add_subplot()
    heights = {
        ("phrase", "target"): 3,
        ("phrase", "pivot"): 1.9,
        ("paraphrase", "pivot"): 1.1,
        ("paraphrase", "target"): 0,
    }
    centres, reach = {}, 1.0
    for key, words in table.groupby(["example", "side"]):
        widths = words["word"].astype(str).str.len().to_numpy() + 2.0
        middles, inside = widths.cumsum() - widths / 2, words["in_phrase"].to_numpy(bool)
        left, right = (middles - widths / 2)[inside][0], (middles + widths / 2)[inside][-1]
        middles -= (left + right) / 2
        reach = max(reach, np.max(np.abs(middles) + widths / 2))
        colour = _SIDE_COLOURS[key[1]]
        axes.barh(heights[key], right - left, 0.46, (left - right) / 2, color=colour, alpha=0.15)
        for middle, word in zip(middles, words.itertuples(), strict=True):
            centres[*key, word.position] = middle
            ink = "black" if word.in_phrase else "#777777"
            axes.text(middle, heights[key], word.word, ha="center", va="center", color=ink, fontsize=10)
    _draw_links(axes, table, centres, heights)
    axes.text(0, 1.5, "=", ha="center", va="center", rotation=90, fontsize=12)
    axes.set(xlim=(-reach, reach), ylim=(-0.4, 3.4), xticks=[])
    axes.set_yticks([3, 1.5, 0], ["phrase", "pivot", "paraphrase"], style="italic")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure


def _draw_links(axes: Axes, table: pd.DataFrame, centres: dict, heights: dict) -> None:
    for word in table[table["side"] == "target"].dropna(subset="links").itertuples():
        top, bottom = heights[word.example, "target"], heights[word.example, "pivot"]
        gap = 0.25 * np.sign(top - bottom)
        for position in map(float, str(word.links).split()):
            if (word.example, "pivot", position) in centres:
                ends = [centres[word.example, "target", word.position], centres[word.example, "pivot", position]]
                axes.plot(ends, [top - gap, bottom + gap], color="black" if word.in_phrase else "#aaaaaa", linewidth=1)


def figure2(table: pd.DataFrame) -> Figure:
    sets = judged_sets(without_outside_text(table))
    groups = [(judgments, *part) for judgments, rows in sets for part in parts(rows, ["aspect"])]
    figure, all_axes = panels(len(groups), 2, (3.6, 2.4))
    for axes, (judgments, aspect, rows) in zip(all_axes, groups, strict=True):
        curves(axes, rows, "k", "rating")
        support = "/".join(f"{size:,}" for size in rows["groups"].unique()[:2])
        axes.set(
            title=f"{judgments}\n{support} groups",
            xlabel="K",
            ylabel=f"Mean {aspect} of the top K",
            xticks=range(1, 11),
        )
    return legend(figure)


def lsh_error(table: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, 1, (4.5, 2.8))
    curves(axes, table.assign(method="monods"), "bits", "error")
    axes.lines[0].set_label(f"Measured on {table['pairs'].iloc[0]:,} pairs")
    axes.plot(table["bits"], table["theory"], "k--", linewidth=1, label="Ideal random hyperplanes")
    log_axis(axes, table["bits"].tolist())
    axes.set(xlabel="Bits in a signature", ylabel="Mean absolute error of the cosine", ylim=0)
    axes.legend()
    return figure


def ranking(table: pd.DataFrame) -> Figure:
    groups = list(table.groupby(["counting", "metric"], sort=False))
    figure, all_axes = panels(len(groups), 3)
    for axes, ((counting, metric), rows) in zip(all_axes, groups, strict=True):
        curves(axes, rows, "k", "value")
        log_axis(axes, [1, 2, 5, 10, 20, 50, 100])
        axes.set(title=f"{counting}, {rows['queries'].iloc[0]} queries", xlabel="K", ylabel=f"{METRIC_NAMES[metric]}@K")
    return legend(figure)


def smoothing(table: pd.DataFrame) -> Figure:
    return ranking(table.assign(metric="mrr", value=table["mrr"]))


def density(table: pd.DataFrame) -> Figure:
    groups = list(table.groupby("method", sort=False))
    figure, all_axes = panels(len(groups), 3)
    for axes, (method, cells) in zip(all_axes, groups, strict=True):
        counts = cells.pivot_table("pairs", "rating", "score_from")
        edges = [*counts.columns, cells["score_to"].max()], [*(counts.index - 0.25), counts.index[-1] + 0.25]
        mesh = axes.pcolormesh(*edges, counts, cmap="Blues", norm=PowerNorm(0.6, 0, table["pairs"].max()))
        name = f"log10 {method}" if method in ("bip", "bip_kn") else method
        axes.set(title=f"{method}, {cells['pairs'].sum():,.0f} pairs", xlabel=name, ylabel="Mean rating")
    figure.colorbar(mesh, ax=all_axes, label="Pairs", shrink=0.6)
    return figure


def sts(table: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, 1, (8.7, 3))
    years = table["year"].astype(str) + table["pairs"].map("\n{:,} pairs".format)
    points(axes, table.assign(year=years), "year", "pearson", years.unique().tolist())
    axes.set(ylabel="Pearson's r of PAS")
    return legend(figure)


def precision(table: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2, 2, (3.4, 2.6))
    curves(left, table, "threshold", "precision", by="model")
    curves(right, table.assign(low=np.nan, high=np.nan), "threshold", "recall", by="model")
    left.set(xlabel="Lowest learned score kept", ylabel="Precision")
    right.set(xlabel="Lowest learned score kept", ylabel="Recall")
    return legend(figure)


FIGURES: dict[str, Callable[[pd.DataFrame], Figure]] = {
    draw.__name__: draw for draw in (figure1, figure2, lsh_error, ranking, smoothing, density, sts, precision)
}
