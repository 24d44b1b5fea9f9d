"""Zip archives, read as folders without unpacking them: `corpus.zip/data/train.en` is a member's path."""

import os
import zipfile
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO

from parapivot.core.errors import ParapivotError

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second starts an empty archive
MAX_MEMBERS = 50_000
MAX_EXPANSION = 500  # text shrinks 3 to 10 times, and repetitive XML up to 100
FREE_BYTES = 32_000_000  # this much may come out of a file of any size


def check_expansion(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_BYTES, MAX_EXPANSION * packed):
        raise ParapivotError(
            f"unpacks to over {MAX_EXPANSION} times its size, which is the limit: no ordinary text shrinks so far.",
            "If it is what you meant to give, give it as an uncompressed text file.",
            path=path,
        )


def open_zip(path: Path, source: Path | IO[bytes]) -> zipfile.ZipFile:
    """An archive whose table of contents is within the limits. No member yields more than the table says."""
    try:
        archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise _damaged(path, error) from error
    entries = archive.infolist()
    if len(entries) > MAX_MEMBERS:
        raise ParapivotError(f"holds more than the limit of {MAX_MEMBERS:,} files.", "Unpack it.", path=path)
    # Python's other methods unpack a block whole, whatever its size.
    plain = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
    if any(entry.flag_bits & 0x61 or entry.compress_type not in plain for entry in entries):
        raise ParapivotError("has a password, or a compression other than Deflate.", "Unpack it.", path=path)
    packed = source.stat().st_size if isinstance(source, Path) else source.seek(0, os.SEEK_END)
    check_expansion(path, packed, sum(entry.file_size for entry in entries))
    return archive


def members(archive: Path) -> list[Path]:
    return [archive / name for name in _contents(archive)[1]]


def split_member(path: Path) -> tuple[Path, str]:
    """The file on disk, and the path within it if it is an archive."""
    if not path.exists():
        for parent in path.parents:
            if parent.is_file():
                return parent, path.relative_to(parent).as_posix()
    return path, ""


def open_file(path: Path) -> IO[bytes]:
    """A file on disk or in an archive. An archive of a single file stands for that file."""
    file, member = split_member(path)
    if not member and file.suffix.lower() != ".zip":
        return file.open("rb")
    archive, entries = _contents(file)
    if not member:
        visible = [name for name in entries if not name.startswith((".", "__MACOSX"))]
        if len(visible) != 1:
            raise ParapivotError(f"is an archive of {len(visible)} files.", "Give it as --bitext.", path=path)
        member = visible[0]
    if member not in entries:
        raise ParapivotError(f"holds no file {member}.", "Check the path.", path=file)
    try:
        return archive.open(entries[member])
    except ValueError as error:  # a name or an offset in the member's own header
        raise _damaged(file, error) from error


def _damaged(path: Path, error: Exception) -> ParapivotError:
    return ParapivotError(f"is damaged or cut short ({error}).", "Copy or download it again.", path=path)


def _contents(archive: Path) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    status = archive.stat()
    return _opened(archive, (status.st_ino, status.st_size, status.st_ctime_ns), os.getpid())


@lru_cache(maxsize=2)
def _opened(path: Path, state: tuple[int, ...], process: int) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    """Kept open, or each member would cost a pass over the table of contents. Processes must not share it."""
    archive = open_zip(path, path)
    entries = {}
    for entry in archive.infolist():
        steps = [step for step in PurePosixPath(entry.filename.replace("\\", "/")).parts if step.strip("/.")]
        if steps and not entry.is_dir():
            entries["/".join(steps)] = entry
    return archive, entries
