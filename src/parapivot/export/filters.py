"""Filters on the rows of an export."""

from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

SIDES = ("phrase", "paraphrase")


class Filter(NamedTuple):
    name: str  # the option or format behind it
    reason: str
    drops: Callable[[pa.Table], pa.ChunkedArray | pa.Array]

    def sparing(self, spared: Callable[[pa.Table], pa.ChunkedArray]) -> "Filter":
        return self._replace(drops=lambda rows: pc.and_not(self.drops(rows), spared(rows)))


def below(column: str, limit: float, rows: pa.Table) -> pa.ChunkedArray:
    """An undefined score is below any limit. Scores are float32, in which 0.02 is less than 0.02."""
    return pc.less(rows[column].cast(pa.float32(), safe=False), pa.scalar(limit, pa.float32())).fill_null(True)


def on_either_side(test: Callable[[pa.ChunkedArray], pa.ChunkedArray], rows: pa.Table) -> pa.ChunkedArray:
    return pc.or_(*(test(rows[side]) for side in SIDES))
