"""The lexicon's entries as `substitute` needs them: by falling `swap`, each with its relation."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from parapivot.core.columns import numpy_scores
from parapivot.lexicon.profiled import with_swap
from parapivot.lexicon.stored import StoredLexicon

_DEPTH = 30  # of the entries below this, only opposites are of use


class Entry(NamedTuple):
    paraphrase: str
    swap: float
    rank: int
    relation: str


#: Gives each normalised phrase its entries.
Entries = Callable[[Iterable[str]], dict[str, list[Entry]]]


def stored_entries(stored: StoredLexicon, phrases: Iterable[str]) -> dict[str, list[Entry]]:
    table = stored.entries(phrases)
    if not len(table):
        return {}
    table = with_swap(stored, table)
    owners, paraphrases, relations = (table[name].to_pylist() for name in ("phrase", "paraphrase", "relation"))
    swaps = np.nan_to_num(numpy_scores(table["swap"]))
    entries: dict[str, list[Entry]] = defaultdict(list)
    order = np.argsort(-swaps, kind="stable")
    for row, swap in zip(order.tolist(), swaps[order].tolist(), strict=True):
        own = entries[owners[row]]
        if len(own) < _DEPTH or relations[row] == "opposite":
            own.append(Entry(paraphrases[row], swap, len(own), relations[row]))
    return dict(entries)
