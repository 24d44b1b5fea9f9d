"""What a lexicon's entries say of each pair, taking its two directions together."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.lexicon.export.filters import SIDES
from parapivot.scores.relations import NAMES

_LEAST_SWAP = 0.1  # a pair below it can only be taken for its letters
_ONE_WAY = 0.8  # the share of `swap` that counts where only one of the two phrases lists the other


class Pivoted(NamedTuple):
    first: str  # in alphabetical order
    second: str
    relations: set[str]
    swap: float  # the mean
    support: int


def pivoted_pairs(entries: Iterable[pa.Table]) -> Iterator[Pivoted]:
    """Those that might be synonyms: by `swap`, or since they start alike, as abbreviations and spellings do."""
    if not (tables := list(map(_undirected, entries))):
        return
    summaries = [("relation", "min"), ("relation", "max"), ("swap", "mean"), ("swap", "count"), ("support", "max")]
    pairs = pa.concat_tables(tables).group_by(["first", "second"], use_threads=False).aggregate(summaries)
    start_alike = pc.equal(*(pc.utf8_slice_codeunits(pairs[side], 0, 1) for side in ("first", "second")))
    pairs = pairs.filter(pc.or_(start_alike, pc.greater_equal(pairs["swap_mean"], _LEAST_SWAP)))
    for batch in pairs.to_batches(1 << 16):
        for first, second, one, other, swap, directions, support in zip(*batch.to_pydict().values(), strict=True):
            yield Pivoted(
                first, second, {NAMES[one], NAMES[other]}, swap * (1 if directions > 1 else _ONE_WAY), support
            )


def _undirected(rows: pa.Table) -> pa.Table:
    sides = [rows[side] for side in SIDES]
    return pa.table(
        {
            "first": pc.min_element_wise(*sides),
            "second": pc.max_element_wise(*sides),
            "relation": pc.index_in(rows["relation"], pa.array(NAMES)),
            "swap": rows["swap"].fill_null(0),
            "support": rows["support"],
        }
    )
