"""Removing what no output folder needs."""

import shutil
from contextlib import suppress
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.core.storage import BOOKKEEPING, read_json
from parapivot.lexicon.layout import private_folder
from parapivot.workflow.cache import Cache
from parapivot.workflow.destination import Destination
from parapivot.workflow.output import Output, lock_output
from parapivot.workflow.steps import publishing_key


def remove_unneeded(folder: Path, dry_run: bool) -> list[tuple[str, int]]:
    """`folder` is a cache, or an output folder that stands for its cache. Returns the steps that go, with bytes."""
    named = [output for output in map(Output, (folder, private_folder(folder))) if output.cache][:1]
    cache = (named[0].root / str(named[0].cache) if named else folder).resolve()
    if not (cache / "checksums").is_dir():
        raise ParapivotError("is neither a cache nor an output folder that has one.", "Check the path.", path=folder)
    outputs = [*named, *(Output(cache / read_json(path)) for path in cache.glob("outputs/[!.]*.json"))]
    needed = {step for known in outputs for part in known.parts.values() for step in part["steps"]}
    needed |= {f"publish/{publishing_key(known.root, cache)}" for known in outputs if known.parts}
    return Cache(cache).remove_all_but(needed, dry_run)


def drop_earlier_builds(destination: Destination) -> None:
    """They hold text that the user may have taken out since. A cache that the user named may serve others."""
    if destination.cache.resolve().is_relative_to(destination.whole.resolve() / BOOKKEEPING):
        remove_unneeded(destination.whole, dry_run=False)
        shutil.rmtree(destination.cache / ".snakemake" / "log", ignore_errors=True)  # errors quote the input
    private = private_folder(destination.out)
    if not destination.is_split and not destination.cache.resolve().is_relative_to(private):
        _remove_private_folder(private)


def _remove_private_folder(folder: Path) -> None:
    """But for the files in it that are not ours."""
    with suppress(OSError):
        if (folder / BOOKKEEPING).is_dir() and (folder / ".gitignore").exists():
            with lock_output(folder):
                Output(folder).replace(folder, [], keeping=set(), checksums={})
                shutil.rmtree(folder / BOOKKEEPING)
            if [path.name for path in folder.iterdir()] == [".gitignore"]:
                shutil.rmtree(folder)
