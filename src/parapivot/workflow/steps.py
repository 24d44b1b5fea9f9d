"""A step is one run of a rule. Its key hashes the rule's code, libraries and settings, and its inputs' keys."""

import hashlib
import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from parapivot.core.fingerprint import fingerprint, library_versions
from parapivot.core.nesting import leaves
from parapivot.core.shards import Shard
from parapivot.workflow.files import File


class Stage(NamedTuple):
    """What a rule says of all its steps."""

    name: str
    group: str  # its file in workflow/rules
    function: str
    advice: str  # for when it runs out of memory
    temporary: bool

    @property
    def code(self) -> str:
        return fingerprint(self.function.rpartition(".")[0])

    @property
    def libraries(self) -> dict[str, str]:
        return library_versions(self.function.rpartition(".")[0])


@dataclass(frozen=True, eq=False)
class Step:
    stage: Stage
    settings: dict[str, Any]
    inputs: dict[str, Any]  # steps and files, also in lists and mappings
    megabytes: float = 0  # of text that the step covers: a guide to its time and memory
    shard: Shard | None = None
    fixed_key: str | None = None

    @cached_property
    def key(self) -> str:
        """The same for every shard, and for any number of shards: they do not change results."""
        if self.fixed_key:
            return self.fixed_key
        stage = self.stage
        content = [stage.name, stage.function, stage.code, stage.libraries, self.settings, keys_of(self.inputs)]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def name(self) -> str:
        """The value of the rule's wildcard."""
        return f"{self.key}-{self.shard.number + 1}of{self.shard.total}" if self.shard else self.key

    @property
    def folder(self) -> str:
        """Within the cache."""
        return f"{self.stage.name}/{self.name}"


def publishing_key(folder: Path, cache: Path) -> str:
    """An output folder has one step that fills it. The folder's own record says whether that has to run."""
    return hashlib.sha256(os.fsencode(os.path.relpath(folder.resolve(), cache.resolve()))).hexdigest()[:16]


def keys_of(inputs: Any) -> Any:
    if isinstance(inputs, dict):
        return {name: keys_of(item) for name, item in inputs.items()}
    if isinstance(inputs, list):
        return [keys_of(item) for item in inputs if not (isinstance(item, Step) and item.shard and item.shard.number)]
    if isinstance(inputs, File) and inputs.libraries:
        return [inputs.key, inputs.libraries]
    return inputs.key if isinstance(inputs, Step | File) else None


def steps_in(inputs: Any) -> list[Step]:
    return [item for item in leaves(inputs) if isinstance(item, Step)]


def closure(inputs: Any) -> list[Step]:
    """Some steps and all that they need, each once, earliest first."""
    found: dict[str, Step] = {}

    def visit(step: Step) -> None:
        if step.name not in found:
            for earlier in steps_in(step.inputs):
                visit(earlier)
            found[step.name] = step

    for step in steps_in(inputs):
        visit(step)
    return list(found.values())
