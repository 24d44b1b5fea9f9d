"""What the workflow hands to a stage."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Job:
    settings: dict[str, Any]
    inputs: dict[str, Any]  # paths of files and of earlier stages' folders, also in lists
    out: Path  # moved into the cache when the stage returns
    cache: Path
    threads: int = 1
    shard: tuple[int, int] = (0, 1)  # this one's number, and how many there are

    def rows(self, count: int) -> slice:
        """This shard's share of a corpus."""
        index, shards = self.shard
        return slice(count * index // shards, count * (index + 1) // shards)


def leaves(value: Any) -> Iterator[Any]:
    """All that nested lists and mappings hold, such as a job's inputs."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def map_leaves(function: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, dict):
        return {name: map_leaves(function, item) for name, item in value.items()}
    return [map_leaves(function, item) for item in value] if isinstance(value, list) else function(value)
