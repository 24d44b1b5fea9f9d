"""The program that runs jobs: one a line on standard input, each answered by a line on standard output."""

import importlib
import inspect
import json
import logging
import os
import platform
import queue
import shutil
import signal
import sys
import threading
import time
import traceback
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn, TextIO

import pyarrow
from filelock import FileLock
from pydantic import validate_call

from parapivot.core.errors import ParapivotError
from parapivot.core.fingerprint import fingerprint, library_versions
from parapivot.core.keys import phrase_keys
from parapivot.core.libraries import AFFECTING_RESULTS, versions
from parapivot.core.step_files import STEP_RECORD, written_checksums
from parapivot.core.storage import write_json
from parapivot.workflow.cache import Cache, Condition
from parapivot.workflow.files import state_of
from parapivot.workflow.jobs import Job
from parapivot.workflow.memory import MemoryWatch

_RECORDED_LIBRARIES = ["parapivot", "en_core_web_sm", *chain.from_iterable(AFFECTING_RESULTS.values())]
_log = logging.getLogger("parapivot")


def run(job: Job, cache: Cache, threads: int, memory: MemoryWatch) -> None:
    """The step's folder appears whole or not at all."""
    folder = cache.root / job.folder
    scratch = folder.with_suffix(".partial")
    with FileLock(folder.with_suffix(".lock")):  # on a cluster, the job of a killed run may still be at it
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        started, clock = time.time(), time.monotonic()
        _log.debug("%s, on %d threads, with %s", job.function, threads, job.settings)
        try:
            pyarrow.set_cpu_count(threads)
            _check_unchanged(job, cache)
            with TemporaryDirectory() if job.forced else nullcontext(cache.root / "parses") as parse_store:
                offered = {"cache": cache.root, "parse_store": parse_store, "threads": threads, "shard": job.shard}
                _call(job, {"out": scratch, **offered})
            checksums = written_checksums(scratch)
            _check_unchanged(job, cache)
            usage = {"seconds": round(time.monotonic() - clock, 2), "peak_mb": memory.peak_mb, "threads": threads}
            installed = {"python": platform.python_version(), **versions(_RECORDED_LIBRARIES)}
            made = {"settings": job.settings, "upstream": job.upstream, "versions": installed}
            write_json(scratch / STEP_RECORD, {"started": started, **usage, **made, "checksums": checksums})
            shutil.rmtree(folder, ignore_errors=True)
            scratch.rename(folder)
            _log.debug("Finished in %s seconds and %s MB.", usage["seconds"], usage["peak_mb"])
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _call(job: Job, offered: dict[str, Any]) -> None:
    """The rule's inputs and params, and what else the function asks for, each as the type that it declares."""
    module, _, name = job.function.rpartition(".")
    function = getattr(importlib.import_module(module), name)
    asked = {name: value for name, value in offered.items() if name in inspect.signature(function).parameters}
    validate_call(function)(**job.inputs, **job.settings, **asked)


def _check_unchanged(job: Job, cache: Cache) -> None:
    """Or the result would be kept under the key of other content."""
    remedy = "Leave it alone while a run lasts. The same command starts again from there."
    for path, state in job.states.items():
        if state_of(Path(path)) != state:
            raise ParapivotError("was changed during the run.", remedy, path=path)
    for folder in job.earlier:
        if cache.condition(folder) is not Condition.FINISHED:
            raise ParapivotError("was changed during the run.", remedy, path=cache.root / folder)
    module = job.function.rpartition(".")[0]
    if fingerprint(module) != job.code:
        raise ParapivotError(f"The code of {job.function} was changed during the run.", remedy)
    if library_versions(module) != job.libraries:
        cause = f"{job.function} was planned with {job.libraries}, and would run with {library_versions(module)}."
        raise ParapivotError(cause, "Use one environment for the whole run, on all nodes.")


def serve(job: Job, cache: Cache, threads: int, verbose: bool, replies: TextIO) -> None:
    folder = cache.root / job.folder

    def fail(error: ParapivotError) -> NoReturn:
        _log.debug("error: %s", error)
        shutil.rmtree(folder.with_suffix(".partial"), ignore_errors=True)
        print(json.dumps({"error": str(error)}), file=replies, flush=True)
        os._exit(1)

    memory = MemoryWatch(job.rule, job.advice, job.memory_mb, fail)
    try:
        screen = logging.StreamHandler()
        screen.setLevel(logging.INFO if verbose else logging.WARNING)
        screen.setFormatter(logging.Formatter(f"[{job.rule}] %(message)s"))
        folder.parent.mkdir(exist_ok=True)
        _log.handlers = [screen, logging.FileHandler(folder.with_suffix(".log"), "w", "utf-8")]
        memory.start()
        run(job, cache, threads, memory)
    except ParapivotError as error:
        fail(error)
    except MemoryError:
        fail(memory.exhausted())
    except OSError as error:
        remedy = "Check the free space and permissions there. The same command then resumes."
        fail(ParapivotError(f"{error.strerror or error}.", remedy, path=error.filename or cache.root))
    except Exception:
        fail(ParapivotError(f"This is a fault in parapivot, in the rule {job.rule}:", traceback.format_exc()))
    memory.ended.set()
    memory.join()
    _log.handlers.pop().close()
    print(json.dumps({"error": None, "peak_mb": memory.peak_mb}), file=replies, flush=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a user's scorer may print
    _log.setLevel(logging.DEBUG)
    logging.raiseExceptions = False  # a full disk should be reported by the step, not by its log
    requests: queue.Queue[dict[str, Any]] = queue.Queue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(json.loads(line))
        os._exit(0)  # the run has ended or was killed, even if in the middle of a job

    threading.Thread(target=listen, daemon=True).start()
    phrase_keys(["numba starts up on the first call of a kernel"])
    while request := requests.get():
        serve(Job(**request["job"]), Cache(Path(request["cache"])), request["threads"], request["verbose"], replies)


if __name__ == "__main__":
    main()
