"""The lexicon's entries as `substitute` needs them: by falling `swap`, each with its relation."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from parapivot.core.columns import numpy_scores
from parapivot.language.facts import language_facts
from parapivot.language.grammar.rules import grammar_of
from parapivot.lexicon.derived import entries_of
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
    """A language whose inflections nothing here knows gets what a look-up derives."""
    language = stored.description.language
    is_inflected_later = language_facts(language).inflection_table or grammar_of(language)
    table = stored.entries(phrases) if is_inflected_later else entries_of(stored, list(phrases))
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
