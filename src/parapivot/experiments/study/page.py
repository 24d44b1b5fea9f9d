"""The rating sheet as one HTML page that needs no server."""

import hashlib
import json
from importlib.resources import files
from pathlib import Path

import pandas as pd

from parapivot.core.storage import atomic
from parapivot.experiments.study.sheets import COLUMNS, SCALES, shuffled, text_cells


def write_page(items: pd.DataFrame, path: Path, seed: int) -> None:
    """Write the items of `write_sheet`, in its order, as a page that saves the same CSV."""
    shown = [item | {"cells": text_cells(item)} for item in shuffled(items, seed)]
    study = {
        # Names the rater's progress in the browser, so that two studies never mix.
        "key": f"parapivot-{hashlib.sha256(json.dumps(shown).encode()).hexdigest()[:16]}",
        "fileName": f"{path.stem}.csv",
        "columns": COLUMNS,
        "scales": SCALES,
        "items": shown,
    }
    template = (files(__package__) / "page.html").read_text(encoding="utf-8")
    data = json.dumps(study).replace("<", "\\u003c")  # no sentence may close the script element
    with atomic(path) as scratch:
        scratch.write_text(template.replace("{{study}}", data), encoding="utf-8")
