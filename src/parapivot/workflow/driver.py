"""Running Snakemake on behalf of the command line, from any folder."""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil

from parapivot.core.config import Config
from parapivot.core.errors import ParapivotError
from parapivot.core.settings import BUNDLE
from parapivot.core.storage import PRIVATE
from parapivot.workflow.files import Files
from parapivot.workflow.rules import USERS_FOLDER

_DISK_FULL = "The disk is full.\nMake more free space. The same command then resumes."


def run_workflow(
    config: Config, targets: Sequence[str], cores: int, dry_run: bool = False, poll: Callable[[], None] | None = None
) -> None:
    """With `poll`, Snakemake's log goes to a file, and `poll` is called a few times a second instead."""
    files, started = Files(config, Path.cwd()), time.time()
    log = files.out / PRIVATE / "snakemake.log"
    files.cache.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", suffix=".json", encoding="utf-8") as settings:
        settings.write(config.model_dump_json())
        settings.flush()
        command = [sys.executable, "-m", "snakemake", "--snakefile", BUNDLE / "Snakefile", "--directory", files.cache]
        command += ["--workflow-profile", BUNDLE / "workflow" / "profiles" / "default", "--configfile", settings.name]
        command += ["--resources", f"mem_mb={psutil.virtual_memory().total >> 20}"]  # or many cores would overfill it
        command += ["--cores", str(cores), *["--dry-run"] * dry_run, "--", *targets]
        with open(log if poll else sys.stderr.fileno(), "wb", closefd=bool(poll)) as stream:
            output = None if dry_run else stream
            process = subprocess.Popen(
                [*map(str, command)],
                stdout=output,
                stderr=stream,
                env=os.environ | {USERS_FOLDER: str(files.base)},
                preexec_fn=_die_with_parent,
            )
            while poll and process.poll() is None:
                poll()
                time.sleep(0.2)
            if process.wait() == 0:
                return
    if errors := [path for path in sorted(files.cache.glob("*/*.error")) if path.stat().st_mtime >= started]:
        raise ParapivotError(errors[0].read_text(encoding="utf-8") or _DISK_FULL)
    where = f"Its log is {log}." if poll else "The cause is above."
    raise ParapivotError("The workflow stopped.", f"{where} The same command resumes where it left off.")


def _die_with_parent() -> None:
    """Otherwise a killed command would leave Snakemake running, with the lock on the output folder."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG
