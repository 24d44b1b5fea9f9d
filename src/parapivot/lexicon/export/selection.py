"""Streaming a lexicon's entries through filters, a few whole phrases at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.lexicon.export.filters import Filter


def whole_phrases(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Holds back each batch's last phrase, whose rows may go on in the next."""
    held: list[pa.RecordBatch] = []
    for batch in filter(len, batches):
        rows = pa.Table.from_batches([*held, batch])
        last = pc.index(rows["phrase"], rows["phrase"][-1]).as_py()
        held = rows[last:].to_batches()
        yield rows[:last]
    if held:
        yield pa.Table.from_batches(held)


def select(rows: pa.Table, filters: list[Filter], method: str, top: int | None, dropped: Counter[str]) -> pa.Table:
    """Each phrase's best rows among those that pass. A row counts for the first filter that drops it."""
    for name, _, drops in filters:
        if len(rows):
            kept = rows.filter(pc.invert(drops(rows)))
            dropped[name] += len(rows) - len(kept)
            rows = kept
    if not len(rows):
        return rows
    sizes = np.diff(phrase_offsets(rows))
    scores = rows[method].fill_null(-np.inf).to_numpy()
    order = np.lexsort((-scores, np.repeat(np.arange(len(sizes)), sizes)))  # stable: ties stay in bip's order
    if top is not None:
        order = order[np.arange(len(rows)) - np.repeat(sizes.cumsum() - sizes, sizes) < top]
        dropped["--top"] += len(rows) - len(order)
    return rows.take(order)


def phrase_offsets(rows: pa.Table) -> np.ndarray:
    """Where each phrase's rows start, and where the last one's end."""
    return np.append(0, pc.run_end_encode(rows["phrase"].combine_chunks()).run_ends)
