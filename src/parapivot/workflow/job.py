"""Running one step: `python -m parapivot.workflow.job CACHE/STAGE/KEY/stage.json THREADS`."""

import importlib
import logging
import os
import shutil
import sys
import threading
import time
from pathlib import Path
from typing import Any, NoReturn

import psutil
from filelock import FileLock

from parapivot.core.errors import ParapivotError
from parapivot.core.job import Job, map_leaves
from parapivot.core.storage import read_json, write_json
from parapivot.workflow.stages import STAGES
from parapivot.workflow.steps import DONE

_MEMORY_ADVICE = {
    "train_aligner": "Lower align.max_training_pairs or raise align.prune",
    "candidates": "Raise lexicon.min_candidate_count, set phrases.tight, or lower phrases.max_length",
    "score_lexicon": "Raise lexicon.min_count, lower lexicon.top, or list fewer `methods`",
    "train_vectors": "Raise vectors.min_count or lower vectors.dimensions",
}


def run(folder: Path, threads: int) -> None:
    """The step's folder appears whole or not at all."""
    description, cache, stage = read_json(folder.with_suffix(".json")), folder.parents[1], folder.parent.name
    scratch = folder.with_suffix(".partial")
    # A job may outlive a killed run, and experiments may share a cache: whoever comes second waits.
    with FileLock(folder.with_suffix(".lock")):
        if (folder / DONE).exists():
            return
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        memory = _MemoryWatch(folder, description)
        memory.start()
        started = time.monotonic()
        try:
            import pyarrow

            pyarrow.set_cpu_count(threads)
            inputs = map_leaves(lambda name: cache / name, description["inputs"])
            job = Job(description["settings"], inputs, scratch, cache, threads, tuple(description["shard"]))
            getattr(importlib.import_module(STAGES[stage]), stage)(job)
            usage = {"seconds": round(time.monotonic() - started, 1), "peak_mb": memory.peak_mb, "threads": threads}
            write_json(scratch / DONE, usage)
            shutil.rmtree(folder, ignore_errors=True)
            scratch.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


class _MemoryWatch(threading.Thread):
    """Stops the job with advice before the system kills it without any."""

    def __init__(self, folder: Path, description: dict[str, Any]) -> None:
        super().__init__(daemon=True)
        self._folder, self._description, self.peak_mb = folder, description, 0

    def run(self) -> None:
        process, budget, stage = psutil.Process(), self._description["memory_mb"], self._folder.parent.name
        while self.peak_mb <= budget:
            time.sleep(0.05)
            self.peak_mb = max(self.peak_mb, process.memory_info().rss >> 20)
        advice = _MEMORY_ADVICE.get(stage, "Use less text")
        if "-" in self._folder.name:
            advice = f"Raise resources.shards above {self._description['shard'][1]}"
        cause = f"The stage {stage} needs more than its memory budget of {budget:,} MB."
        _fail(self._folder, ParapivotError(cause, f"{advice}; or raise resources.memory_mb."))


def _fail(folder: Path, error: ParapivotError) -> NoReturn:
    logging.getLogger("parapivot").error("error: %s", error)
    shutil.rmtree(folder.with_suffix(".partial"), ignore_errors=True)
    try:
        folder.with_suffix(".error").write_text(str(error), encoding="utf-8")  # for the command line to show
    finally:
        os._exit(1)


def main() -> None:
    folder, threads = Path(sys.argv[1]).absolute().parent, int(sys.argv[2])
    # Stages make their own threads. BLAS's would change the order of its sums.
    os.environ.update(dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"))
    log = logging.getLogger("parapivot")
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # a full disk should be reported by the step, not by its log
    try:
        for handler in logging.StreamHandler(), logging.FileHandler(folder.with_suffix(".log"), "w", "utf-8"):
            handler.setFormatter(logging.Formatter(f"[{folder.parent.name}] %(message)s"))
            log.addHandler(handler)
        run(folder, threads)
    except ParapivotError as error:
        _fail(folder, error)
    except OSError as error:
        remedy = "Check the free space and permissions there. The same command then resumes."
        _fail(folder, ParapivotError(f"{error.strerror or error}.", remedy, path=error.filename or folder.parents[1]))
    except Exception:
        log.exception("This is a fault in parapivot:")
        sys.exit(1)


if __name__ == "__main__":
    main()
