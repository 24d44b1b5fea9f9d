"""One column of a CSV, TSV or JSON Lines file, cut out so that every other character can be written as it came."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_text
from parapivot.core.tsv import in_quotes, unquoted
from parapivot.corpus.folders import plain_name

_SUFFIXES = {".csv": "CSV", ".tsv": "TSV", ".json": "JSON Lines", ".jsonl": "JSON Lines", ".ndjson": "JSON Lines"}
_DELIMITERS = "\t,;|"
_HEAD_ROWS, _FEWEST_CSV_ROWS = 200, 3
_JSON_OBJECT = regex.compile(r'\s*\{\s*"[^"]*"\s*:')
_JSON_LIST = regex.compile(r'\s*\[\s*\{\s*"')
_JSON_KEY = regex.compile(r'\s*[{,]\s*("(?:[^"\\]++|\\.)*+")\s*:\s*')
_LINE = regex.compile(r"[^\r\n]*+(?:\r*\n|\r)")
_PROSE_COMMA = regex.compile(r"[,;] |\d,\d{3}\b")


class Record(NamedTuple):
    """It is written as `before + cell + after`. One without a text is a header, or blank."""

    before: str
    cell: str = ""
    after: str = ""
    text: str | None = None
    encode: Callable[[str], str] = str

    def with_text(self, text: str | None) -> str:
        return self.before + (self.cell if text is None or text == self.text else self.encode(text)) + self.after


class _Row(NamedTuple):
    line: int
    cells: list[str]  # as they are written
    end: str


def table_format(path: Path, head: Sequence[str]) -> str | None:
    """By a file's name, or else by its first lines. None for running text."""
    lines = [line.strip() for line in head[:_HEAD_ROWS] if line.strip()]
    if named := _SUFFIXES.get(plain_name(path).suffix.lower()):
        return named
    if lines and all(map(_JSON_OBJECT.match, lines)):
        return "JSON Lines"
    if len(lines) > 1 and all("\t" in line for line in lines):
        return "TSV"
    bare = [regex.sub(r'"[^"]*"', "", line) for line in lines]
    is_tight = len(lines) >= _FEWEST_CSV_ROWS and not any(map(_PROSE_COMMA.search, bare))
    return "CSV" if is_tight and any(all(mark in line for line in bare) for mark in ",;") else None


def read_column(path: Path, column: str, encoding: str) -> list[Record]:
    """`column` is a name, or a number from 1. The file is checked whole."""
    text = read_text(path, encoding)
    if not text.strip():
        raise ParapivotError("is empty.", "Check the path.", path=path)
    line_end = found[0] if (found := regex.search(r"\r\n|\n|\r", text)) else "\n"
    text += "" if text.endswith(("\n", "\r")) else line_end
    if _JSON_LIST.match(text):
        raise ParapivotError("is one JSON list.", "Save it as JSON Lines, with an object on each line.", path=path)
    if _JSON_OBJECT.match(text) or table_format(path, []) == "JSON Lines":
        return [_json_record(line, column, path, number) for number, line in enumerate(_LINE.findall(text), 1)]
    delimiters = "\t" if table_format(path, []) == "TSV" else _DELIMITERS
    delimiter = max(delimiters, key=partial(_regularity, text))
    return list(_delimited_records(list(_rows(text, delimiter)), delimiter, column, path))


def _json_record(line: str, column: str, path: Path, number: int) -> Record:
    if not line.strip():
        return Record(line)
    try:
        record = json.loads(line, parse_int=str)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise ParapivotError("is no JSON object.", "Write one whole object on each line.", path=path, line=number)
    name = list(record)[_place(column, list(record), path, number)] if column not in record else column
    decoder, end = json.JSONDecoder(parse_int=str), 0
    while key := _JSON_KEY.match(line, end):
        value, end = decoder.raw_decode(line, key.end())
        if json.loads(key[1]) == name:
            break
    assert key, "the record has that name"
    cell = line[key.end() : end]
    if value is not None and not cell.startswith('"'):
        raise ParapivotError(f"has no text under {name!r}.", "Name a field of strings.", path=path, line=number)
    return Record(line[: key.end()], cell, line[end:], value or "", partial(json.dumps, ensure_ascii=cell.isascii()))


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    """A quoted cell holds no tab in TSV, where two stray quotes would otherwise join two rows."""
    mark, inside = regex.escape(delimiter), r'[^"\t]' if delimiter == "\t" else '[^"]'
    cell = rf'(?<cell> *+"(?:{inside}++|"")*+" *+(?=[{mark}\r\n])|[^{mark}\r\n]*+)'
    line = 1
    for found in regex.finditer(rf"{cell}(?:{mark}{cell})*+(?<end>\r*\n|\r)", text):
        yield _Row(line, found.captures("cell"), found["end"])
        line += max(found[0].count("\n"), 1)


def _regularity(text: str, delimiter: str) -> tuple[bool, int]:
    """Whether the first row has several cells, and how many rows are as wide."""
    widths = [len(row.cells) for row in islice(_rows(text, delimiter), _HEAD_ROWS) if "".join(row.cells).strip()]
    return bool(widths) and widths[0] > 1, Counter(widths)[widths[0]] if widths else 0


def _delimited_records(rows: list[_Row], delimiter: str, column: str, path: Path) -> Iterator[Record]:
    filled = [row for row in rows if "".join(row.cells).strip()]
    first = filled[0] if filled else rows[0]
    place = _place(column, [unquoted(cell.strip()).strip() for cell in first.cells], path, first.line)
    has_header = not column.isdecimal() or _is_headed([row.cells[place : place + 1] for row in filled[:_HEAD_ROWS]])
    for row in rows:
        if not "".join(row.cells).strip() or (has_header and row is first):
            yield Record(delimiter.join(row.cells) + row.end)
            continue
        if len(row.cells) != len(first.cells):
            cause = f"has {len(row.cells)} cells, where line {first.line} has {len(first.cells)}."
            remedy = 'Give every row the same columns, and enclose a cell that holds the separator in "...".'
            raise ParapivotError(cause, remedy, path=path, line=row.line)
        before, cell, after = row.cells[:place], row.cells[place], row.cells[place + 1 :]
        lead, core, trail = cell.partition(cell.strip()) if cell.strip() else (cell, "", "")
        yield Record(
            delimiter.join([*before, lead]),
            core,
            delimiter.join([trail, *after]) + row.end,
            unquoted(core),
            str if unquoted(core) == core else in_quotes,
        )


def _place(column: str, names: list[str], path: Path, line: int) -> int:
    if column.isdecimal() and len(column) < 10 and 1 <= int(column) <= len(names):
        return int(column) - 1
    for own, wanted in ((names, column), ([name.lower() for name in names], column.lower())):
        if own.count(wanted) == 1 and not column.isdecimal():
            return own.index(wanted)
    cause = f"has {'several columns' if column in names else 'no column'} {column!r}."
    shown = ", ".join(repr(name[:30]) for name in names[:20])
    raise ParapivotError(
        cause, f"Give a number from 1 to {len(names)}, or one of these: {shown}.", path=path, line=line
    )


def _is_headed(column: list[list[str]]) -> bool:
    """A single word above sentences is their heading."""
    is_sentence = [" " in "".join(cell).strip() for cell in column]
    return len(column) > 1 and not is_sentence[0] and 2 * sum(is_sentence) >= len(column)
