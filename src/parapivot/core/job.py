"""What the workflow hands to a stage."""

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
