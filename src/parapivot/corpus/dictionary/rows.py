"""A dictionary's rows: a term, and one translation of it in one sense."""

import pyarrow as pa
import pyarrow.compute as pc

#: `language` is the pivot's. `part` is noun, verb, adjective or other. Any but the first two may be empty.
ROWS = pa.schema(dict.fromkeys(["target", "pivot", "language", "part", "sense"], pa.large_string()))
COGNATE = "cognate"  # in place of the language, for an English pivot that a word has only by way of its cognate
_NOTE = r"\([^()]*\)"


def rows_of(**columns: pa.Array | pa.ChunkedArray | str) -> pa.Table:
    """A text stands for a whole column of it."""
    size = len(columns["target"])
    cells = (columns.get(name, "") for name in ROWS.names)
    return pa.table([pa.repeat(own, size) if isinstance(own, str) else own for own in cells], ROWS.names).cast(ROWS)


def one_term_a_row(rows: pa.Table, side: str, separators: str) -> pa.Table:
    """Where a cell lists several terms. Notes in parentheses are dropped, and so is what has no letter."""
    cells = pc.replace_substring_regex(rows[side].combine_chunks(), rf"(^|\s){_NOTE}", " ")
    lists = pc.split_pattern_regex(cells, f"[{separators}]")
    terms = pc.utf8_trim_whitespace(pc.replace_substring_regex(lists.flatten(), r"[\s\pZ]+", " "))
    rows = with_column(rows.take(pc.list_parent_indices(lists)), side, terms)
    return rows.filter(pc.match_substring_regex(terms, r"\pL"))


def frame(words: list[str], small: frozenset[str]) -> tuple[str, ...]:
    """A phrase with a gap for its last content word: `make a _`, `in the _ of`. The `small` words are no content."""
    last = max((at for at, word in enumerate(words) if word not in small), default=0)
    return *words[:last], "_", *words[last + 1 :]


def with_column(rows: pa.Table, name: str, cells: pa.Array | pa.ChunkedArray) -> pa.Table:
    return rows.set_column(rows.column_names.index(name), name, cells)
