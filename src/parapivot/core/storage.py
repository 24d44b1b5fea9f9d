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
BOOKKEEPING = ".parapivot"


def user_path(path: str | Path) -> Path:
    """With `~` expanded, which a shell does not do in `--out=~/x`."""
    return Path(os.path.expanduser(path))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write into a message."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has seen enough, as `head` does
    except OSError as error:
        raise ParapivotError(
            f"cannot be written ({error.strerror or error}).",
            "Check the path and the free space there, then run the same command again.",
            path=path,
        ) from error


@contextmanager
def atomic(path: Path, ending: str = "") -> Iterator[Path]:
    """Yield a scratch path that ends as `path` does. What is written there replaces `path` on success."""
    scratch = path.with_name(f".partial-{os.getpid()}-{ending or path.name}")
    try:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            yield scratch
            scratch.replace(path)
    finally:
        if os.path.isdir(scratch):
            shutil.rmtree(scratch)
        elif os.path.exists(scratch):
            scratch.unlink()


def write_json(path: Path, content: Any) -> None:
    text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
    with atomic(path) as scratch:
        # A file name that is not UTF-8 holds lone surrogates, whose Python escapes are JSON's too.
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
