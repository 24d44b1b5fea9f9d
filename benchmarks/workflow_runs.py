"""Running the workflow while watching its time and memory."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import psutil
import yaml
from harness import PARAPIVOT


class Usage(NamedTuple):
    seconds: float
    peak_mb: int  # resident, of all the run's processes together
    rules: pd.DataFrame  # its resources.tsv


def measure(target: str, settings: dict[str, Any], folder: Path, *configs: str) -> Usage:
    """The cache and the output go into `folder`."""
    path, peak = folder / "settings.yaml", 0
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(settings | {"cache": str(folder / "cache"), "out": str(folder / "out")}))
    command = [*PARAPIVOT, "run", target, *(f"--config={name}" for name in (*configs, path))]
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log, psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=log) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(process.memory_info().rss for process in (run, *run.children(recursive=True))))
            time.sleep(0.2)
        if run.returncode:
            log.seek(0)
            sys.exit(log.read()[-2000:])
    return Usage(time.perf_counter() - started, peak >> 20, pd.read_csv(folder / "out" / "resources.tsv", sep="\t"))
