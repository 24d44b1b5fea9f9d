"""From a tidy table to the panels that are printed. A table with no layout of its own keeps its rows."""

from collections.abc import Callable, Iterator, Sequence

import pandas as pd

from parapivot.experiments.rendering import chan_layouts, list_layouts, mipa_layouts
from parapivot.experiments.rendering.panels import Panel, counts, estimates, in_twos, intervals, numbers, parts
from parapivot.experiments.rendering.style import METRIC_NAMES
from parapivot.experiments.rendering.sweeps import variants_in_order

_SMALLEST_IN_DECIMALS = 0.001
_SWEEP_COLUMNS = ["common", "gain", "gain_low", "gain_high", "coverage"]


def panels_of(name: str, table: pd.DataFrame) -> list[Panel]:
    if name in _LAYOUTS:
        return list(_LAYOUTS[name](table))
    return list(_plain(table, _PANELS_BY.get(name, ["judgments"])))


def _plain(table: pd.DataFrame, by: Sequence[str]) -> Iterator[Panel]:
    by = [name for name in by if name in table]
    for title, rows in parts(table, by) if by else [("", table)]:
        shown = [name for name in rows if name not in by and not _is_bound(name, rows)]
        yield Panel.of(title, {("", name.replace("_", " ")): _cells(rows, name) for name in shown})


def _is_bound(name: str, rows: pd.DataFrame) -> bool:
    prefix = name.removesuffix("low").removesuffix("high")
    return prefix != name and {f"{prefix}low", f"{prefix}high"} <= set(rows)


def _cells(rows: pd.DataFrame, name: str) -> pd.Series:
    """An interval joins the value that stands before it."""
    values, following = rows[name], rows.columns[rows.columns.get_loc(name) + 1 :]
    if len(following) and following[0].endswith("low") and _is_bound(following[0], rows):
        return numbers(values) + intervals(rows, following[0].removesuffix("low"))
    if values.dropna().map(pd.api.types.is_bool).all():
        return values.map(lambda value: {True: "yes", False: "no"}.get(value, ""))
    if not pd.api.types.is_numeric_dtype(values):
        return values.fillna("").astype(str)
    if (values.dropna() % 0.5 == 0).all():
        return counts(values)
    is_tiny = values.abs().between(0, _SMALLEST_IN_DECIMALS, inclusive="neither")
    return numbers(values).mask(is_tiny, values.map("{:.1e}".format))


def _claims(table: pd.DataFrame) -> Iterator[Panel]:
    for title, rows in parts(table, ["paper", "judgments"]):
        columns = {
            ("", "Claim"): rows["claim"],
            ("", "Ours"): estimates(rows, "ours"),
            ("", "Published"): numbers(rows["published"], 2),
            ("", "Verdict"): rows["verdict"],
        }
        yield Panel.of(title, columns)


def _sweep(table: pd.DataFrame) -> Iterator[Panel]:
    """A row for each variant."""
    variants = variants_in_order(table)
    table = table.assign(variant=table["variant"].astype(str)).replace({"metric": METRIC_NAMES})
    for title, rows in parts(table, ["metric", "judgments", "aspect"]):
        methods = []
        for method, own in parts(rows, ["method"]):
            own = own.set_index("variant").reindex(variants, columns=_SWEEP_COLUMNS)
            columns = {
                (method, "value"): numbers(own["common"]),
                (method, "gain"): estimates(own, "gain", "gain_").mask(own.index == "baseline", ""),
                (method, "scored"): numbers(own["coverage"], 2),
            }
            methods.append(columns)
        yield from in_twos(title, methods, {("", "Variant"): variants})


_LAYOUTS: dict[str, Callable[[pd.DataFrame], Iterator[Panel]]] = {
    "table1": chan_layouts.top_lists,
    "table2": chan_layouts.top_lists,
    "table3": chan_layouts.table3,
    "table4": chan_layouts.table4,
    "table5": chan_layouts.table5,
    "table6": chan_layouts.top_k,
    "table7": chan_layouts.table7,
    "figure2": chan_layouts.top_k,
    "examples": mipa_layouts.examples,
    "ranking": mipa_layouts.ranking,
    "smoothing": mipa_layouts.smoothing,
    "sts": mipa_layouts.sts,
    "whole-lists": list_layouts.whole_lists,
    "sweep-lists": list_layouts.swept_lists,
    "claims": _claims,
    "sweep": _sweep,
}
_PANELS_BY = {
    "table7_disagreements": ["judgments", "aspect"],
    "comparisons": ["metric"],
    "sts_comparisons": ["metric"],
    "similarity": ["language", "subset"],
    "other-languages": ["set"],
    "in-sentence": ["set", "measure"],
    "precision": ["model"],
    "ablation": ["model"],
    "lists": ["metric"],
    "transfer": ["metric"],
}
