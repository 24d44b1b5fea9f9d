"""A run against the committed one: which inputs differ, and which verdicts and figures moved."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from parapivot.corpus.datasets.corpora import UNCOMPRESSED_CHECKSUMS
from parapivot.experiments.rendering.panels import Panel
from parapivot.experiments.rendering.typeset import Document, markdown
from parapivot.experiments.statistics.results import read_table

#: Columns that stand among those that name a row, but change with the data or the code.
_NOT_NAMES = ("pairs", "published")
_IDENTITY, _VALUES = ["table", "row", "repeat", "figure"], ["value", "low", "high", "verdict"]
_FIGURE_HEADINGS = ("table", "row", "figure", "committed", "this run")


def write_comparison(
    manifests: tuple[dict[str, Any], dict[str, Any]], folders: tuple[Path, Path], tables: list[str], path: Path
) -> None:
    """Each pair has the committed run first. `tables` are this run's, by their paths within its folder."""
    figures = pd.merge(
        *(pd.DataFrame(_figures(folder, tables), columns=[*_IDENTITY, *_VALUES]) for folder in folders),
        on=_IDENTITY,
        how="outer",
        suffixes=("", "_now"),
        indicator="found",
    )
    both, unmatched = figures[figures["found"] == "both"], figures[figures["found"] != "both"]
    moved = both[(both["value_now"] < both["low"]) | (both["value_now"] > both["high"])]
    claims = both[both["verdict"] != ""]
    changed = claims[claims["verdict"] != claims["verdict_now"]]
    committed, ours = manifests
    inputs = _differences(_inputs(*committed.get("earlier_runs", [])[::-1], committed), _inputs(ours))
    versions = _differences(committed["versions"], ours["versions"])
    panels = [
        _panel("Inputs that differ (the start of their SHA-256)", ("file", "committed", "this run"), inputs),
        _panel("Versions that differ", ("software", "committed", "this run"), versions),
        _panel("Verdicts that changed", _FIGURE_HEADINGS, _rows(changed)),
        _panel("Figures outside the committed 95% interval", _FIGURE_HEADINGS, _rows(moved)),
        _panel("Figures that only one run has", _FIGURE_HEADINGS, _rows(unmatched)),
    ]
    summary = (
        f"Inputs that differ: {len(inputs)}. Verdicts that changed: {len(changed)} of {len(claims)}. "
        f"Figures outside the committed interval: {len(moved):,} of {len(both):,}. "
        f"Figures that only one run has: {len(unmatched):,}. Figures without an interval are not compared."
    )
    document = Document("This run against the committed one", summary, [panel for panel in panels if panel.rows])
    path.write_text("".join(f"{line}\n" for line in markdown(document)), encoding="utf-8", newline="")


def _inputs(*runs: dict[str, Any]) -> dict[str, str]:
    """The committed run read compressed copies of corpora that a download leaves plain."""
    starts = {entry["file"]: entry["sha256"][:12] for run in runs for entry in run["inputs"]}
    return {file.removesuffix(".xz"): UNCOMPRESSED_CHECKSUMS.get(start, start) for file, start in starts.items()}


def _differences(committed: dict[str, str], ours: dict[str, str]) -> list[list[str]]:
    """In what this run used: it may have made only some of the reports."""
    return [[name, committed.get(name, "not used"), own] for name, own in ours.items() if own != committed.get(name)]


def _figures(folder: Path, tables: list[str]) -> Iterator[tuple[Any, ...]]:
    """A figure is the column before an interval's two, and a row is named by the columns before its first figure."""
    for name in tables:
        if not (folder / name).exists():
            continue
        table = read_table(folder / name)
        starts = [place - 1 for place, column in enumerate(table) if column == "low" or column.endswith("_low")]
        if not starts:
            continue
        names = table.iloc[:, : starts[0]].drop(columns=list(_NOT_NAMES), errors="ignore")
        rows = pd.Series([", ".join(map(_cell, row.dropna())) for _, row in names.iterrows()])
        repeats, verdicts = rows.groupby(rows).cumcount(), table.get("verdict", [""] * len(table))
        for start in starts:
            estimates = table.iloc[:, start : start + 3].to_numpy(float)
            for row, repeat, estimate, verdict in zip(rows, repeats, estimates, verdicts, strict=True):
                if verdict or pd.notna(estimate[0]):
                    yield name.removesuffix(".tsv"), row, repeat, table.columns[start], *estimate, verdict


def _cell(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def _rows(figures: pd.DataFrame) -> list[list[str]]:
    def shown(figure: dict[Any, Any], suffix: str) -> str:
        value, low, high, verdict = (figure[name + suffix] for name in _VALUES)
        estimate = "none" if pd.isna(value) else f"{value:.3f} [{low:.3f}, {high:.3f}]"
        return f"{estimate}, {verdict}" if verdict and pd.notna(verdict) else estimate

    return [
        [figure["table"], figure["row"], figure["figure"], shown(figure, ""), shown(figure, "_now")]
        for figure in figures.to_dict("records")
    ]


def _panel(title: str, headings: tuple[str, ...], rows: list[list[str]]) -> Panel:
    return Panel(title, [("", heading) for heading in headings], rows)
