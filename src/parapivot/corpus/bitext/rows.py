"""Splitting TSV, CSV and ` ||| ` files into rows of cells."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import mode

import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines
from parapivot.corpus.bitext.layouts import Grid
from parapivot.corpus.bitext.request import NotABitext
from parapivot.corpus.folders import plain_name

Row = tuple[int, list[str]]  # the line on which it starts, and its cells

BARS = "|||"
CSV_DELIMITERS = (";", ",", "|")
HEAD_ROWS = 500
HEAD_CHARACTERS = 1_000_000
_MOST_LINES_IN_A_ROW = 100

_QUOTED = r'"(?:[^"]++|"")*+"'
_QUOTED_QUOTES = regex.compile(r'"[^"]*+(?:""[^"]*+)++"')
_OPEN_CELL = regex.compile(r'(?:^|\t)"(?:[^"\t]++|"")*+$')
_CELL = rf"(?<cell>{_QUOTED}(?![^\t])|[^\t\n]*+)"
_SPREADSHEET_ROW = regex.compile(rf"{_CELL}(?:\t{_CELL})*+")
_WRITTEN_CELLS = regex.compile(rf'(?:(?<cell>{_QUOTED}|[^\t\n"]*+)[\t\n])*+(?<rest>"(?:[^"]++|"")*+)?')


def find_grid(path: Path, encoding: str) -> Grid:
    lines = [line.replace("\r", " ") for line in _head_lines(path, encoding)]
    filled = [line for line in lines if line.strip()]
    if not filled:
        raise NotABitext("is empty.", "Check the path.", path=path)
    is_csv = plain_name(path).suffix.lower() == ".csv"
    for delimiter in (BARS, "\t"):
        if 2 * len(divided := [line for line in filled if delimiter in line]) > len(filled):
            width = mode(line.count(delimiter) for line in [line for line in divided if '"' not in line] or divided) + 1
            quoted = delimiter == "\t" and (is_csv or _has_quoted_cells(lines))
            return Grid(format="text", delimiter=delimiter, quoted=quoted, width=width)
    # Prose is full of commas, so without the file's name to go by nearly all rows must be equally wide.
    delimiter = max([*CSV_DELIMITERS, "\t"], key=lambda delimiter: _regularity(filled, delimiter))
    if _regularity(filled, delimiter) > (0 if is_csv else 0.9):
        return Grid(format="text", delimiter=delimiter, quoted=True)
    raise NotABitext(
        "is in no format that holds both sides: its lines are not divided by tabs, commas, semicolons or ` ||| `.",
        "If it holds one language, give it and its translation as --target and --pivot.",
        path=path,
    )


def _head_lines(path: Path, encoding: str) -> list[str]:
    lines, size = [], 0
    for line in islice(read_lines(path, encoding), HEAD_ROWS):
        lines.append(line)
        if (size := size + len(line)) > HEAD_CHARACTERS:
            break
    return lines


def _regularity(lines: Iterable[str], delimiter: str) -> float:
    """The share of rows that have the commonest number of cells, counting no row that has just one."""
    try:
        rows = list(csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values()) / len(rows) if widths else 0


def _has_quoted_cells(lines: list[str]) -> bool:
    """Corpora leave quotes in a TSV as they are. A program that quotes has a reason for every one."""
    written = _WRITTEN_CELLS.fullmatch("\n".join(lines) + "\n")
    if not written or (written["rest"] and len(lines) < HEAD_ROWS):  # only the head's last row may be cut short
        return False
    quoted = [cell[1:-1] for cell in written.captures("cell") if cell.startswith('"')]
    bare = "".join(cell for cell in written.captures("cell") if not cell.startswith('"'))
    if not quoted or any("\t" in cell for cell in quoted):  # two lone quotes look like that
        return False
    quotes_all_text = not any(map(str.isalpha, bare))
    quotes_commas = "," not in bare and all("," in cell for cell in quoted)  # Excel does
    return quotes_all_text or quotes_commas or any('"' in cell or "\n" in cell for cell in quoted)


def read_rows(path: Path, encoding: str, grid: Grid) -> Iterator[Row]:
    lines = read_lines(path, encoding)
    if grid.quoted:
        return _quoted_rows(path, lines, grid.delimiter)
    if grid.delimiter == BARS:
        return ((number, line.split(BARS)) for number, line in enumerate(lines, 1))
    return _tabbed_rows(enumerate(lines, 1), grid.width)


def _tabbed_rows(lines: Iterator[tuple[int, str]], width: int) -> Iterator[Row]:
    """A spreadsheet's first quote may come late, so quotes count wherever only they can explain a row."""
    ahead: deque[tuple[int, str]] = deque()
    while numbered := ahead.popleft() if ahead else next(lines, None):
        number, line = numbered
        cells = line.split("\t")
        if '"' not in line:
            yield number, cells
            continue
        more = _rest_of_row(line, ahead, lines, width) if len(cells) <= width and _OPEN_CELL.search(line) else []
        row = _SPREADSHEET_ROW.fullmatch("\n".join([line, *more])) if more or len(cells) > width else None
        if row and len(row.captures("cell")) == width:
            yield number, [_unquoted(cell) if regex.fullmatch(_QUOTED, cell) else cell for cell in row.captures("cell")]
            for _ in more:
                ahead.popleft()
        else:
            yield number, [_unquoted(cell) if _QUOTED_QUOTES.fullmatch(cell) else cell for cell in cells]


def _rest_of_row(line: str, ahead: deque[tuple[int, str]], lines: Iterator[tuple[int, str]], width: int) -> list[str]:
    """The lines that close an open quote, if together they have just the tabs of one row."""
    more: list[str] = []
    tabs, quotes, size = line.count("\t"), 1, 0
    while quotes % 2 and tabs < width and len(more) < _MOST_LINES_IN_A_ROW and size < HEAD_CHARACTERS:
        ahead.extend(islice(lines, len(more) + 1 - len(ahead)) if len(ahead) <= len(more) else ())
        if len(ahead) == len(more):
            return []
        more.append(following := ahead[len(more)][1])
        tabs, quotes, size = tabs + following.count("\t"), quotes + following.count('"'), size + len(following)
    return more if tabs == width - 1 and not quotes % 2 else []


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').replace("\n", " ").replace("\t", " ")


def _quoted_rows(path: Path, lines: Iterator[str], delimiter: str) -> Iterator[Row]:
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
