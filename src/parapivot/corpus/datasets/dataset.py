"""What the catalogue says of one public data set."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from parapivot.corpus.datasets import unpack

GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str | None = None
    save_as: str | None = None

    @property
    def name(self) -> str:
        return self.save_as or self.url.rsplit("/", 1)[1]


def checksums_in(path: Path) -> dict[str, str]:
    """By file, from a list as sha256sum writes it."""
    return {file: checksum for checksum, file in map(str.split, path.read_text(encoding="utf-8").splitlines())}


@dataclass(frozen=True)
class Dataset:
    credit: str
    terms: str
    address: str
    folder: str  # within the data folder
    files: dict[str, str]  # role -> file within `folder`, without .xz or .gz; "." is the folder itself
    downloads: tuple[Download, ...]
    #: Turns the downloads, by name, into the data set's files in an empty folder.
    derive: Callable[[dict[str, Path], Path], None] = unpack.copy
    pivot_language: str | None = None
