"""Finding sentences of the bitext in which a phrase is translated by a pivot."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.lexicon.stored import StoredLexicon

SentencePair = tuple[str, str]
_LONGEST_CLUE = 20


class Use(NamedTuple):
    phrase: str
    pivot: str
    corpus: int


def example_sentences(stored: StoredLexicon, uses: Sequence[Use | None]) -> list[SentencePair | None]:
    """An early and short sentence for each use, in one pass over each corpus. No two get the same one."""
    found: list[SentencePair | None] = [None] * len(uses)
    taken: set[str] = set()
    for corpus, folder in enumerate(stored.description.segments):
        pending = {number: use for number, use in enumerate(uses) if use and use.corpus == corpus}
        if not pending:
            continue
        with stored.table(f"{folder}/segments.parquet") as file:
            for batch in file.iter_batches(columns=["target", "pivot"]):
                rows = batch.filter(_may_hold(batch["pivot"], (use.pivot for use in pending.values())))
                for number, use in list(pending.items()):
                    if pair := _shortest_example(stored, rows, use, taken):
                        found[number] = pair
                        del pending[number]
                        taken.add(pair[0].strip())
                if not pending:
                    break
    return found


def _shortest_example(stored: StoredLexicon, rows: pa.RecordBatch, use: Use, taken: set[str]) -> SentencePair | None:
    pivot_language = stored.description.pivot_languages[use.corpus] or ""
    rows = rows.filter(_may_hold(rows["pivot"], [use.pivot]))
    rows = rows.filter(_may_hold(rows["target"], [use.phrase]))
    pairs = zip(rows["target"].to_pylist(), rows["pivot"].to_pylist(), strict=True)
    for sentence, translation in sorted(pairs, key=lambda pair: len(pair[0])):
        if (
            sentence.strip() not in taken
            and f" {use.phrase} " in f" {stored.normalise(sentence)} "
            and f" {use.pivot} " in f" {stored.normalise(translation, pivot_language)} "
        ):
            return sentence, translation
    return None


def _may_hold(sentences: pa.Array, phrases: Iterable[str]) -> pa.Array:
    """A quick test on raw text, for any of the phrases."""
    return pc.match_substring_regex(sentences, "|".join(set(map(_clue, phrases))), ignore_case=True)


def _clue(phrase: str) -> str:
    """A pattern for the longest stretch that no normalisation can have changed."""
    stretch = max(re.findall("[a-z0-9]+", phrase) or phrase.split(), key=len)[:_LONGEST_CLUE]
    return "".join("[iİ]" if letter == "i" else f"\\x{{{ord(letter):x}}}" for letter in stretch)  # Turkish capitals
