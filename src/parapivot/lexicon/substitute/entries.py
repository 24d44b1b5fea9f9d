"""The lexicon's entries as `substitute` needs them: by falling `swap`, each with its relation."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.morphology import stems
from parapivot.lexicon.columns import numpy_scores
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
    owners, paraphrases = table["phrase"].to_pylist(), table["paraphrase"].to_pylist()
    swaps = np.nan_to_num(numpy_scores(table["swap"]) if "swap" in stored.columns else _guessed_swaps(table))
    if stored.has_relations:
        relations = table["relation"].to_pylist()
    else:
        relations = [
            _guessed_relation(*pair, stored.description.language) for pair in zip(owners, paraphrases, strict=True)
        ]
    entries: dict[str, list[Entry]] = defaultdict(list)
    order = np.argsort(-swaps, kind="stable")
    for row, swap in zip(order.tolist(), swaps[order].tolist(), strict=True):
        own = entries[owners[row]]
        if len(own) < _DEPTH or relations[row] == "opposite":
            own.append(Entry(paraphrases[row], swap, len(own), relations[row]))
    return dict(entries)


def _guessed_swaps(table: pa.Table) -> np.ndarray:
    """For a lexicon without `swap`, such as one of format 1: high where each phrase often pivots to the other."""
    backward = numpy_scores(table["bip_reverse"])
    forward = numpy_scores(table["bip"]) if "bip" in table.column_names else backward
    strength = forward ** (2 / 3) * backward ** (1 / 3)
    return 0.7 * strength / (strength + 0.05)


def _guessed_relation(phrase: str, paraphrase: str, language: str) -> str:
    if f" {phrase} " in f" {paraphrase} " or f" {paraphrase} " in f" {phrase} ":
        return "fragment"
    return "form" if stems(phrase.split(" "), language) == stems(paraphrase.split(" "), language) else "synonym"
