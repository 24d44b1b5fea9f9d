"""Progress bars, one for each file of rules, in place of Snakemake's log."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

from parapivot.core.step_files import STEP_RECORD
from parapivot.workflow.jobs import Job


class Bars(threading.Thread):
    """It watches the cache, so it also follows jobs on a cluster."""

    def __init__(self, jobs: Iterable[Job], cache: Path) -> None:
        super().__init__(daemon=True)
        self._waiting: dict[str, set[Path]] = defaultdict(set)
        for job in jobs:
            self._waiting[job.group].add(cache / job.folder)
        self._ended, self._succeeded = threading.Event(), False
        self._since = time.time()

    def run(self) -> None:
        columns = SpinnerColumn(), "{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False, refresh_per_second=4) as bars:
            tasks = {name: bars.add_task(name, total=len(jobs), start=False) for name, jobs in self._waiting.items()}
            ended = False
            while not ended:
                ended = self._ended.wait(0.25)
                for name, folders in self._waiting.items():
                    done = {folder for folder in folders if self._succeeded or self._is_made(folder)}
                    if done or any(folder.with_suffix(".partial").exists() for folder in folders):
                        bars.start_task(tasks[name])
                    bars.advance(tasks[name], len(done))
                    folders -= done

    def _is_made(self, folder: Path) -> bool:
        """By this run. A damaged or forced step has a record from the start."""
        try:
            return (folder / STEP_RECORD).stat().st_mtime >= self._since
        except OSError:
            return False

    def end(self, succeeded: bool) -> None:
        self._succeeded = succeeded
        self._ended.set()
        self.join()
