"""The relation `alternative`. It is given as entries are read, so that it holds in a lexicon of any release."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.columns import arrow_integers, arrow_texts, numpy_numbers
from parapivot.language.series import are_alternatives, members

_KEPT = ("opposite", "spelling")


def with_alternatives(entries: pa.Table, language: str) -> pa.Table:
    if not len(entries) or "relation" not in entries.column_names:
        return entries
    rows = _with_member(entries["phrase"], language)
    if not len(rows):
        return entries
    suspects = entries.select(["phrase", "paraphrase", "relation"]).take(arrow_integers(rows)).to_pydict().values()
    found = [
        row
        for row, phrase, paraphrase, relation in zip(rows, *suspects, strict=True)
        if relation not in _KEPT and are_alternatives(phrase, paraphrase, language)
    ]
    relations, sources = entries["relation"].cast(pa.large_string()), np.arange(len(entries))
    sources[found] = len(entries)
    named = pa.chunked_array([*relations.chunks, arrow_texts(["alternative"])]).take(arrow_integers(sources))
    place = entries.column_names.index("relation")
    return entries.set_column(place, entries.field(place), named.cast(entries.field(place).type))


def _with_member(phrases: pa.ChunkedArray, language: str) -> np.ndarray:
    """The rows of the phrases that have a member of any series."""
    words = pc.split_pattern(pc.replace_substring(phrases.combine_chunks(), "-", " "), " ")
    owners = pc.list_parent_indices(words).filter(pc.is_in(words.flatten(), _member_words(language)))
    return np.unique(numpy_numbers(pa.chunked_array([owners])))


@cache
def _member_words(language: str) -> pa.Array:
    return arrow_texts(list(members(language)))
