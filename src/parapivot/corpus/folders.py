"""The files of a folder or a zip archive that may hold a user's text."""

import re
from collections.abc import Iterator
from pathlib import Path

from parapivot.core.archives import members
from parapivot.core.errors import ParapivotError
from parapivot.corpus.left_out import LeftOut, leave_out
from parapivot.corpus.own_files import is_cache, is_export, output_names

_OURS = "written by parapivot"
_HIDDEN = (".", "__MACOSX", "~$")
_PAPERWORK = re.compile(r"(?i)(?:readme|licen[cs]e|copying|changelog|citation)(?:\.|$)")


def plain_name(path: Path) -> Path:
    """The path as it would be if the file were not compressed."""
    return path.with_suffix("") if path.suffix.lower() in {".gz", ".bz2", ".xz"} else path


def files_in_folder(folder: Path, left_out: LeftOut) -> list[Path]:
    return _wanted(sorted(_walk(folder, left_out)), left_out)


def files_in_archive(archive: Path, left_out: LeftOut) -> list[Path]:
    visible = []
    for member in sorted(members(archive)):
        if any(name.startswith(_HIDDEN) for name in member.relative_to(archive).parts):
            leave_out(left_out, "hidden", member)
        else:
            visible.append(member)
    return _wanted(visible, left_out)


def unpack(paths: list[Path], archives: set[Path], left_out: LeftOut) -> list[Path]:
    """With each archive's members in its place, but for those that were unpacked beside it and would count twice."""
    loose, found = set(paths), []
    for path in paths:
        if path not in archives:
            found.append(path)
            continue
        for member in files_in_archive(path, left_out):
            name = member.relative_to(path)
            if path.parent / name in loose or path.with_suffix("") / name in loose:
                leave_out(left_out, "its unpacked copy is read", member)
            else:
                found.append(member)
    return found


def text_files(path: Path, form: str, left_out: LeftOut | None = None) -> list[Path]:
    """The files of an entry of `monolingual`: itself, or those in a folder or an archive."""
    if not path.is_dir() and path.suffix.lower() != ".zip":
        return [path]
    left_out = {} if left_out is None else left_out
    listed = files_in_folder(path, left_out) if path.is_dir() else [path]
    files = []
    for file in unpack(listed, {file for file in listed if file.suffix.lower() == ".zip"}, left_out):
        # Web 1T also holds indexes of its files, and its unigrams a second time, sorted by count.
        if form != "text" and (file.suffix == ".idx" or file.name.startswith(("vocab_cs", "total"))):
            leave_out(left_out, "an index or total of the n-gram counts", file)
        else:
            files.append(file)
    if not files:
        raise ParapivotError("holds no text to read.", "Check the path.", path=path)
    return files


def _walk(folder: Path, left_out: LeftOut) -> Iterator[Path]:
    if our_names := output_names(folder):
        leave_out(left_out, _OURS, folder, "the results in it")
    try:
        paths = sorted(path for path in folder.iterdir() if path.name not in our_names)
    except OSError as error:
        raise ParapivotError(f"cannot be read ({error.strerror}).", "Check its permissions.", path=folder) from None
    for path in paths:
        if path.name.startswith(_HIDDEN):
            leave_out(left_out, "hidden", path)
        elif path.is_file():
            yield path
        elif not path.is_dir() or path.is_symlink():
            leave_out(left_out, "a pipe, a device, or a link that leads to no file", path)
        elif is_cache(path):
            leave_out(left_out, _OURS, path)
        else:
            yield from _walk(path, left_out)


def _wanted(files: list[Path], left_out: LeftOut) -> list[Path]:
    present, wanted = set(files), []
    for file in files:
        if _PAPERWORK.match(file.name):
            leave_out(left_out, "a readme, licence or the like", file)
        elif plain_name(file) != file and plain_name(file) in present:
            leave_out(left_out, "its unpacked copy is read", file)
        elif is_export(file):
            leave_out(left_out, _OURS, file)
        else:
            wanted.append(file)
    return wanted
