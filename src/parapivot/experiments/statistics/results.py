"""Result tables, and the verdicts on a paper's claims."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from parapivot.core.tsv import tsv_line, unguarded
from parapivot.experiments.statistics.bootstrap import Estimate

ABOVE_ZERO = (0.0, math.inf)
BELOW_ZERO = (-math.inf, 0.0)
#: What we accept for "about the same": in a correlation, and in a mean rating from 1 to 5.
SAME_CORRELATION = (-0.05, 0.05)
SAME_RATING = (-0.25, 0.25)

RATER_NAMES = {"human": "human", "model": "model-labelled", "synthetic": "synthetic"}
CLAIM_COLUMNS = ["paper", "claim", "judgments", "published", "ours", "low", "high", "verdict"]


def judgments_name(rated: pd.DataFrame) -> str:
    """A set's name never stands without who rated it."""
    return f"{rated['set'].iloc[0]} ({RATER_NAMES[rated['rater'].iloc[0]]})"


def claim(
    text: str, judgments: str, ours: Estimate, accepted: tuple[float, float], published: float = math.nan
) -> dict[str, Any]:
    """A claim holds if the 95% interval lies within the accepted range, and fails if it lies outside."""
    columns = ours.columns("ours")
    verdict = "inconclusive"
    if accepted[0] < columns["low"] and columns["high"] < accepted[1]:
        verdict = "holds"
    elif columns["high"] < accepted[0] or accepted[1] < columns["low"]:
        verdict = "does not hold"
    return {"claim": text, "judgments": judgments, "published": published, **columns, "verdict": verdict}


def write_table(path: Path, rows: pd.DataFrame | Iterable[dict[str, Any]]) -> None:
    """The file is empty for a table that the judgments cannot support."""
    table = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows))
    cells = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    rows_with_header = [list(table.columns), *cells] if cells else []
    path.write_text("".join(map(tsv_line, rows_with_header)), encoding="utf-8", newline="")


def read_table(path: Path) -> pd.DataFrame:
    """Words such as NA and null stay words."""
    return pd.read_csv(path, sep="\t", keep_default_na=False, na_values=[""]).map(unguarded)
