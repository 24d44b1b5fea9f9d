"""Why a look-up gave nothing."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from parapivot.lexicon.counts import StoredCounts
from parapivot.lexicon.stored import StoredLexicon


class Absence(NamedTuple):
    kind: str  # a word or two, by which to count
    explanation: str
    has_entries: bool = False  # which the options hid


def absences(stored: StoredLexicon, phrases: Collection[str]) -> dict[str, Absence]:
    """For normalised phrases, each of whose look-ups was empty."""
    stored = stored.whole or stored
    hidden = Counter(stored.entries(phrases)["phrase"].to_pylist())
    occurrences = Counter[str]()
    if unlisted := set(phrases) - hidden.keys():
        for folder in stored.description.phrase_tables:
            occurrences.update(StoredCounts(stored, folder).occurrences(unlisted))
    least = stored.description.min_count or 0
    return {phrase: _absence(stored, phrase, hidden[phrase], occurrences[phrase], least) for phrase in phrases}


def _absence(stored: StoredLexicon, phrase: str, hidden: int, occurrences: int, least: int) -> Absence:
    words, longest = len(phrase.split()), stored.description.max_length
    seen = "it occurs once" if occurrences == 1 else f"it occurs {occurrences:,} times"
    if hidden:
        candidates = "its one candidate" if hidden == 1 else f"its {hidden} candidates"
        return Absence("nothing passed", f"--all shows {candidates}", has_entries=True)
    if longest and words > longest:
        return Absence("too long", f"it has {words:,} tokens, and the lexicon's phrases have up to {longest}")
    if stored.description.withheld_tokens is not None:
        return Absence("unseen or too rare", "only the private folder of this lexicon could tell which")
    if not stored.description.phrase_tables:
        return Absence("unseen or too rare", "this compact lexicon keeps only the commoner phrases of its corpus")
    if not occurrences:
        return Absence("unseen", "the corpus does not have it, or never with a translation of its own")
    if occurrences < least:
        return Absence("too rare", f"{seen}, and an entry takes {least} (lexicon.min_count)")
    return Absence("nothing passed", f"{seen}, but no other phrase shares enough of its translations")
