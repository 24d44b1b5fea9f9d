"""Telling what parapivot wrote from a user's text, so that a build never reads an earlier one's output."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import head_text
from parapivot.core.storage import BOOKKEEPING, read_json

_OUTPUT_NAMES = {BOOKKEEPING, "manifest.json", "lexicon.json", "lexicon", "resources.tsv"}
_OUTPUT_NAMES |= {"claims.tsv", "claims.md", "claims.tex"}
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


def is_cache(folder: Path) -> bool:
    return (folder / "checksums").is_dir() and (folder / "runs").is_dir()


def output_names(folder: Path) -> set[str]:
    """What we wrote into a folder, which may also hold the user's input. Empty unless it is an output folder."""
    manifest, description = _json_object(folder / "manifest.json"), _json_object(folder / "lexicon.json")
    if manifest.get("program") == "parapivot":
        runs = [manifest, *manifest.get("earlier_runs", [])]
        return _OUTPUT_NAMES | {name.split("/")[0] for run in runs for part in run["files"].values() for name in part}
    if "format_version" in description:
        return _OUTPUT_NAMES | {"entries.parquet", "phrases.parquet"}
    return _OUTPUT_NAMES if (folder / BOOKKEEPING).is_dir() else set()


def _json_object(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        if path.is_file() and isinstance(content := read_json(path), dict):
            return content
    return {}


def is_export(path: Path) -> bool:
    try:
        return bool(_EXPORT.match(head_text(path)))
    except ParapivotError:
        return False  # whoever reads it will say what is wrong
