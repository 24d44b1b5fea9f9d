"""What the Snakefile's rules ask: their inputs, their resources and their command."""

import os
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from parapivot.core.errors import ParapivotError
from parapivot.core.settings import validate
from parapivot.core.storage import read_json
from parapivot.workflow.output import check_output, forget_if_stale, lock_output
from parapivot.workflow.steps import DONE

#: Set by the command line, which runs Snakemake inside the cache to leave the user's folder clean.
USERS_FOLDER = "PARAPIVOT_USERS_FOLDER"
_MEMORY_A_MEGABYTE = {"count_phrases": 60, "count_labelled": 60, "parse": 60}
_MEMORY_A_MEGABYTE |= dict.fromkeys(["read_bitext", "read_monolingual", "unigrams", "train_vectors"], 1)
_MINUTES_A_MEGABYTE = {"parse": 0.5, "train_vectors": 0.1}


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Snakemake would bury the message in a traceback."""
    try:
        yield
    except ParapivotError as error:
        print(f"error: {error}", file=sys.stderr, flush=True)
        os._exit(1)


class Rules:
    python = shlex.quote(sys.executable).replace("{", "{{").replace("}", "}}")

    def __init__(self, config: Mapping[str, Any], files: Sequence[Path], dry_run: bool) -> None:
        with _plain_errors():
            self._config = validate(config, files)
        self._base, self._dry_run = Path(os.environ.get(USERS_FOLDER) or Path.cwd()), dry_run
        self.out = self._base / Path(self._config.out).expanduser()
        self.papers = self._base / "results" / "papers"
        self._lock: Any = None
        self.planned: dict[str, str] = {}
        # Relative, because Snakemake would take braces in the folders above for wildcards.
        self._cache = Path(os.path.relpath((self._base / Path(self._config.cache).expanduser()).resolve()))

    def output(self, stage: str, name: str = DONE) -> str:
        return str(self._cache / stage / "{key}" / name)

    def log(self, stage: str) -> str:
        return str(self._cache / stage / "{key}.log")

    def target(self, name: str) -> str:
        """Plan a target. It is called only for those asked for, so the others need none of their data."""
        from parapivot.workflow.targets import plan

        if name not in self.planned:
            with _plain_errors():
                check_output(self._config, self.out)
                if not self._dry_run and not self._lock:
                    self._lock = lock_output(self.out)
                folder = self._cache / plan(self._config, self._base, name, not self._dry_run).folder
                forget_if_stale(folder, self.out)
            self.planned[name] = str(folder / DONE)
        return self.planned[name]

    @staticmethod
    def captions() -> dict[str, str]:
        return yaml.safe_load((Path(__file__).parents[1] / "experiments" / "rendering" / "captions.yaml").read_bytes())

    def _description(self, stage: str, key: str) -> dict[str, Any]:
        return read_json(self._cache / stage / f"{key}.json")

    def upstream(self, stage: str, key: str) -> list[str]:
        return [str(self._cache / folder / DONE) for folder in self._description(stage, key)["upstream"]]

    def threads(self, stage: str, key: str, cores: int) -> int:
        """Several shards get a core each; a single one gets them all."""
        return cores if self._description(stage, key)["shard"][1] == 1 else 1

    def memory_mb(self, stage: str, key: str, attempt: int) -> int:
        """An estimate from the size of the text, doubled for each retry, up to the budget."""
        description = self._description(stage, key)
        estimate = 1000 + _MEMORY_A_MEGABYTE.get(stage, 25) * description["megabytes"]
        return int(min(description["memory_mb"], estimate * 2 ** (attempt - 1)))

    def minutes(self, stage: str, key: str, attempt: int) -> int:
        estimate = 30 + _MINUTES_A_MEGABYTE.get(stage, 0.05) * self._description(stage, key)["megabytes"]
        return int(estimate * 2 ** (attempt - 1))
