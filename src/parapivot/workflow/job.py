"""Running one step: `python -m parapivot.workflow.job CACHE/STAGE/KEY/stage.json THREADS`."""

import importlib
import logging
import os
import shutil
import sys
import time
from pathlib import Path
from typing import NoReturn

from filelock import FileLock

from parapivot.core.errors import ParapivotError
from parapivot.core.job import Job, map_leaves
from parapivot.core.storage import read_json, write_json
from parapivot.workflow.memory import MemoryWatch
from parapivot.workflow.stages import STAGES
from parapivot.workflow.steps import DONE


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
        shards = description["shard"][1] if "-" in folder.name else None
        memory = MemoryWatch(stage, shards, description["memory_mb"], lambda error: _fail(folder, error))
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
        except MemoryError:
            raise memory.exhausted() from None
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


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
