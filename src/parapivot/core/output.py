"""The one way to write a file that the user names, as with `--out`."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from parapivot.core.errors import ParapivotError
from parapivot.core.storage import atomic, user_path, writing

_STANDARD_OUTPUT = ("-", "/dev/stdout")
_OWNER_ONLY = 0o600
_UNDECODED = re.compile("[\udc80-\udcff]")  # how Python holds the other bytes of a file's name


@contextmanager
def output_file(out: Path) -> Iterator[Path]:
    """Yield a scratch file with the same ending. On success its content goes to `out`, and otherwise nothing does.

    As with a shell's `>`, links, pipes and devices are written through, and a file keeps its permissions.
    """
    out = user_path(out)
    with writing(out):
        if out.is_dir():
            raise ParapivotError("is a folder.", "Give --out the name of a file.", path=out)
        with _replacing(out) if _can_be_replaced(out) else _copying(out) as scratch:
            yield scratch


def require_utf8_path(folder: Path) -> None:
    """For a folder whose tables Arrow opens by name."""
    if not _is_utf8(folder):
        raise ParapivotError("has a name that is not UTF-8.", "Rename it, or choose another folder.", path=folder)


def _is_utf8(path: Path) -> bool:
    return not _UNDECODED.search(str(path))


def _can_be_replaced(out: Path) -> bool:
    """Whether a new file in its place would do all that the old one did."""
    if str(out) in _STANDARD_OUTPUT or _is_descriptor(out):
        return False
    try:
        links = out.stat().st_nlink
    except FileNotFoundError:
        return _is_utf8(out.resolve())
    real = out.resolve()
    return _is_utf8(real) and out.is_file() and links == 1 and os.access(real.parent, os.W_OK)


def _is_descriptor(out: Path) -> bool:
    return str(out).startswith(("/dev/fd/", "/dev/stderr", "/proc/self/fd/"))


@contextmanager
def _replacing(out: Path) -> Iterator[Path]:
    old = out.stat() if out.exists() else None
    with atomic(out.resolve() if out.is_symlink() else out, out.name) as scratch:
        if old:
            scratch.touch(_OWNER_ONLY)
        yield scratch
        if old:
            with suppress(OSError, AttributeError):  # only the owner's groups can be given, and not on Windows
                os.chown(scratch, -1, old.st_gid)
                os.chown(scratch, old.st_uid, -1)
            shutil.copymode(out, scratch)


@contextmanager
def _copying(out: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="parapivot-") as folder:
        yield (scratch := Path(folder, "out-" + _UNDECODED.sub("_", out.name)))
        with scratch.open("rb") as source, _opened(out) as destination:
            shutil.copyfileobj(source, destination)
            destination.flush()


def _opened(out: Path) -> AbstractContextManager[BinaryIO]:
    if str(out) in _STANDARD_OUTPUT:
        return nullcontext(sys.stdout.buffer)
    return out.open("ab") if _is_descriptor(out) else out.open("wb")  # whoever opened it chose `>` or `>>`
