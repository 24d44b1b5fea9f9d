"""The workflow's step that writes task sheets: a CSV and a page for each frozen sample."""

from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.corpus.bitext_folders import BitextFolders
from parapivot.corpus.tokenise.rules import token_spans
from parapivot.experiments.judgments.public import read_substitutions
from parapivot.experiments.study.page import write_page
from parapivot.experiments.study.sentences import locate_items
from parapivot.experiments.study.sheets import write_sheet

_CALIBRATION_PAIRS = 300
_MIN_VOTES = 3


def task_sheets(
    samples: dict[str, Path],
    bitexts: list[BitextFolders],
    rated: Path | None,
    substitutions: Path | None,
    seed: int,
    out: Path,
) -> None:
    tasks = {name: _in_context(locate_items(path, bitexts)) for name, path in samples.items()}
    if rated:  # already rated, so that new raters can be compared with those ratings
        pairs = pd.read_parquet(rated / "judgments.parquet").drop_duplicates("item")
        tasks["calibration"] = _drawn(pairs, seed).assign(before="", after="")
    if substitutions:
        judged = read_substitutions(substitutions).drop_duplicates("item")
        tasks["calibration-in-context"] = _in_context(_drawn(judged[judged["votes"] >= _MIN_VOTES], seed))
    for name, items in tasks.items():
        write_sheet(items, out / f"{name}.csv", seed)
        write_page(items, out / f"{name}.html", seed)


def _drawn(items: pd.DataFrame, seed: int) -> pd.DataFrame:
    return items.iloc[np.random.default_rng(seed).permutation(len(items))[:_CALIBRATION_PAIRS]]


def _in_context(items: pd.DataFrame) -> pd.DataFrame:
    """Raters read the sentence as it was written, not its tokens."""
    rows = []
    for item in items.itertuples():
        spans = token_spans(item.text, list(item.tokens))
        start, end = spans[item.start][0], spans[item.end - 1][1]
        rows.append((item.item, item.text[:start], item.text[start:end], item.text[end:], item.candidate))
    return pd.DataFrame(rows, columns=["item", "before", "phrase", "after", "candidate"])
