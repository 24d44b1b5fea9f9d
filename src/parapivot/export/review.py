"""The review sheet: each pair of the synonyms once, with those that matter most to this corpus first."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Floats, Ints
from parapivot.core.languages import base_language
from parapivot.core.text import Text
from parapivot.core.tsv import tsv_line, tsv_lines
from parapivot.export.filters import SIDES
from parapivot.export.formats import BYTE_ORDER_MARK, score_columns
from parapivot.export.selection import pair_names
from parapivot.export.texts import whole
from parapivot.lexicon.layout import COUNTS
from parapivot.lexicon.stored import StoredLexicon
from parapivot.profile.running_text import RunningText, texts_in

_COLUMNS = [
    *(*SIDES, "relation", "confidence"),
    *("phrase_count", "paraphrase_count", "phrase_example", "paraphrase_example"),
]
#: Of the text behind the bundled lexicon, whose counts stand for English outside the user's domain.
_GENERAL_TOKENS = 55_000_000
_UNLISTED_COUNT = 20


def review_sheet(tables: Iterable[pa.Table], lexicon: StoredLexicon) -> Iterator[str]:
    columns = [*_COLUMNS, *score_columns(lexicon.description), "pivot"]
    yield BYTE_ORDER_MARK + tsv_line(columns)
    if not (collected := list(tables)):
        return
    rows = pa.concat_tables(collected)
    rows = rows.set_column(rows.column_names.index("confidence"), "confidence", pc.round(rows["confidence"], 2))
    text, weights = (
        RunningText(Text.concatenate(list(texts_in(lexicon.text_shards()))), lexicon.description.language),
        [],
    )
    tokens = len(text.cased.tokens) or lexicon.description.withheld_tokens or 0
    for side in SIDES:
        counts, starts = text.uses(rows[side].to_pylist())
        if not len(text.cased):
            counts = _counts_without_text(lexicon, rows[side])
        rows = rows.append_column(f"{side}_count", pa.array(counts)).append_column(
            f"{side}_example", text.examples(starts)
        )
        weights.append(_weights(rows[side], counts, tokens, text.language))
    # Of a pair's two rows, the one with the commoner phrase comes first, and stays.
    rows = rows.take(np.lexsort((-rows["phrase_count"].to_numpy(), -np.multiply(*weights))))
    _, firsts = np.unique(pair_names(rows).to_numpy(), return_index=True)
    yield whole(tsv_lines(rows.take(np.sort(firsts)).select(columns).columns))


def _weights(phrases: pa.ChunkedArray, counts: Ints, tokens: int, language: str) -> Floats:
    """A phrase's count, and in English times the log of how much commoner it is here than in general text."""
    if base_language(language) != "en" or not tokens:
        return counts + 1.0
    expected = (
        _counts_in(StoredLexicon.open().phrases, "occurrences", phrases, _UNLISTED_COUNT) * tokens / _GENERAL_TOKENS
    )
    return (counts + 1) * np.log1p((counts + 1) / (expected + 1)) ** 3


def _counts_without_text(lexicon: StoredLexicon, phrases: pa.ChunkedArray) -> Ints:
    if not lexicon.has(COUNTS):
        return _counts_in(lexicon.phrases, "occurrences", phrases)
    with lexicon.table(COUNTS) as file:
        return _counts_in(file.read(), "count", phrases)


def _counts_in(table: pa.Table, column: str, phrases: pa.ChunkedArray, unlisted: int = 0) -> Ints:
    rows = pc.index_in(phrases, table["phrase"].combine_chunks().cast(phrases.type))
    return table[column].take(rows).fill_null(unlisted).to_numpy().astype(np.int64)
