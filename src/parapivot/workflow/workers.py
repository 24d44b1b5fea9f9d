"""Processes that run one job after another, so that small jobs do not each start Python, numba and pandas."""

import json
import os
import subprocess
import sys
from collections import deque
from pathlib import Path
from typing import Any

from parapivot.core.errors import ParapivotError

#: A worker that has grown past this ends after its job, so that the next has its whole budget.
_LARGEST_REUSED_MB = 900
#: Stages make their own threads. BLAS's would change the order of its sums.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_idle: deque[subprocess.Popen] = deque()


def _start() -> subprocess.Popen:
    """-P keeps scripts in the user's folder from being imported. A worker ends when its input is closed."""
    command = [sys.executable, "-P", "-m", "parapivot.workflow.worker"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env={**os.environ, **_ONE_THREAD})


def warm_up(count: int) -> None:
    """Have workers load their libraries while the run is still being planned."""
    _idle.extend(_start() for _ in range(count - len(_idle)))


def dismiss() -> None:
    while _idle:
        _end(_idle.pop())


def _end(worker: subprocess.Popen) -> None:
    worker.kill()
    worker.communicate()


def perform(job: dict[str, Any], cache: Path, threads: int, verbose: bool) -> None:
    try:
        worker = _idle.pop()
    except IndexError:
        worker = _start()
    assert worker.stdin and worker.stdout
    try:
        request = {"job": job, "cache": str(cache), "threads": threads, "verbose": verbose}
        print(json.dumps(request), file=worker.stdin, flush=True)
        line = worker.stdout.readline()
    except BrokenPipeError:
        line = ""
    if not line:
        cause = f"The job {job['folder']} was killed or crashed (exit code {worker.wait()})."
        raise ParapivotError(cause, "If memory ran out, use fewer --cores. The same command resumes.")
    reply = json.loads(line)
    if reply["error"] or reply["peak_mb"] > min(_LARGEST_REUSED_MB, job["memory_mb"] / 2):
        _end(worker)
    else:
        _idle.append(worker)
    if reply["error"]:
        raise ParapivotError(reply["error"])
