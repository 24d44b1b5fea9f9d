"""Finding a public data set in the data folder, by its name."""

import os
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.corpus.datasets.corpora import CORPORA
from parapivot.corpus.datasets.dataset import Dataset
from parapivot.corpus.datasets.labelled import LABELLED
from parapivot.corpus.datasets.unpack import WORDNET_DATABASE, WORDNET_EXCEPTIONS

CATALOGUE: dict[str, Dataset] = CORPORA | LABELLED
DEBIAN_WORDNET = Path("/usr/share/wordnet")


def locate(name: str, data_dir: Path, download: bool = True) -> dict[str, Path]:
    """A data set's paths by role. Without `download`, a missing one gives the paths that it would have."""
    if name not in CATALOGUE:
        raise ParapivotError(f"There is no data set called {name!r}.", f"Choose from: {', '.join(CATALOGUE)}.")
    dataset = CATALOGUE[name]
    folder = data_dir / dataset.folder
    if name == "wordnet" and _missing_files(name, folder) and (installed := _installed_wordnet()):
        return {"folder": installed}
    if download and (missing := _missing_files(name, folder)):
        _refuse_to_mix(name, folder, missing)
        from parapivot.corpus.datasets.download import install  # pooch is slow to import

        install(name, dataset, data_dir, is_installed=lambda: not _missing_files(name, folder))
    return {role: _stored(dataset, folder, file) for role, file in dataset.files.items()}


def _needed_files(name: str, folder: Path) -> list[Path]:
    if name == "wordnet":
        return [folder / file for file in WORDNET_DATABASE + WORDNET_EXCEPTIONS]
    return [_stored(CATALOGUE[name], folder, file) for file in CATALOGUE[name].files.values()]


def _missing_files(name: str, folder: Path) -> list[Path]:
    return [path for path in _needed_files(name, folder) if not _present(path)]


def _refuse_to_mix(name: str, folder: Path, missing: list[Path]) -> None:
    """Copies of a bitext differ in their order, and of WordNet in their offsets, so no part comes alone."""
    is_absent = missing == _needed_files(name, folder)
    if not is_absent and any(path.name not in WORDNET_EXCEPTIONS for path in missing):  # those fit any copy
        raise ParapivotError(
            f"is missing, although other files of {name} are there.",
            f"Put it there, or remove the others to download them all afresh ({CATALOGUE[name].address}).",
            path=missing[0],
        )


def _stored(dataset: Dataset, folder: Path, file: str) -> Path:
    """The file, plain or compressed; if it is not there, the name that a download gives it."""
    if file == ".":
        return folder
    for ending in ("", ".xz", ".gz"):
        if _present(path := folder / f"{file}{ending}"):
            return path
    comes_compressed = any(download.name == f"{file}.gz" for download in dataset.downloads)
    return folder / (f"{file}.gz" if comes_compressed else file)


def _present(path: Path) -> bool:
    return os.path.isfile(path) or (os.path.isdir(path) and any(path.iterdir()))


def _installed_wordnet() -> Path | None:
    for folder in (os.environ.get("WNSEARCHDIR"), DEBIAN_WORDNET):
        if folder and not _missing_files("wordnet", Path(folder)):
            return Path(folder)
    return None
