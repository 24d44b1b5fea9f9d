"""Writing so that a partial file never passes for a whole one."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from parapivot.core.errors import ParapivotError

#: Within an output folder: the lock, the record of what was published, and `build`'s cache.
PRIVATE = ".parapivot"


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same ending. What is written there replaces `path` on success."""
    scratch = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise ParapivotError(
            f"cannot be written ({error.strerror or error}).",
            "Check the path and the free space there, then run the same command again.",
            path=path,
        ) from error
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        elif scratch.exists():
            scratch.unlink()


def write_json(path: Path, content: Any) -> None:
    with atomic(path) as scratch:
        scratch.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
