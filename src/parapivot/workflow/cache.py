"""The cache, which several runs may share. A finished step's folder is removed only when no live run lists it."""

import re
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from parapivot.core.storage import STEP_RECORD, read_json, write_json, writing
from parapivot.workflow.jobs import Job

_STEP = re.compile(r"([0-9a-f]{16}(?:-\d+of\d+)?)(?:\.(?:done|files|json|lock|log|error|partial))?")


class Cache:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._lease: BaseFileLock | None = None

    def lock(self) -> BaseFileLock:
        """Held while a run decides what it needs, and while anything is removed."""
        with writing(self.root):
            (self.root / "runs").mkdir(parents=True, exist_ok=True)
        return FileLock(self.root / "runs.lock")

    def is_finished(self, folder: str) -> bool:
        try:
            sizes = read_json(self.root / folder / STEP_RECORD)["files"]
            return all((self.root / folder / name).stat().st_size == size for name, size in sizes.items())
        except (OSError, ValueError, KeyError):
            return False

    def mark(self, folder: str, finished: bool) -> None:
        """Snakemake deletes a job's outputs before it runs. So it is shown a marker, never the shared folder."""
        marker, link = (self.root / f"{folder}.{ending}" for ending in ("done", "files"))
        with writing(marker):
            if not finished:
                marker.unlink(missing_ok=True)
                return
            marker.parent.mkdir(exist_ok=True)
            if folder.startswith("render/") and not link.is_symlink():  # for `snakemake --report`
                link.symlink_to(f"{marker.stem}/files")
            if not marker.exists():
                marker.touch()

    def lease(self, jobs: dict[str, Job]) -> Path:
        """Store a run's plan. It protects the steps that it lists for as long as this process lives."""
        path = self.root / "runs" / f"{uuid.uuid4().hex}.json"
        write_json(path, {name: job._asdict() for name, job in jobs.items()})
        self._lease = FileLock(path.with_suffix(".lock"), thread_local=False)
        self._lease.acquire()
        return path

    def release(self) -> None:
        if self._lease:
            self._lease.release()
            with self.lock():
                self._leased_by_others()

    def _leased_by_others(self) -> set[str]:
        """The plans of runs that have ended are removed on the way."""
        folders: set[str] = set()
        for path in self.root.glob("runs/[!.]*.json"):
            lock = path.with_suffix(".lock")
            if self._lease and self._lease.is_locked and lock == Path(self._lease.lock_file):
                continue
            try:
                with FileLock(lock, blocking=False):
                    path.unlink()
                lock.unlink(missing_ok=True)
            except Timeout:
                folders.update(job["folder"] for job in read_json(path).values())
        return folders

    def empty(self, folders: Iterable[str]) -> None:
        """Free the space of temporary steps. Their records stay, for resources.tsv."""
        with self.lock():
            for folder in set(folders) - self._leased_by_others():
                self.mark(folder, finished=False)
                for path in (self.root / folder).glob("*"):
                    if path.name != STEP_RECORD:
                        _remove(path)

    def remove_all_but(self, needed: set[str], dry_run: bool) -> list[tuple[str, int]]:
        """The steps that go, each with the bytes that this frees."""
        removed = []
        with self.lock():
            kept = needed | self._leased_by_others()
            for path in sorted(self.root.glob("*/*")):
                step = _STEP.fullmatch(path.name)
                if not step or path.parent.name == "example" or f"{path.parent.name}/{step[1]}" in kept:
                    continue
                if path.is_dir() and not path.is_symlink():
                    if not ((path / STEP_RECORD).exists() or path.suffix == ".partial"):
                        continue
                    statuses = [file.stat() for file in path.rglob("*") if file.is_file()]
                    size = sum(status.st_size for status in statuses if status.st_nlink == 1)
                    removed.append((f"{path.parent.name}/{path.name}", size))
                elif not path.suffix:
                    continue
                if not dry_run:
                    _remove(path)
        return removed


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()
