"""One job's share of a stage's work."""

from typing import NamedTuple


class Shard(NamedTuple):
    number: int = 0
    total: int = 1

    def rows(self, count: int) -> slice:
        return slice(count * self.number // self.total, count * (self.number + 1) // self.total)
