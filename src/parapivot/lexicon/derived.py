"""Entries for phrases that have none of their own, from those of their dictionary forms.

`laid off` gets the answers of `lay off` in the past tense, and `down to earth` those of `down-to-earth`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np
import pyarrow as pa

from parapivot.core.columns import arrow_integers, arrow_texts, numpy_scores
from parapivot.language.inflection import inflected, readings
from parapivot.lexicon.stored import StoredLexicon


def entries_of(stored: StoredLexicon, phrases: Collection[str]) -> pa.Table:
    """As `StoredLexicon.entries` gives them, and then the derived ones, which have the scores of their source."""
    own = stored.entries(phrases)
    missing = sorted(set(phrases).difference(own["phrase"].unique().to_pylist()))
    if not missing or not stored.description.has_relations:
        return own
    language = stored.description.language
    sources = {phrase: list(_sources(phrase, language)) for phrase in missing}
    found, rows_by_source = stored.entries(form for forms in sources.values() for form, _ in forms), defaultdict(list)
    for row, source in enumerate(found["phrase"].to_pylist()):
        rows_by_source[source].append(row)
    paraphrases, swaps = found["paraphrase"].to_pylist(), np.nan_to_num(numpy_scores(found["swap"]))

    def answers(phrase: str, source: str, tag: str) -> dict[str, int]:
        """Each with its row."""
        rows = reversed(rows_by_source[source])
        forms = ((inflected(paraphrases[row], tag, language) if tag else paraphrases[row], row) for row in rows)
        return {form: row for form, row in forms if form and form != phrase}

    derived: list[tuple[int, str, str]] = []
    for phrase, forms in sources.items():
        # The answers show which reading is meant: those of `point of view` are no verbs.
        best = max((answers(phrase, *form) for form in forms), key=lambda own: swaps[[*own.values()]].sum(), default={})
        derived += sorted((row, phrase, answer) for answer, row in best.items())
    if not derived:
        return own
    rows, *sides = zip(*derived, strict=True)
    found = found.take(arrow_integers(np.array(rows)))
    for place, texts in enumerate(sides):
        found = found.set_column(place, found.field(place), arrow_texts(texts).cast(found.field(place).type))
    return pa.concat_tables([own, found])


def _sources(phrase: str, language: str) -> Iterator[tuple[str, str]]:
    """Where to look, and the tag to give the answers."""
    yield from ((other, "") for other in (phrase.replace(" ", "-"), phrase.replace("-", " ")) if other != phrase)
    yield from ((lemma, tag) for lemma, tag in readings(phrase, language) if lemma != phrase)
