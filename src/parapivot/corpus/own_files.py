"""Telling what parapivot wrote from a user's text, so that a build never reads an earlier one's output."""

import re
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import head_text
from parapivot.core.storage import PRIVATE

_OUTPUT_NAMES = {PRIVATE, "manifest.json", "lexicon.json", "lexicon", "resources.tsv"}
_EXPORT = re.compile(
    r"""
      phrase\tparaphrase\t                           # TSV, and what `score` prints
    | \[\S+\]\ \|\|\|\ [^\n]*\ bip=                  # PPDB
    | (?:\#[^\n]*\n)* ([^\n]{1,200}?)\ =>\ \1,\      # Solr
    | \{"synonyms_set":\ \[                          # Elasticsearch
    | \#[^\n]*written\ by\ parapivot                 # PostgreSQL
    | (?:(?:1|0\.\d+|[\d.]+e-\d+)\n[^\n]+\n[^\n]+\n){2}    # METEOR
    """,
    re.VERBOSE,
)


def is_output_folder(folder: Path) -> bool:
    description = folder / "lexicon.json"
    return (folder / PRIVATE).is_dir() or (description.is_file() and '"format_version"' in head_text(description))


def output_names(folder: Path) -> set[str]:
    """What we wrote into a folder that also holds the user's input."""
    return _OUTPUT_NAMES if is_output_folder(folder) else set()


def is_export(path: Path) -> bool:
    try:
        return bool(_EXPORT.match(head_text(path)))
    except ParapivotError:
        return False  # whoever reads it will say what is wrong
