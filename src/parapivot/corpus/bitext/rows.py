"""Splitting TSV, CSV and ` ||| ` files into rows of cells."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines
from parapivot.corpus.bitext.parts import NotABitext, plain_name

BARS = "|||"
HEAD_LINES = 500
_QUOTED_QUOTES = regex.compile(r'"[^"]*+(?:""[^"]*+)++"')


class Dialect(NamedTuple):
    delimiter: str
    quoted: bool  # whether quotes enclose cells, as in CSV, or are just text


def find_dialect(path: Path, encoding: str) -> Dialect:
    lines = list(islice(read_lines(path, encoding), HEAD_LINES))
    if len(lines) == 1 and lines[0].count("\r") > 1:
        raise ParapivotError(
            "ends its lines with bare carriage returns.", "Save it with Unix or Windows line ends.", path=path
        )
    lines = [line.replace("\r", " ") for line in lines]
    filled = [line for line in lines if line.strip()]
    if not filled:
        raise NotABitext("is empty.", "Check the path.", path=path)
    is_csv = plain_name(path).suffix.lower() == ".csv"
    for delimiter in (BARS, "\t"):
        if 2 * sum(delimiter in line for line in filled) > len(filled):
            return Dialect(delimiter, delimiter == "\t" and (is_csv or _has_quoted_cells(lines)))
    # Prose is full of commas, so without the file's name to go by nearly all rows must be equally wide.
    delimiter = max(";,\t", key=lambda delimiter: _regularity(filled, delimiter))
    if _regularity(filled, delimiter) > (0 if is_csv else 0.9):
        return Dialect(delimiter, quoted=True)
    raise NotABitext(
        "is not TMX, PO or MO, and its lines are not divided by tabs, commas, semicolons or ` ||| `.",
        "If it holds one language, give it and its translation as --target and --pivot.",
        path=path,
    )


def _lenient_rows(lines: Iterable[str], delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def _regularity(lines: list[str], delimiter: str) -> float:
    """The share of rows that have the commonest number of cells, counting no row that has just one."""
    rows = _lenient_rows(lines, delimiter)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values()) / len(rows) if widths else 0


def _has_quoted_cells(lines: list[str]) -> bool:
    """Corpora leave quotes in a TSV as they are. Spreadsheets quote as in CSV, so their rows write back."""
    text = "\n".join(lines) + "\n"
    rows = _lenient_rows(lines, "\t")[:-1]  # the last may be cut short
    if not rows or '"' not in text or any("\t" in cell for row in rows for cell in row):
        return False
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
        written = io.StringIO()
        csv.writer(written, delimiter="\t", lineterminator="\n", quoting=quoting).writerows(rows)
        if '"' in written.getvalue() and text.startswith(written.getvalue()):
            return True
    return False


def read_rows(path: Path, encoding: str, dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    """Yield the line on which each row starts, and its cells."""
    lines = read_lines(path, encoding)
    if dialect.quoted:
        yield from _quoted_rows(path, lines, dialect.delimiter)
        return
    for number, line in enumerate(lines, 1):
        cells = line.split(dialect.delimiter)
        if '""' in line and dialect.delimiter == "\t":  # a spreadsheet's first quote may come late
            cells = [cell[1:-1].replace('""', '"') if _QUOTED_QUOTES.fullmatch(cell) else cell for cell in cells]
        yield number, cells


def _quoted_rows(path: Path, lines: Iterator[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    records = (line.replace("\r", " ").rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(records, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, [cell.replace("\n", " ") for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise ParapivotError(
            f"has a stray or unclosed quote, or a cell of over {csv.field_size_limit():,} characters.",
            'Enclose a cell that holds quotes in "...", and double the quotes inside it.',
            path=path,
            line=number,
        ) from error
