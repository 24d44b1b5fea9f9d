"""What the figures have in common."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

#: Okabe and Ito's palette, which stays distinct for colour-blind readers; markers serve print.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000", "#56B4E9", "#999999"]
_MARKERS = "os^Dv*PX"
STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "savefig.dpi": 170,
    "text.parse_math": False,  # a $ in a phrase is a dollar sign
}


def panels(count: int, columns: int, size: tuple[float, float] = (2.9, 2.4)) -> tuple[Figure, list[Axes]]:
    columns = min(count, columns)
    rows = -(-count // columns)
    figure = Figure(figsize=(max(size[0] * columns, 4.5), size[1] * rows + 0.4), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, number + 1) for number in range(count)]


def look(name: str, names: Sequence[str]) -> dict[str, Any]:
    number = list(names).index(name) % len(COLOURS)
    return {"color": COLOURS[number], "marker": _MARKERS[number], "markersize": 3.5, "linewidth": 1.2, "label": name}


def curves(axes: Axes, rows: pd.DataFrame, x: str, y: str, names: Sequence[str], by: str = "method") -> None:
    """A line for each method, with its interval as a band."""
    for name, own in rows.groupby(by, sort=False):
        style = look(name, names)
        axes.plot(own[x], own[y], **style)
        axes.fill_between(own[x], own["low"], own["high"], color=style["color"], alpha=0.1, linewidth=0)


def points(axes: Axes, rows: pd.DataFrame, x: str, y: str, names: Sequence[str]) -> None:
    """Each method's values over categories, side by side, with their intervals."""
    categories = list(rows[x].unique())
    for name, own in rows.groupby("method", sort=False):
        places = own[x].map(categories.index) + (list(names).index(name) - (len(names) - 1) / 2) * 0.7 / len(names)
        style = look(name, names)
        axes.vlines(places, own["low"], own["high"], color=style["color"], linewidth=1)
        axes.plot(places, own[y], linestyle="none", **style)
    axes.set_xticks(np.arange(len(categories)), [str(category) for category in categories])


def log_axis(axes: Axes, ticks: Sequence[int]) -> None:
    axes.set_xscale("log")
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    axes.minorticks_off()


def legend(figure: Figure) -> Figure:
    entries = {
        label: handle for axes in figure.axes for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    columns = min(len(entries), int(figure.get_figwidth() / 1.2))
    figure.legend(entries.values(), entries, loc="outside lower center", ncols=max(columns, 1))
    return figure
