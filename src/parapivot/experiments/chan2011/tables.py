"""The workflow's step for the results that need only scored judgments."""

from pathlib import Path

import pandas as pd

from parapivot.experiments.chan2011.analysis import Analysis, TableSettings
from parapivot.experiments.chan2011.calibration import calibration
from parapivot.experiments.chan2011.claims import claims
from parapivot.experiments.judgments.phrases import all_judgments
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.statistics.results import RATER_NAMES, write_table


def chan_tables(
    scores: Path,
    judgments: list[Path],
    public: list[Path] | None,
    sheets: list[Path],
    settings: TableSettings,
    resampling: Resampling,
    out: Path,
) -> None:
    scored = pd.read_parquet(scores / "scored.parquet")
    in_order = scored.sort_values("aspect", ascending=False, kind="stable").groupby("set", sort=False)
    analyses = [
        Analysis(rated, settings, resampling)
        for _, one_set in in_order
        for _, rated in one_set.groupby("aspect", sort=False)
    ]
    for name in ("table3", "table4", "table5", "table6", "figure2"):
        write_table(out / f"{name}.tsv", (row for analysis in analyses for row in getattr(analysis, name)()))
    write_table(out / "table7_disagreements.tsv", (row for analysis in analyses for row in analysis.disagreements()))
    write_table(out / "claims.tsv", (row for analysis in analyses for row in claims(analysis)))

    if studies := [folder for folder in judgments if (folder / "found.parquet").exists()]:
        found, agreement = (
            pd.concat([pd.read_parquet(folder / f"{name}.parquet") for folder in studies])
            for name in ("found", "agreement")
        )
        coverage = found.merge(pd.read_parquet(scores / "coverage.parquet"))
        write_table(out / "study.tsv", _named(coverage))
        write_table(out / "agreement.tsv", _named(agreement[agreement["items"] > 0]))
    if public:
        write_table(out / "calibration.tsv", calibration(sheets, all_judgments(public), resampling))


def _named(table: pd.DataFrame) -> pd.DataFrame:
    names = [f"{name} ({RATER_NAMES[rater]})" for name, rater in zip(table["judgments"], table["rater"], strict=True)]
    rest = table.drop(columns=["judgments", "rater"])
    return rest.assign(judgments=names)[["judgments", *rest.columns]]
