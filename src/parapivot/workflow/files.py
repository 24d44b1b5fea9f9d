"""Finding the files that a config names, and identifying them by their content."""

import hashlib
import os
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from parapivot.core.checksums import stamp
from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.fingerprint import fingerprint
from parapivot.core.libraries import script_versions
from parapivot.core.settings import locate_file
from parapivot.core.storage import atomic, user_path
from parapivot.corpus.datasets.catalogue import CATALOGUE, locate
from parapivot.corpus.datasets.pretrained import Pretrained, fetch

_EXAMPLE_SEED = 1
_EXAMPLE_FILES = {
    "target": "bitext.en",
    "pivot": "bitext.fr",
    "trees": "bitext.trees",
    "text": "monolingual.en",
    "pairs": "pairs.tsv",
    "lists": "lists.tsv",
    "sample": "study.tsv",
    "sheet": "study.csv",
    "antonyms": "antonyms.tsv",
    "folder": "sts",
}


class File(NamedTuple):
    """An input from outside. It counts by its content, not its place."""

    path: Path
    key: str
    state: str  # from `state_of`, before the content was read
    libraries: dict[str, str] | None = None  # the versions of those that a Python file imports


class Files:
    def __init__(self, config: Config, base: Path, download: bool = True) -> None:
        """Relative paths start at `base`, the folder that the user is in."""
        self.base, self._download = base, download
        self.cache = self.path(config.cache)
        self._data = self.path(config.data_dir or os.environ.get("PARAPIVOT_DATA") or "data")

    def path(self, name: str | Path) -> Path:
        return Path(os.path.abspath(self.base / user_path(name)))

    def existing(self, name: str | Path) -> Path:
        return self.path(locate_file(user_path(name), self.base))

    def dataset(self, name: str, *roles: str) -> list[Path]:
        """Downloading happens here, while planning, because a cluster's nodes often have no network."""
        known = CATALOGUE[name].files if name in CATALOGUE else _EXAMPLE_FILES if name == "example" else roles
        if unknown := [role for role in roles if role not in known]:
            raise ParapivotError(f"The data set {name} has no `{unknown[0]}`.", f"It has: {', '.join(known)}.")
        paths = self._example() if name == "example" else locate(name, self._data, self._download)
        return [paths[role] for role in roles]

    def pretrained(self, model: Pretrained, otherwise: str) -> dict[str, Path]:
        """Like a data set, it is fetched while planning."""
        return fetch(model, otherwise, self._download)

    def bitext_dataset(self, name: str) -> dict[str, Any]:
        """The keys of an entry of `bitexts` that name a data set's files."""
        roles = CATALOGUE[name].files if name in CATALOGUE else {}
        if "train-target" in roles:
            target, pivot = self.dataset(name, "train-target", "train-pivot")
        elif "pairs" in roles and CATALOGUE[name].pivot_language:
            return {"files": [str(*self.dataset(name, "pairs"))]}
        else:
            target, pivot = self.dataset(name, "target", "pivot")
        return {"target": str(target), "pivot": str(pivot)}

    def _example(self) -> dict[str, Path]:
        folder = self.cache / "example" / fingerprint("parapivot.corpus.datasets.example")[:16]
        if not folder.exists():
            from parapivot.corpus.datasets import example

            with FileLock(folder.parent.with_suffix(".lock")):
                if not folder.exists():  # another run may have been first
                    with atomic(folder) as scratch:
                        example.write(scratch, _EXAMPLE_SEED)
        return {role: folder / name for role, name in _EXAMPLE_FILES.items()}

    def file(self, path: Path) -> File:
        state = state_of(path)
        if path.is_dir():
            listing = [f"{inner.relative_to(path)} {self.file(inner).key}" for inner in _files_in(path)]
            return File(path, hashlib.sha256(ascii(listing).encode()).hexdigest(), state)
        if not path.exists():  # a data set that a dry run leaves undownloaded
            return File(path, f"missing {path.name}", state)
        if not path.is_file():
            raise ParapivotError("is a pipe or device, which cannot be read twice.", "Save it as a file.", path=path)
        memo = self.cache / "checksums" / state
        if not memo.exists():
            try:
                with path.open("rb") as stream:
                    checksum = hashlib.file_digest(stream, "sha256").hexdigest()
            except OSError as error:
                cause = f"cannot be read ({error.strerror})."
                raise ParapivotError(cause, "Check its permissions.", path=path) from None
            with atomic(memo) as scratch:
                scratch.write_text(checksum)
        return File(path, memo.read_text(), state, script_versions(path) if path.suffix == ".py" else None)


def state_of(path: Path) -> str:
    """Changes with any edit of a file or of a folder's files, even one that is then undone."""
    identity = [(str(file), stamp(file)) for file in _files_in(path) if file.exists()]
    return hashlib.sha256(ascii(identity).encode()).hexdigest()[:24]


def _files_in(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("[!.]*") if file.is_file()) if path.is_dir() else [path]


def text_megabytes(paths: list[Path]) -> float:
    """An estimate, for choosing shards and resources."""
    growth = {".xz": 5, ".bz2": 5, ".gz": 3, ".zip": 3}
    return sum(path.stat().st_size * growth.get(path.suffix, 1) for path in paths if path.exists()) / 1e6
