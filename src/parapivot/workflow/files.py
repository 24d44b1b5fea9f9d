"""Finding the files that a config names, and identifying them by their content."""

import hashlib
import os
from pathlib import Path

from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.fingerprint import fingerprint
from parapivot.core.settings import locate_file
from parapivot.core.storage import atomic
from parapivot.corpus.datasets.catalogue import locate
from parapivot.workflow.steps import File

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


class Files:
    def __init__(self, config: Config, base: Path, download: bool = True) -> None:
        """Relative paths start at `base`, the folder that the user is in."""
        self.base, self._download = base, download
        self.cache, self.out = self.path(config.cache), self.path(config.out)
        self._data = self.path(config.data_dir or os.environ.get("PARAPIVOT_DATA") or "data")

    def path(self, name: str | Path) -> Path:
        return Path(os.path.abspath(self.base / Path(name).expanduser()))

    def existing(self, name: str | Path) -> Path:
        return self.path(locate_file(Path(name).expanduser(), self.base))

    def dataset(self, name: str, *roles: str) -> list[Path]:
        """Downloading happens here, while planning, because a cluster's nodes often have no network."""
        paths = self._example() if name == "example" else locate(name, self._data, self._download)
        if unknown := [role for role in roles if role not in paths]:
            raise ParapivotError(f"The data set {name} has no `{unknown[0]}`.", f"It has: {', '.join(paths)}.")
        return [paths[role] for role in roles]

    def _example(self) -> dict[str, Path]:
        vocabulary = Path(__file__).parents[1] / "corpus" / "datasets" / "example" / "vocabulary.yaml"
        version = hashlib.sha256(fingerprint("parapivot.corpus.datasets.example").encode() + vocabulary.read_bytes())
        folder = self.cache / "example" / version.hexdigest()[:16]
        if not folder.exists():
            from parapivot.corpus.datasets import example

            with atomic(folder) as scratch:
                example.write(scratch, _EXAMPLE_SEED)
        return {role: folder / name for role, name in _EXAMPLE_FILES.items()}

    def file(self, path: Path) -> File:
        if path.is_dir():
            listing = [f"{inner.relative_to(path)} {self.file(inner).key}" for inner in files_in(path)]
            return File(path, hashlib.sha256("\n".join(listing).encode()).hexdigest())
        if not path.exists():  # a data set that a dry run leaves undownloaded
            return File(path, f"missing {path.name}")
        if not path.is_file():
            raise ParapivotError("is a pipe or device, which cannot be read twice.", "Save it as a file.", path=path)
        status = path.stat()
        identity = repr((str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        memo = self.cache / "checksums" / hashlib.sha256(identity.encode()).hexdigest()[:24]
        if not memo.exists():
            try:
                with path.open("rb") as stream:
                    checksum = hashlib.file_digest(stream, "sha256").hexdigest()
            except OSError as error:
                raise ParapivotError(
                    f"cannot be read ({error.strerror}).", "Check its permissions.", path=path
                ) from None
            with atomic(memo) as scratch:
                scratch.write_text(checksum)
        return File(path, memo.read_text())


def files_in(path: Path) -> list[Path]:
    """A file itself, or the visible files in a folder and below it."""
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("[!.]*") if file.is_file())


def text_megabytes(paths: list[Path]) -> float:
    """An estimate, for choosing shards and resources."""
    growth = {".xz": 5, ".bz2": 5, ".gz": 3}
    return sum(path.stat().st_size * growth.get(path.suffix, 1) for path in paths if path.exists()) / 1e6
