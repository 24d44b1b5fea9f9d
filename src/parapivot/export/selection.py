"""Streaming a lexicon's entries through filters, a few whole phrases at a time."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.errors import ParapivotError
from parapivot.export.filters import SIDES, Filter
from parapivot.export.synonyms import Judgments
from parapivot.export.texts import join

_JUDGED = pa.schema(
    dict.fromkeys([*SIDES, "judged_relation"], pa.large_string())
    | {"confidence": pa.float32(), "in_text": pa.bool_(), "objection": pa.string(), "included": pa.bool_()}
)


def whole_phrases(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Holds back each batch's last phrase, whose rows may go on in the next."""
    held: list[pa.RecordBatch] = []
    for batch in filter(len, batches):
        rows = pa.Table.from_batches([*held, batch])
        last = pc.index(rows["phrase"], rows["phrase"][-1]).as_py()
        held = rows[last:].to_batches()
        if last:
            yield rows[:last]
    if held:
        yield pa.Table.from_batches(held)


def with_judgments(entries: Iterable[pa.Table], judgments: Judgments, no_entries: pa.Table) -> Iterator[pa.Table]:
    """The entries with the columns of a `Judgment`. A judged pair that they lack gets rows without scores."""
    rows = sorted(
        ((*pair[::step], *judgment) for pair, judgment in judgments.items() for step in (1, -1)),
        key=lambda row: row[:2],
    )
    judged = pa.table([[row[column] for row in rows] for column in range(len(_JUDGED))], schema=_JUDGED)
    start = 0
    for table in entries:
        end = bisect_right(rows, table["phrase"][-1].as_py(), key=lambda row: row[0])
        yield _joined(table, judged[start:end])
        start = end
    yield _joined(no_entries, judged[start:])


def _joined(entries: pa.Table, judged: pa.Table) -> pa.Table:
    rows = entries.join(judged, list(SIDES), join_type="full outer", use_threads=False)
    columns = dict(zip(rows.column_names, rows.columns, strict=True))
    relation = columns.pop("judged_relation")
    if "relation" in columns:
        relation = pc.coalesce(relation, columns["relation"].cast(relation.type))
    columns["relation"] = relation
    for flag in ("in_text", "included"):
        columns[flag] = columns[flag].fill_null(False)
    return pa.table(columns).sort_by([("phrase", "ascending"), ("bip", "descending"), ("paraphrase", "ascending")])


def passing(rows: pa.Table, filters: list[Filter], dropped: Counter[Filter]) -> pa.Table:
    """A row counts for the first filter that drops it."""
    for check in filters:
        if len(rows):
            kept = rows.filter(pc.invert(check.drops(rows)))
            dropped[check] += len(rows) - len(kept)
            rows = kept
    return rows


def ranked(rows: pa.Table, method: str, top: int | None) -> pa.Table:
    """Each phrase's best rows, best first, and any others that the user has included."""
    sizes = np.diff(phrase_offsets(rows))
    scores = rows[method].fill_null(-np.inf).to_numpy()
    order = np.lexsort((-scores, np.repeat(np.arange(len(sizes)), sizes)))  # stable: ties stay in bip's order
    if top is not None:
        kept = np.arange(len(rows)) - np.repeat(sizes.cumsum() - sizes, sizes) < top
        if "included" in rows.column_names:
            kept |= rows["included"].to_numpy()[order]
        order = order[kept]
    return rows.take(order)


def surest(rows: pa.Table, method: str, phrases: int) -> pa.Table:
    """The best pairs, the user's own first, as far as they have no more than that many phrases."""
    pairs = pair_names(rows)
    included = rows["included"] if "included" in rows.column_names else np.zeros(len(rows), bool)
    ids, support = np.array(pairs.combine_chunks().dictionary_encode().indices), np.zeros(len(rows), np.int64)
    np.maximum.at(support, ids, rows["support"].fill_null(0).to_numpy())  # all spellings are equally sure
    merits = {"included": included, "score": rows[method].fill_null(-np.inf), "support": support[ids]}
    keys = pa.table(merits | {"pair": pairs})
    order = pc.sort_indices(keys, [*((name, "descending") for name in merits), ("pair", "ascending")])
    phrases_before = rows["phrase"].take(order).combine_chunks().dictionary_encode().indices.to_numpy()
    if phrases_before.max() < phrases:
        return rows
    end, pairs = int(np.argmax(phrases_before >= phrases)), pairs.take(order)
    if keys["included"][order[end].as_py()].as_py():
        raise ParapivotError(f"The --include file alone needs more than {phrases:,} rules.", "Raise --max-rules.")
    if end and pairs[end] == pairs[end - 1]:  # both directions go, or neither
        end -= 1
    return rows.take(np.sort(order[:end]))


def pair_names(rows: pa.Table) -> pa.ChunkedArray:
    """The same for both directions."""
    sides = [rows[side] for side in SIDES]
    return join(pc.min_element_wise(*sides), pc.max_element_wise(*sides), between="\t")


def phrase_offsets(rows: pa.Table) -> np.ndarray:
    """Where each phrase's rows start, and where the last one's end."""
    return np.append(0, pc.run_end_encode(rows["phrase"].combine_chunks()).run_ends)
