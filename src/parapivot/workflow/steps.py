"""A step is one run of a stage. Its key hashes its code, its settings and the keys of its inputs."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from parapivot.core.fingerprint import fingerprint
from parapivot.core.job import leaves, map_leaves
from parapivot.core.storage import read_json, write_json
from parapivot.workflow.stages import STAGES

#: In a finished step's folder, with its time and memory. Snakemake takes it for the step's output.
DONE = "stage.json"


@dataclass(frozen=True)
class File:
    """An input from outside. It counts by its content, not its place."""

    path: Path
    key: str


@dataclass(frozen=True, eq=False)
class Step:
    stage: str
    settings: dict[str, Any] = field(default_factory=dict)
    inputs: dict[str, Any] = field(default_factory=dict)  # steps and files, also in lists and mappings
    megabytes: float = 0  # of text that the step covers: a guide to its time and memory
    shard: tuple[int, int] | None = None

    @cached_property
    def key(self) -> str:
        """The same for every shard, and for any number of shards: they do not change results."""
        content = [self.stage, fingerprint(STAGES[self.stage]), self.settings, _keys(self.inputs)]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def folder(self) -> Path:
        """Within the cache."""
        return Path(self.stage, f"{self.key}-{self.shard[0] + 1}of{self.shard[1]}" if self.shard else self.key)

    def upstream(self) -> list["Step"]:
        return [item for item in leaves(self.inputs) if isinstance(item, Step)]

    def closure(self) -> list["Step"]:
        """This step and all that it needs, each once, earliest first."""
        found: dict[Path, Step] = {}

        def visit(step: Step) -> None:
            if step.folder not in found:
                for earlier in step.upstream():
                    visit(earlier)
                found[step.folder] = step

        visit(self)
        return list(found.values())

    def describe(self, cache: Path, memory_mb: int) -> None:
        """Write what the job must do beside its folder, where both Snakemake and the job read it."""
        description = {
            "settings": self.settings,
            "inputs": _paths(self.inputs),
            "upstream": sorted({str(step.folder) for step in self.upstream()}),
            "shard": list(self.shard or (0, 1)),
            "megabytes": self.megabytes,
            "memory_mb": memory_mb,
        }
        path = cache / self.folder.with_suffix(".json")
        if not path.exists() or read_json(path) != json.loads(json.dumps(description)):
            write_json(path, description)


def _keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _keys(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_keys(item) for item in value if not (isinstance(item, Step) and item.shard and item.shard[0])]
    return value.key


def _paths(inputs: dict[str, Any]) -> Any:
    return map_leaves(lambda item: str(item.folder if isinstance(item, Step) else item.path), inputs)
