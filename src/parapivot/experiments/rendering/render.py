"""The workflow's step that finishes the result tables; as a program, it redraws a folder's figures."""

import shutil
import sys
from collections import defaultdict
from pathlib import Path

import matplotlib as mpl
import pandas as pd
import yaml

from parapivot.core.storage import atomic
from parapivot.experiments.rendering.figures import FIGURES, sweep_figures
from parapivot.experiments.rendering.style import STYLE
from parapivot.experiments.rendering.typeset import typeset
from parapivot.experiments.statistics.results import CLAIM_COLUMNS, read_table, write_table

CAPTIONS: dict[str, str] = yaml.safe_load(Path(__file__).with_name("captions.yaml").read_bytes())
_ONLY_DRAWN = {"figure1", "density"}


def render(tables: dict[str, list[Path]], synthetic: bool, out: Path) -> None:
    for report, steps in tables.items():
        folder = out / "files" / report
        folder.mkdir(parents=True)
        parts = defaultdict(list)
        for step in steps:
            for path in sorted(step.glob("*.tsv")):
                parts[path.name].append(read_table(path))
            if (step / "models").exists():
                shutil.copytree(step / "models", folder / "models")
        for name, pieces in parts.items():
            table = pd.concat(pieces)
            if name == "claims.tsv":
                table = table.assign(paper=report)[CLAIM_COLUMNS]
            write_table(folder / name, table.assign(data="synthetic") if synthetic else table)
            if Path(name).stem not in {*_ONLY_DRAWN, "claims"}:
                _typeset(folder / name)
        draw_figures(folder)


def _typeset(path: Path) -> None:
    table = read_table(path)
    typeset(
        table.drop(columns="data", errors="ignore"), "Synthetic data. " * ("data" in table) + CAPTIONS[path.stem], path
    )


def gather_claims(parts: list[Path], out: Path) -> None:
    """One table from those of several papers."""
    write_table(out / "claims.tsv", pd.concat(map(read_table, parts)))
    _typeset(out / "claims.tsv")


def draw_figures(folder: Path) -> int:
    """Draw every figure whose table is in the folder or below it, and count them."""
    count = 0
    with mpl.rc_context(STYLE):
        for path in sorted(folder.rglob("*.tsv")):
            if path.stem not in {*FIGURES, "sweep"}:
                continue
            table = read_table(path)
            figures = sweep_figures(table) if path.stem == "sweep" else [(path.stem, FIGURES[path.stem](table))]
            for name, figure in figures:
                if "data" in table:
                    figure.suptitle("Made from synthetic data", fontweight="bold")
                for ending, metadata in (".png", {"Software": None}), (".pdf", {"CreationDate": None}):
                    with atomic(path.with_name(name + ending)) as partial:
                        figure.savefig(partial, metadata=metadata)
                count += 1
    return count


if __name__ == "__main__":
    drawn = draw_figures(Path(sys.argv[1]))
    if not drawn:
        sys.exit(f"error: {sys.argv[1]} has no result tables.\nRun this in a checkout of the repository.")
    print(f"Redrew {drawn} figures in {sys.argv[1]}", file=sys.stderr)
