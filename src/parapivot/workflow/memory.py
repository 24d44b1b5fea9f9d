"""Stopping a job with advice before the system kills it without any."""

import os
import threading
from collections.abc import Callable

import psutil

from parapivot.core.errors import ParapivotError

_SECONDS_BETWEEN_LOOKS = 0.05
_RESERVE_MB = 200  # a job stops when the machine has less than this left


class MemoryWatch(threading.Thread):
    def __init__(self, stage: str, advice: str, budget_mb: int, stop: Callable[[ParapivotError], None]) -> None:
        super().__init__(daemon=True)
        self._stage, self._advice, self._budget_mb, self._stop_job = stage, advice, budget_mb, stop
        self.ended = threading.Event()
        self.peak_mb = 0

    def run(self) -> None:
        # SLURM kills a job at its allocation, which the first attempts keep below the budget.
        limit = min(self._budget_mb, int(os.environ.get("SLURM_MEM_PER_NODE", 0)) or self._budget_mb)
        process = psutil.Process()
        while not self.ended.is_set():
            self.peak_mb = max(self.peak_mb, process.memory_info().rss >> 20)
            if self.peak_mb > limit:
                cause = f"The stage {self._stage} needs more than its memory budget of {limit:,} MB."
                self._stop_job(ParapivotError(cause, f"{self._advice}; or raise resources.memory_mb."))
            if psutil.virtual_memory().available >> 20 <= _RESERVE_MB:
                self._stop_job(self.exhausted())
            self.ended.wait(_SECONDS_BETWEEN_LOOKS)

    def exhausted(self) -> ParapivotError:
        cause = f"The stage {self._stage} has run out of memory on this machine, after taking {self.peak_mb:,} MB."
        return ParapivotError(cause, f"{self._advice}; or use fewer --cores.")
