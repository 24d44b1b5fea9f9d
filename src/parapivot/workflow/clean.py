"""Removing from a cache what no output folder needs."""

from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.core.storage import read_json
from parapivot.workflow.cache import Cache
from parapivot.workflow.output import Output


def remove_unneeded(folder: Path, dry_run: bool) -> list[tuple[str, int]]:
    """`folder` is a cache, or an output folder that stands for its cache. Returns the steps that go, with bytes."""
    output = Output(folder)
    cache = (folder / output.cache if output.cache else folder).resolve()
    if not (cache / "checksums").is_dir():
        raise ParapivotError("is neither a cache nor an output folder that has one.", "Check the path.", path=folder)
    outputs = [output, *(Output(cache / read_json(path)) for path in cache.glob("outputs/[!.]*.json"))]
    needed = {step for known in outputs for part in known.parts.values() for step in part["steps"]}
    return Cache(cache).remove_all_but(needed, dry_run)
