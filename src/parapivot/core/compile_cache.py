"""Keeping numba's cache honest. It notices an edit to a kernel's own file, but not to the kernels it calls."""

from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def drop_stale_kernels() -> None:
    """Forget all that was compiled before the last edit of any file that holds compiled code."""
    with suppress(OSError):  # another job may be doing the same
        indexes = list(_PACKAGE.glob("*/__pycache__/*.nbi"))
        sources = {index.parents[1] / f"{index.name.partition('.')[0]}.py" for index in indexes}
        edited = max(path.stat().st_mtime for path in {*sources, _PACKAGE / "core" / "intrinsics.py"} if path.exists())
        for index in indexes:
            if index.stat().st_mtime < edited:
                index.unlink()
