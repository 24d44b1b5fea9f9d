"""A planned step, in the form that Snakemake, a worker and a cluster's nodes all read."""

from pathlib import Path
from typing import Any, NamedTuple

from parapivot.core.nesting import leaves, map_leaves
from parapivot.workflow.files import File
from parapivot.workflow.steps import Step, steps_in


class Job(NamedTuple):
    folder: str  # within the cache, as are those of `upstream`
    group: str
    function: str
    code: str  # the fingerprint in its key
    libraries: dict[str, str]  # and the versions
    settings: dict[str, Any]
    inputs: dict[str, Any]  # absolute paths
    upstream: dict[str, list[str]]  # by the name of the input
    states: dict[str, str]  # of its files from outside, when they were keyed
    temporary: bool
    shard: tuple[int, int]
    megabytes: float
    memory_mb: int
    advice: str
    forced: bool = False  # to be made again even if it is finished

    @property
    def rule(self) -> str:
        return self.folder.partition("/")[0]

    @property
    def key(self) -> str:
        """The value of the rule's wildcard."""
        return self.folder.partition("/")[2]

    @property
    def earlier(self) -> list[str]:
        """The steps that it reads."""
        return [folder for folders in self.upstream.values() for folder in folders]

    @classmethod
    def of(cls, step: Step, cache: Path, memory_mb: int) -> "Job":
        stage = step.stage
        return cls(
            folder=step.folder,
            group=stage.group,
            function=stage.function,
            code=stage.code,
            libraries=stage.libraries,
            settings=step.settings,
            inputs=map_leaves(
                lambda item: str(cache / item.folder if isinstance(item, Step) else item.path), step.inputs
            ),
            upstream={name: [earlier.folder for earlier in steps_in(value)] for name, value in step.inputs.items()},
            states={str(item.path): item.state for item in leaves(step.inputs) if isinstance(item, File)},
            temporary=stage.temporary,
            shard=step.shard or (0, 1),
            megabytes=step.megabytes,
            memory_mb=memory_mb,
            advice=f"Raise resources.shards above {step.shard.total}" if step.shard else stage.advice,
        )


#: By folder, the earliest first.
Jobs = dict[str, Job]
