"""Finding a public data set in the data folder, by its name."""

import os
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.corpus.datasets.corpora import CORPORA
from parapivot.corpus.datasets.dataset import Dataset
from parapivot.corpus.datasets.labelled import LABELLED

CATALOGUE: dict[str, Dataset] = CORPORA | LABELLED
DEBIAN_WORDNET = Path("/usr/share/wordnet")


def locate(name: str, data_dir: Path, download: bool = True) -> dict[str, Path]:
    """A data set's paths by role. Without `download`, a missing one gives the paths that it would have."""
    if name not in CATALOGUE:
        raise ParapivotError(f"There is no data set called {name!r}.", f"Choose from: {', '.join(CATALOGUE)}.")
    dataset = CATALOGUE[name]
    folder = data_dir / dataset.folder
    if name == "wordnet" and not _present(folder) and (installed := _installed_wordnet()):
        return {"folder": installed}

    def paths() -> dict[str, Path]:
        return {role: _stored(dataset, folder, file) for role, file in dataset.files.items()}

    missing = [path for path in paths().values() if not _present(path)]
    if missing and download:
        if len(missing) < len(dataset.files):
            # Copies of a bitext differ in their order, so one side must never be replaced alone.
            raise ParapivotError(
                f"is missing, although other files of {name} are there.",
                f"Put it there, or remove the others to download them all afresh ({dataset.address}).",
                path=missing[0],
            )
        from parapivot.corpus.datasets.download import install  # pooch is slow to import

        install(name, dataset, data_dir, is_installed=lambda: all(map(_present, paths().values())))
    return paths()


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
        if folder and os.path.isfile(Path(folder, "data.noun")):
            return Path(folder)
    return None
