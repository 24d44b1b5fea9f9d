"""Fetching a data set, so that it appears in the data folder whole or not at all."""

import logging
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
from filelock import FileLock

from parapivot.core.errors import ParapivotError
from parapivot.corpus.datasets.dataset import Dataset, Download

_TIMEOUT_SECONDS = 30
#: The HTTP statuses of a server that is busy or limits requests, and the seconds to wait before each new try.
_BUSY = (429, 500, 502, 503, 504)
_WAITS = (2, 10, 60, 120, 300)
_LONGEST_WAIT = 900


def install(name: str, dataset: Dataset, data_dir: Path, is_installed: Callable[[], bool]) -> None:
    """Download and unpack. Finished downloads outlast a failure, so the next run resumes."""
    downloads_dir = data_dir / "downloads" / name
    folder = data_dir / dataset.folder
    try:
        downloads_dir.mkdir(parents=True, exist_ok=True)
        with FileLock(downloads_dir / ".lock"), TemporaryDirectory(dir=downloads_dir) as scratch:
            if is_installed():  # by a job that held the lock before this one
                return
            fetched = {download.name: _fetch(download, downloads_dir, folder) for download in dataset.downloads}
            unpacked = Path(scratch, "unpacked")
            unpacked.mkdir()
            _derive(dataset, fetched, unpacked, downloads_dir)
            _move(unpacked, folder)
            for path in fetched.values():
                path.unlink()
    except OSError as error:
        raise ParapivotError(
            f"is missing, and {name} cannot be written there ({error.strerror or error}).",
            "Point PARAPIVOT_DATA or `data_dir` at a writable folder with enough space, "
            f"or put the data from {dataset.address} there yourself.",
            path=folder / next(iter(dataset.files.values())),
        ) from error


def _fetch(download: Download, downloads_dir: Path, folder: Path) -> Path:
    path = downloads_dir / download.name
    by_hand = f"download it elsewhere and save it as {path}. A ready copy of the data set goes in {folder}."
    try:
        _retrieve_patiently(download, path)
    except OSError as error:
        if error.errno:  # the disk's fault; network errors carry no number
            raise
        raise ParapivotError(
            f"{download.name} could not be downloaded from {download.url} ({_reason(error)}).",
            f"Check the connection and try again, or {by_hand}",
        ) from error
    except ValueError as error:
        raise ParapivotError(
            f"{download.name} from {download.url} does not have the SHA-256 checksum {download.sha256}.",
            f"It was damaged on the way, or has been changed. Try again, or {by_hand}",
        ) from error
    return path


def _retrieve_patiently(download: Download, path: Path) -> None:
    """GitHub limits requests, and Wikipedia and STS come as 200 files."""
    pooch.get_logger().setLevel(logging.WARNING)  # it would advise users to pin a checksum in the code
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=_TIMEOUT_SECONDS)
    for usual_wait in (*_WAITS, None):
        try:
            pooch.retrieve(download.url, download.sha256, path.name, path.parent, downloader=downloader)
            return
        except OSError as error:
            response = getattr(error, "response", None)
            if usual_wait is None or response is None or response.status_code not in _BUSY:
                raise
            asked = response.headers.get("Retry-After", "")
            wait = min(int(asked), _LONGEST_WAIT) if asked.isdecimal() else usual_wait
            logging.getLogger("parapivot").warning("%s: %s. Trying again in %d s.", download.url, _reason(error), wait)
            time.sleep(wait)


def _reason(error: OSError) -> str:
    response = getattr(error, "response", None)
    return "no answer, or the connection broke" if response is None else f"HTTP status {response.status_code}"


def _derive(dataset: Dataset, fetched: dict[str, Path], unpacked: Path, downloads_dir: Path) -> None:
    try:
        dataset.derive(fetched, unpacked)
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error, LookupError, ValueError) as error:
        raise ParapivotError(
            f"holds a download that is cut short, or is not what {dataset.address} should give ({error}).",
            "Delete that folder, then run the same command again.",
            path=downloads_dir,
        ) from error


def _move(unpacked: Path, folder: Path) -> None:
    if folder.is_dir() and any(folder.iterdir()):  # shared with another data set, or incomplete
        for path in list(unpacked.iterdir()):
            if not (folder / path.name).exists():
                path.replace(folder / path.name)
    else:
        folder.parent.mkdir(exist_ok=True)
        unpacked.replace(folder)
