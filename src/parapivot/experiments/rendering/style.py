"""What the figures have in common."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

METRIC_NAMES = {"mrr": "MRR", "map": "MAP", "coverage": "Coverage", "spearman": "Spearman", "tau": "Kendall's tau"}
#: A method's colour and marker, in every figure. The colours are from Okabe and Ito's palette and from Tol's, both
#: made for colour-blind readers; markers serve print.
_LOOKS = {
    "bip": ("#0072B2", "o"),
    "monods": ("#D55E00", "s"),
    "syntbip": ("#009E73", "^"),
    "syntbip-monods": ("#CC79A7", "D"),
    "bip_kn": ("#56B4E9", "v"),
    "ppdb": ("#999933", "<"),
    "pmi": ("#AA4499", ">"),
    "cos": ("#E69F00", "P"),
    "mipa": ("#000000", "X"),
    "learned": ("#332288", "p"),
    "pretrained": ("#882255", "h"),
    "swap": ("#117733", "*"),
    "no lexicon": ("#999999", "d"),
}
_OTHER_NAMES = {"bip-monods": "monods", "corpus-only": "learned"}
_SPARE_COLOURS = ["#44AA99", "#CC6677", "#664400", "#6699CC", "#555555", "#BBAA55", "#EE3377"]
_SPARE_MARKERS = "os^Dv<>PXph"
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


def look(method: str) -> dict[str, Any]:
    """A user's own method gets its look from its name, so that it keeps it too."""
    name = _OTHER_NAMES.get(method.lower(), method.lower())
    number = zlib.crc32(name.removeprefix("bip-").encode())
    spare = _SPARE_COLOURS[number % len(_SPARE_COLOURS)], _SPARE_MARKERS[number % len(_SPARE_MARKERS)]
    colour, marker = _LOOKS.get(name, spare)
    return {"color": colour, "marker": marker, "markersize": 4, "linewidth": 1.2, "label": method}


def curves(axes: Axes, rows: pd.DataFrame, x: str, y: str, by: str = "method") -> None:
    """A line for each method, with its interval as a band."""
    for name, own in rows.groupby(by, sort=False):
        style = look(name)
        axes.plot(own[x], own[y], **style)
        axes.fill_between(own[x], own["low"], own["high"], color=style["color"], alpha=0.1, linewidth=0)


def points(axes: Axes, rows: pd.DataFrame, x: str, y: str, categories: Sequence[str]) -> None:
    """Each method's values over the categories, side by side, with their intervals."""
    methods = rows.groupby("method", sort=False)
    step = min(0.15, 0.7 / len(methods))
    for number, (name, own) in enumerate(methods):
        places = own[x].map(list(categories).index) + (number - (len(methods) - 1) / 2) * step
        style = look(name)
        axes.vlines(places, own["low"], own["high"], color=style["color"], linewidth=1)
        axes.plot(places, own[y], linestyle="none", **style)
    axes.set_xticks(np.arange(len(categories)), categories)
    axes.set_xlim(-0.5, len(categories) - 0.5)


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
