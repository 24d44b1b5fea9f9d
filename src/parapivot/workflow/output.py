"""The output folder: who may write to it, and which of its files are ours."""

import hashlib
import itertools
import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from parapivot.core.checksums import file_checksums, stamp
from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.settings import BUNDLE, load_config
from parapivot.core.storage import BOOKKEEPING, read_json, write_json
from parapivot.lexicon.layout import DESCRIPTION

MANIFEST, RESOURCES = "manifest.json", "resources.tsv"
CLAIMS = ["claims.tsv", "claims.md", "claims.tex", "claims.html"]
_TABLES = (".parquet", ".arrow", ".npy")


class Output:
    """Only a file that the record lists is ever replaced or deleted."""

    def __init__(self, root: Path) -> None:
        self.root, self._path = root, root / BOOKKEEPING / "written.json"
        record = _read(self._path) or {"files": dict.fromkeys(_listed_by_manifest(root))}
        #: Each file's states while it was ours, several if it was being replaced; None for one that a manifest lists.
        self.files: dict[str, list[str] | None] = record["files"]
        if "stamps" not in record:  # it has only the sizes of tables
            self.files.update(dict.fromkeys(name for name in self.files if name.endswith(_TABLES)))
        #: Each table's stamp when it was last found as it was written.
        self._stamps: dict[str, str] = record.get("stamps", {})
        self._has_new_stamps = False
        #: For each part, such as `chan2011`: its `key`, its `files`, and the `steps` behind it.
        self.parts: dict[str, dict[str, Any]] = record.get("parts", {})
        self.cache: str | None = record.get("cache")  # relative to the root

    def save(self) -> None:
        stamps = {name: value for name, value in self._stamps.items() if name in self.files}
        write_json(self._path, {"cache": self.cache, "parts": self.parts, "files": self.files, "stamps": stamps})

    def save_stamps(self) -> None:
        """So that the tables of a folder that was copied are read once. For whoever holds the folder's lock."""
        if self._has_new_stamps:
            self.save()

    def has(self, part: str, key: str) -> bool:
        """Whether a part is there as it was made under that key."""
        known = self.parts.get(part)
        return bool(known and known["key"] == key and all(map(self._is_intact, [*known["files"], MANIFEST])))

    def wrote(self, name: str) -> bool:
        """Whether a run in this very folder left the file as it is."""
        return self.files.get(name) is not None and self._is_intact(name)

    def _is_intact(self, name: str) -> bool:
        path, states = self.root / name, self.files.get(name, [])
        if not path.is_file():
            return False
        if states is None or self._stamps.get(name) == (current := stamp(path)):
            return True
        if (is_intact := _state(path) in states) and name.endswith(_TABLES):
            self._stamps[name], self._has_new_stamps = current, True
        return is_intact

    def refuse_others_files(self, names: list[str]) -> None:
        for name in names:
            path = self.root / name
            if os.path.lexists(path) and name not in self.files and not self._is_our_folder(name):
                cause = "was not written by parapivot, and would be overwritten."
                raise ParapivotError(cause, "Choose another output folder, or move it away.", path=path)

    def _is_our_folder(self, name: str) -> bool:
        inner = [path for path in (self.root / name).rglob("*") if not path.is_dir()]
        return bool(inner) and all(path.relative_to(self.root).as_posix() in self.files for path in inner)

    def replace(self, staged: Path, names: list[str], keeping: set[str], checksums: dict[str, str]) -> None:
        """Move files in from a folder of the same shape, in order. Of our others, only `keeping` stays.

        `checksums` are those that the staged tables got when they were written.
        """
        self.refuse_others_files(names)
        outdated = self.files.keys() - keeping - set(names)
        for name in outdated.union(names):
            # A lexicon's table that has changed is damaged. Any other file may have been edited.
            if (self.root / name).is_file() and not name.startswith("lexicon/") and not self._is_intact(name):
                _set_aside(self.root / name)
        states = {name: checksums[name] if name.endswith(_TABLES) else _state(staged / name) for name in names}
        for name in names:
            old = self.files.get(name) or ([_state(self.root / name)] if self._is_intact(name) else [])
            self.files[name] = [*old, states[name]]
        self.save()  # first, so that a killed run leaves nothing unrecorded
        in_the_way = {name for name in outdated if not name.startswith("lexicon/")}
        self._delete(in_the_way)
        for name in names:
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / name).replace(self.root / name)
            self.files[name] = [states[name]]
            if name.endswith(_TABLES):
                self._stamps[name] = stamp(self.root / name)
        self._delete(outdated - in_the_way)  # the old lexicon served until now

    def _delete(self, names: set[str]) -> None:
        for name in names:
            del self.files[name]
            with suppress(OSError):  # a folder stays if it holds anything else
                (self.root / name).unlink()
                for folder in Path(name).parents[:-1]:
                    (self.root / folder).rmdir()


def _read(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        if isinstance(content := read_json(path), dict):
            return content
    return {}


def read_manifest(root: Path) -> dict[str, Any]:
    manifest = _read(root / MANIFEST)
    return manifest if manifest.get("program") == "parapivot" else {}


def listed_files(manifest: dict[str, Any]) -> list[str]:
    """Of all its runs."""
    runs = [manifest, *manifest.get("earlier_runs", [])]
    return [name for run in runs for part in run["files"].values() for name in part]


def _listed_by_manifest(root: Path) -> list[str]:
    """For a folder without a record: a copy, a checkout, or one that an earlier release wrote."""
    if not (manifest := read_manifest(root)):
        return []
    names = [MANIFEST, RESOURCES, *listed_files(manifest)]
    if any(name.endswith("/claims.tsv") for name in names):
        names += CLAIMS
    if "format_version" in (lexicon := _read(root / DESCRIPTION)):
        names += [DESCRIPTION, *(f"{lexicon.get('folder')}/{name}" for name in lexicon.get("files", ()))]
    return [name for name in names if not Path(name).is_absolute() and ".." not in Path(name).parts]


def _state(path: Path) -> str:
    return file_checksums(path) if path.suffix in _TABLES else hashlib.sha256(path.read_bytes()).hexdigest()[:16]


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.stem}.edited-{number}{path.suffix}") for number in itertools.count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    logging.getLogger("parapivot").warning(
        "warning: %s was changed by someone else. It is kept as %s.", path, kept.name
    )


def check_output(config: Config, out: Path) -> None:
    """Before any work is done."""
    if out.exists() and not out.is_dir():
        raise ParapivotError("is a file.", "Give a folder as the output.", path=out)
    Output(out).refuse_others_files([MANIFEST, RESOURCES, DESCRIPTION])
    if out.resolve().parts[-2:] == ("results", "papers"):
        papers = load_config([BUNDLE / "workflow" / "experiments" / "papers.yaml"])
        harmless = {"out", "cache", "data_dir", "resources"}
        if config.model_dump(exclude=harmless) != papers.model_dump(exclude=harmless):
            raise ParapivotError(
                "holds the reproduction, and these settings differ from papers.yaml.",
                "Give your experiment its own folder: set `out`, or pass --out.",
                path=out,
            )


def lock_output(out: Path) -> BaseFileLock:
    """The lock dies with the process that holds it, so a killed run needs no unlocking."""
    try:
        (out / BOOKKEEPING).mkdir(parents=True, exist_ok=True)
        lock = FileLock(out / BOOKKEEPING / "run.lock", thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        cause = "is being written by another run."
        raise ParapivotError(cause, "Wait for it, or use another folder.", path=out) from None
    except OSError as error:
        raise ParapivotError(f"cannot be written ({error.strerror}).", "Choose another folder.", path=out) from None
    return lock
