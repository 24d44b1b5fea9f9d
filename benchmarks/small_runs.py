"""Runs whose time is mostly starting up: `build` on 10,000 pairs, warm and after installing, and the example.

`--checkout` times another checkout's code instead, with this environment's libraries.
"""

import os
import shutil
import sys
import tempfile
from contextlib import chdir
from itertools import islice
from pathlib import Path

from harness import CORES, PARAPIVOT, arguments, data, race, run, write_lines

from parapivot.core.lines import read_lines
from parapivot.lexicon.layout import private_folder

PAIRS = 10_000


def main() -> None:
    options = arguments(__doc__, checkout="a clone of parapivot at another commit")
    checkout, files = options.checkout or Path(__file__).absolute().parents[1], data("europarl-fr-en")
    with tempfile.TemporaryDirectory() as name, chdir(name):  # or Snakemake finds our own profile
        scratch = Path(name)
        work, compiled = scratch / "work", scratch / "compiled"
        os.environ.update(PYTHONPATH=str(checkout / "src"), NUMBA_CACHE_DIR=str(compiled))
        target, pivot = (
            write_lines(scratch / side, list(islice(read_lines(files[side]), PAIRS))) for side in ("target", "pivot")
        )

        def build() -> None:
            run(*PARAPIVOT, "build", "--target", target, "--pivot", pivot, "--out", work)

        def example() -> None:
            snakefile = checkout / "Snakefile"
            run(sys.executable, "-m", "snakemake", "--snakefile", snakefile, "--directory", work, "--cores", CORES)

        def prepare(name: str) -> None:
            for folder in work, private_folder(work):
                shutil.rmtree(folder, ignore_errors=True)
            if name.startswith("first"):
                shutil.rmtree(compiled, ignore_errors=True)

        contenders = {"first build": build, "warm build": build, "first example": example}
        print("work", "seconds", sep="\t")
        for label, seconds in race(contenders, options.repeats, prepare, warm_up=False).items():
            print(label, f"{seconds:.1f}", sep="\t")


if __name__ == "__main__":
    main()
