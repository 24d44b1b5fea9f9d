"""Timing whole processes side by side, and the data that the benchmarks share."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from parapivot.core.lines import read_lines
from parapivot.corpus.datasets.catalogue import locate
from parapivot.experiments.statistics.results import read_table, write_table

PARAPIVOT = [sys.executable, "-m", "parapivot"]
CORES = len(os.sched_getaffinity(0))


def arguments(description: str | None, **peers: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--repeats", type=int, default=3, help="the median of this many runs is reported")
    for name, what in peers.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=lambda path: Path(path).absolute(), help=what)
    return parser.parse_args()


def data(name: str) -> dict[str, Path]:
    return locate(name, Path(os.environ.get("PARAPIVOT_DATA", "data")))


def write_lines(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def hansards(folder: Path) -> list[str | Path]:
    """Writes `target` and `pivot`: the test pairs, then the training pairs, in lower case."""
    files = data("hansards-fr-en")
    for side in ("target", "pivot"):
        lines = [line.lower().strip() for part in ("test", "train") for line in read_lines(files[f"{part}-{side}"])]
        write_lines(folder / side, lines)
    return ["--target", folder / "target", "--pivot", folder / "pivot", "--tokenized"]


def run(*command: Any, out: Path | None = None) -> None:
    with open(out or os.devnull, "wb") as stream:
        result = subprocess.run(
            [*map(str, command)], stdout=stream, stderr=subprocess.PIPE, env=os.environ | {"LC_ALL": "C"}
        )
    if result.returncode:
        sys.exit(f"{command[0]} failed:\n{result.stderr.decode(errors='replace')[-2000:]}")


def race(
    contenders: dict[str, Callable[[], None]],
    repeats: int,
    prepare: Callable[[str], None] | None = None,
    warm_up: bool = True,
) -> dict[str, float]:
    """Median seconds. The first contender is ours, and `warm_up` runs it once before, to fill its compile cache."""
    if warm_up:
        next(iter(contenders.values()))()
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, contender in contenders.items():
            if prepare:
                prepare(name)
            started = time.perf_counter()
            contender()
            seconds[name].append(time.perf_counter() - started)
    return {name: statistics.median(times) for name, times in seconds.items()}


def report(seconds: dict[str, float], target: float, notes: dict[str, str]) -> None:
    """A row for each contender. `target` is how many times faster than each peer we mean to be."""
    ours = next(iter(seconds.values()))
    print("program", "seconds", "times_ours", "target", "result", sep="\t")
    for number, (name, own) in enumerate(seconds.items()):
        verdict = f"{target:g}: {'met' if own / ours >= target else 'missed'}" if number else ""
        print(name, f"{own:.1f}", f"{own / ours:.1f}", verdict, notes.get(name, ""), sep="\t")


def with_labels(rows: pd.DataFrame, path: Path) -> pd.DataFrame:
    """The rows with the file's last column. Any that it lacks are added to it in a random order, and this stops."""
    known = read_table(path)
    labelled = rows.merge(known, how="left")
    if len(missing := labelled[labelled[known.columns[-1]].isna()]):
        write_table(path, pd.concat([known, missing.sample(frac=1, random_state=1)]).drop_duplicates(list(rows)))
        sys.exit(f"{path} has {len(missing)} rows to label.")
    return labelled
