"""The rating sheet as one HTML page that needs no server."""

import hashlib
import json
from importlib.resources import files
from pathlib import Path

import pandas as pd

from parapivot.core.storage import atomic
from parapivot.experiments.study.sheets import COLUMNS, DELIMITERS, SCALES, SCORE, UNRATED, shuffled, text_cells

# The page's words, by the id of the element that shows them.
_FOR_SENTENCES = {
    "task": "The highlighted words were replaced. Choose 1 to 5 for how well the new sentence keeps the meaning, "
    "then again for its grammar. Judge only the change.",
    "original-title": "Original",
    "substituted-title": "New sentence",
}
_FOR_PHRASES = {
    "task": "Choose 1 to 5 for how well the second phrase keeps the meaning of the first.",
    "original-title": "First phrase",
    "substituted-title": "Second phrase",
}


def write_page(items: pd.DataFrame, path: Path, seed: int) -> None:
    """Write the items of `write_sheet`, in its order, as a page that saves the same CSV.

    Phrases without sentences are rated for meaning alone.
    """
    shown = [item | {"cells": text_cells(item)} for item in shuffled(items, seed)]
    has_sentences = any(item["before"] or item["after"] for item in shown)
    study = {
        # With the rater's name, this names their progress in the browser, so that two studies never mix.
        "key": f"parapivot-{hashlib.sha256(json.dumps(shown).encode()).hexdigest()[:16]}",
        "name": path.stem,
        "wording": _FOR_SENTENCES if has_sentences else _FOR_PHRASES,
        "scales": SCALES if has_sentences else {"meaning": SCALES["meaning"]},
        "items": shown,
        # The page reads a CSV by the same rules as the workflow.
        "columns": COLUMNS,
        "delimiters": DELIMITERS,
        "score": SCORE.pattern,
        "unrated": UNRATED,
    }
    template = (files(__package__) / "page.html").read_text(encoding="utf-8")
    data = json.dumps(study).replace("<", "\\u003c")  # no sentence may close the script element
    with atomic(path) as scratch:
        scratch.write_text(template.replace("{{study}}", data), encoding="utf-8")
