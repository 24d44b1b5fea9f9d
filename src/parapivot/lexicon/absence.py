"""Why a look-up gave nothing."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from parapivot.lexicon.counts import StoredCounts
from parapivot.lexicon.derived import entries_of
from parapivot.lexicon.description import Description
from parapivot.lexicon.layout import UNLISTED
from parapivot.lexicon.stored import StoredLexicon


class Absence(NamedTuple):
    kind: str  # a word or two, by which to count
    explanation: str
    has_entries: bool = False  # which the options hid


def absences(stored: StoredLexicon, phrases: Collection[str]) -> dict[str, Absence]:
    """For normalised phrases, each of whose look-ups was empty."""
    stored = stored.whole or stored
    hidden = Counter(entries_of(stored, phrases)["phrase"].to_pylist())
    found = {phrase: _hidden(count) for phrase, count in hidden.items()}
    if unlisted := set(phrases) - hidden.keys():
        found |= (_by_counts if stored.description.phrase_tables else _without_counts)(stored, unlisted)
    return found


def _hidden(count: int) -> Absence:
    candidates = "its one candidate" if count == 1 else f"its {count} candidates"
    return Absence("nothing passed", f"--all shows {candidates}", has_entries=True)


def _by_counts(stored: StoredLexicon, phrases: set[str]) -> dict[str, Absence]:
    description = stored.description
    counts = [Counter(StoredCounts(stored, folder).occurrences(phrases)) for folder in description.phrase_tables]
    in_dictionary = counts.pop() if description.dictionary else Counter()
    occurrences, least = sum(counts, Counter[str]()), description.min_count or 0

    def absence(phrase: str) -> Absence:
        count = occurrences[phrase]
        seen = (
            "a dictionary lists it"
            if in_dictionary[phrase]
            else f"it occurs {f'{count:,} times' if count != 1 else 'once'}"
        )
        if not count and not in_dictionary[phrase]:
            unseen = "the corpus does not have it, or never with a translation of its own"
            return _too_long(description, phrase) or Absence("unseen", _unlisted_and(description, unseen))
        if count < least and not in_dictionary[phrase]:
            return Absence("too rare", f"{seen}, and an entry takes {least} (lexicon.min_count)")
        if description.max_entries:
            return Absence(
                "left out", f"{seen}, but lexicon.max_entries keeps just the words and expressions that have answers"
            )
        return Absence("nothing passed", f"{seen}, but no other phrase shares enough of its translations")

    return {phrase: absence(phrase) for phrase in phrases}


def _without_counts(stored: StoredLexicon, phrases: set[str]) -> dict[str, Absence]:
    """A compact lexicon lists the words and expressions that it knows and has no entry for."""
    description, had_answers = stored.description, dict[str, bool]()
    if stored.has(UNLISTED):
        with stored.table(UNLISTED) as file:
            had_answers = dict(zip(*file.read().to_pydict().values(), strict=True))

    def absence(phrase: str) -> Absence:
        if had_answers.get(phrase):
            return Absence("left out", "this compact lexicon had no room for it")
        if phrase in had_answers:
            return Absence(
                "nothing passed", "the lexicon knows it, but found nothing that is likely to stand in its place"
            )
        if description.withheld_tokens is not None:
            return Absence("not listed", "only the private folder of this lexicon could tell why")
        if too_long := _too_long(description, phrase):
            return too_long
        if description.max_entries or not stored.has(UNLISTED):
            return Absence("not listed", "this compact lexicon keeps only the commoner words and expressions")
        if " " in phrase:
            return Absence("not an expression", _unlisted_and(description, "the corpus does not show it to be a unit"))
        if not phrase.replace("-", "").replace("'", "").isalpha():
            return Absence("not a word", "this compact lexicon keeps only words and expressions")
        rare = f"the corpus has it fewer than {description.min_count} times, or never with a translation"
        return Absence("unseen or too rare", _unlisted_and(description, rare))

    return {phrase: absence(phrase) for phrase in phrases}


def _too_long(description: Description, phrase: str) -> Absence | None:
    words, longest = len(phrase.split()), description.max_length
    if not longest or words <= longest:
        return None
    length = f"it has {words:,} tokens, where the phrases from the corpus have up to {longest}"
    return Absence("too long", _unlisted_and(description, length)) if description.pivot_languages else None


def _unlisted_and(description: Description, in_corpus: str) -> str:
    if not description.dictionary:
        return in_corpus
    return f"no dictionary lists it, and {in_corpus}" if description.pivot_languages else "no dictionary lists it"
