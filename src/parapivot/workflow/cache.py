"""The cache, which several runs may share. A finished step's folder is removed only when no live run lists it."""

import re
import shutil
import uuid
from contextlib import suppress
from enum import Enum
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from parapivot.core.checksums import file_checksums, stamp
from parapivot.core.errors import ParapivotError
from parapivot.core.step_files import STEP_RECORD, read_record
from parapivot.core.storage import read_json, write_json, writing
from parapivot.workflow.jobs import Job, Jobs

_STEP = re.compile(r"([0-9a-f]{16}(?:-\d+of\d+)?)(\.[a-z]+)?")


class Condition(Enum):
    FINISHED = "its bytes are those that were written"
    ABSENT = "it was never made, or files of it were removed"
    DAMAGED = "its bytes have changed"


class Cache:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._lease: BaseFileLock | None = None

    def lock(self) -> BaseFileLock:
        """Held while a run decides what it needs, and while anything is removed."""
        with writing(self.root):
            (self.root / "runs").mkdir(parents=True, exist_ok=True)
        return FileLock(self.root / "runs.lock")

    def condition(self, folder: str, reread: bool = False) -> Condition:
        """Files are read only if their stamps have changed since they were last found whole, or with `reread`."""
        step = self.root / folder
        if not (record := read_record(step)):
            return Condition.DAMAGED if (step / STEP_RECORD).exists() else Condition.ABSENT
        checksums, checked = record["checksums"], step.with_suffix(".checked")
        try:
            stamps = {name: stamp(step / name) for name in (STEP_RECORD, *checksums)}
        except OSError:
            return Condition.ABSENT
        with suppress(OSError, ValueError):
            if not reread and read_json(checked) == stamps:
                return Condition.FINISHED
        with suppress(OSError):
            if all(file_checksums(step / name) == expected for name, expected in checksums.items()):
                with suppress(ParapivotError):  # on a full disk, it is read again next time
                    write_json(checked, stamps)
                return Condition.FINISHED
        checked.unlink(missing_ok=True)
        return Condition.DAMAGED

    def lease(self, jobs: Jobs) -> Path:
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
                self.jobs_of_others()

    def jobs_of_others(self) -> list[Job]:
        """Those that live runs list. The plans of runs that have ended are removed on the way."""
        jobs: list[Job] = []
        for path in self.root.glob("runs/[!.]*.json"):
            lock = path.with_suffix(".lock")
            if self._lease and self._lease.is_locked and lock == Path(self._lease.lock_file):
                continue
            try:
                with FileLock(lock, blocking=False):
                    path.unlink()
                lock.unlink(missing_ok=True)
            except Timeout:
                jobs += read_plan(path).values()
        return jobs

    def remove_all_but(self, needed: set[str], dry_run: bool) -> list[tuple[str, int]]:
        """The steps that go, each with the bytes that this frees."""
        removed = []
        with self.lock():
            kept = needed | {job.folder for job in self.jobs_of_others()}
            for path in sorted(self.root.glob("*/*")):
                step = _STEP.fullmatch(path.name)
                if not step or path.parent.name == "example" or f"{path.parent.name}/{step[1]}" in kept:
                    continue
                if path.is_dir() and not path.is_symlink():
                    if not _is_ours(path):
                        continue
                    files = (file for file in path.rglob("*") if file.is_file() and not file.is_symlink())
                    removed.append((f"{path.parent.name}/{path.name}", sum(file.stat().st_size for file in files)))
                    if not dry_run:
                        shutil.rmtree(path)
                elif path.suffix and not dry_run:
                    path.unlink()
        return removed


def read_plan(path: Path) -> Jobs:
    return {name: Job(**job) for name, job in read_json(path).items()}


def _is_ours(folder: Path) -> bool:
    """A job that was killed leaves no record, but it has taken the step's lock or opened its log."""
    signs = folder / STEP_RECORD, folder.with_suffix(".log"), folder.with_suffix(".lock")
    return folder.suffix == ".partial" or any(sign.exists() for sign in signs)
