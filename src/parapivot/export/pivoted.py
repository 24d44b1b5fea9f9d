"""What a lexicon's entries say of each pair, taking its two directions together."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.export.filters import SIDES
from parapivot.scores.relations import NAMES

_LEAST_SWAP = 0.1  # a pair below it can only be taken for its letters
_ONE_WAY = 0.8  # the share of `swap` that counts where only one of the two phrases lists the other
#: `swap` is high for two senses of one foreign word, such as card and map. The rating that `learned` expects is not.
_WRONG_RATING, _RIGHT_RATING = 2.5, 4.0
_LISTED_SUPPORT = 3  # the least of a pair from a dictionary, which no slip of the aligner can have made
_USUAL_RATING = 3.7  # of a likely synonym; it stands in where there is no `learned`


class Pivoted(NamedTuple):
    first: str  # in alphabetical order
    second: str
    relations: set[str]
    swap: float  # the mean
    meaning: float  # from 0 to 1, by the mean of `learned`
    support: int


def pivoted_pairs(entries: Iterable[pa.Table]) -> Iterator[Pivoted]:
    """Those that might be synonyms: by `swap`, or since they start alike, as abbreviations and spellings do."""
    if not (tables := list(map(_undirected, entries))):
        return
    summaries = [("relation", "min"), ("relation", "max"), ("swap", "mean"), ("swap", "count")]
    summaries += [("learned", "mean"), ("support", "max")]
    pairs = pa.concat_tables(tables).group_by(["first", "second"], use_threads=False).aggregate(summaries)
    start_alike = pc.equal(*(pc.utf8_slice_codeunits(pairs[side], 0, 1) for side in ("first", "second")))
    pairs = pairs.filter(pc.or_(start_alike, pc.greater_equal(pairs["swap_mean"], _LEAST_SWAP)))
    for batch in pairs.to_batches(1 << 16):
        rows = zip(*batch.to_pydict().values(), strict=True)
        for first, second, one, other, swap, directions, rating, support in rows:
            share = 1 if directions > 1 else _ONE_WAY
            yield Pivoted(first, second, {NAMES[one], NAMES[other]}, swap * share, _meaning(rating), support)


def _meaning(rating: float | None) -> float:
    above_wrong = (_USUAL_RATING if rating is None else rating) - _WRONG_RATING
    return min(max(above_wrong / (_RIGHT_RATING - _WRONG_RATING), 0), 1)


def _undirected(rows: pa.Table) -> pa.Table:
    sides, support = [rows[side] for side in SIDES], rows["support"]
    if "languages" in rows.column_names:
        support = pc.if_else(pc.equal(rows["languages"], ""), support, pc.max_element_wise(support, _LISTED_SUPPORT))
    return pa.table(
        {
            "first": pc.min_element_wise(*sides),
            "second": pc.max_element_wise(*sides),
            "relation": pc.index_in(rows["relation"], pa.array(NAMES)),
            "swap": rows["swap"].fill_null(0),
            "learned": rows["learned"] if "learned" in rows.column_names else pa.nulls(len(rows), pa.float32()),
            "support": support,
        }
    )
