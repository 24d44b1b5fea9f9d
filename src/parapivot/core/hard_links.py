"""A second name for a finished table."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def link_or_copy(source: Path, destination: Path) -> None:
    """A hard link costs no space, and outlives the cache. Text is copied, since people edit it in place."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    if source.suffix in (".parquet", ".arrow", ".npy"):
        with suppress(OSError):  # another disk, or a file system without hard links
            os.link(source, destination)
            return
    shutil.copyfile(source, destination)
