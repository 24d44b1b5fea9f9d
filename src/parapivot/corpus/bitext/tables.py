"""Bitexts with a pair in each row: delimited text, spreadsheets, JSON and Parquet."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mode

from parapivot.core.errors import ParapivotError
from parapivot.corpus.bitext import records, rows, spreadsheets
from parapivot.corpus.bitext.code_columns import row_unit
from parapivot.corpus.bitext.columns import Choice, Head, find_columns
from parapivot.corpus.bitext.headers import Rows, find_header, header_languages
from parapivot.corpus.bitext.layouts import Grid, Table, TableFormat
from parapivot.corpus.bitext.request import OTHER_PIVOT, Found, NotABitext, Request, pivots_in
from parapivot.corpus.bitext.units import Pair, Pairing, Unit

MAX_COLUMNS = 2_000
_NAMES = {
    "\t": "TSV",
    ",": "CSV",
    ";": "CSV",
    "|": "CSV",
    rows.BARS: "||| lines",
    "json": "JSON",
    "jsonl": "JSON Lines",
}


def find(path: Path, form: TableFormat, request: Request) -> list[Found]:
    encoding = request.encoding or "utf-8"
    if form == "spreadsheet":
        return _find_in_sheets(path, request)
    grid = rows.find_grid(path, encoding) if form == "text" else records.find_grid(path, form, encoding)
    return _find_in_grid(path, grid, request)


def _find_in_sheets(path: Path, request: Request) -> list[Found]:
    found: list[Found] = []
    unread: dict[str, NotABitext] = {}
    for sheet, is_visible in spreadsheets.sheets(path).items():
        try:
            if not is_visible:
                raise NotABitext("is hidden.", "Show the sheet that holds the translations.", path=path)
            found += _find_in_grid(path, Grid(format="spreadsheet", sheet=sheet), request)
        except NotABitext as error:
            unread[sheet] = error
    if not found:
        errors = sorted(unread.values(), key=lambda error: type(error) is NotABitext)
        raise errors[0] if errors else NotABitext("has no sheets.", "Check the path.", path=path)
    for sheet, cause in unread.items():
        request.leave_out(cause.reason, path, f"sheet {sheet}")
    return found


def _find_in_grid(path: Path, grid: Grid, request: Request) -> list[Found]:
    top = _first_rows(path, grid, request.encoding)
    header, first_row = list(grid.fields), 0
    if not header and (index := find_header(top, Head.of(path, [], top).code_columns(), request)) is not None:
        header, first_row = top[index], index + 1
    head = Head.of(path, header, top[first_row:])
    width = len(header) or mode([len(cells) for cells in top if len(cells) > 1] or [1])
    grid = grid.model_copy(update={"width": width})
    refuses_surplus = grid.delimiter in rows.CSV_DELIMITERS or (grid.format == "text" and not request.columns)
    sheet = f"sheet {grid.sheet}, " if grid.sheet else ""
    kind = _NAMES.get(grid.delimiter or grid.format, grid.format.capitalize())

    found = []
    choices = find_columns(head, request)
    for columns, pivot in choices:
        table = Table(grid=grid, first_row=first_row, columns=columns, refuses_surplus=refuses_surplus)
        description = f"{kind}, {sheet}{head.name(columns.target)} and {head.name(columns.pivot)}"
        pivots = [pivot]
        if columns.codes != (None, None):
            # A faulty row matters only if the table turns out to be in the languages asked for.
            lenient = table.model_copy(update={"refuses_surplus": False})
            units = _units(path, lenient, request.encoding, request.language, set())
            pivots, foreseen = pivots_in(path, units, request)
            table = table.model_copy(update={"foreseen": foreseen})
            description += ", in the languages that each row names"
        found += [Found((path,), pivot, table, description) for pivot in pivots]
    if any("".join(row).strip() for row in top[: max(0, first_row - 1)]):
        request.leave_out("above the header", path, f"{sheet}the first {first_row - 1} row(s)")
    for column, reason in _unread_columns(head, choices, request):
        request.leave_out(reason, path, sheet + head.name(column))
    return found


def _first_rows(path: Path, grid: Grid, encoding: str | None) -> Rows:
    top, size = [], 0
    for line, cells in islice(_read_rows(path, grid, encoding, set()), rows.HEAD_ROWS):
        while len(cells) > MAX_COLUMNS and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            cause = f"has more than the limit of {MAX_COLUMNS:,} columns."
            raise ParapivotError(cause, "Put one sentence and its translations in each row.", path=path, line=line)
        top.append(cells)
        if (size := size + sum(map(len, cells))) > rows.HEAD_CHARACTERS and len(top) > 2:
            break
    return top


def _unread_columns(head: Head, choices: list[Choice], request: Request) -> Iterator[tuple[int, str]]:
    read = {column for columns, _ in choices for column in (columns.target, columns.pivot, *columns.codes)}
    declared, texts = header_languages(head.header, request), head.text_columns([])
    for column, cells in enumerate(head.cells):
        if column in read or not (cells or column in declared):
            continue
        if request.columns:
            yield column, "not among the --columns"
        elif not cells:
            yield column, f"empty in the first {rows.HEAD_ROWS} rows"
        elif column not in texts:
            yield column, "not a column of text"
        elif column in declared:
            yield column, OTHER_PIVOT if not request.is_target(declared[column]) else "another variety of the language"
        else:
            yield column, "its heading is not the name of a language"


def _read_rows(path: Path, grid: Grid, encoding: str | None, unforeseen: set[str]) -> Iterator[rows.Row]:
    if grid.format == "spreadsheet":
        return spreadsheets.read_rows(path, grid.sheet)
    if grid.format == "text":
        return rows.read_rows(path, encoding or "utf-8", grid)
    return records.read_rows(path, encoding or "utf-8", grid, unforeseen)


def _data_rows(path: Path, table: Table, encoding: str | None, unforeseen: set[str]) -> Iterator[list[str]]:
    grid, columns = table.grid, table.columns
    needed = max(columns.target, columns.pivot, *(column or 0 for column in columns.codes)) + 1
    for line, cells in islice(_read_rows(path, grid, encoding, unforeseen), table.first_row, None):
        if len(cells) < needed:
            cells += [""] * needed
        elif table.refuses_surplus and "".join(cells[grid.width :]).strip():
            remedy = "Remove the stray separator, or pass --columns TARGET,PIVOT to ignore extra cells."
            if grid.delimiter in rows.CSV_DELIMITERS:
                remedy = f'Enclose a cell that holds `{grid.delimiter}` in "...".'
            cause = f"has {len(cells)} cells, where the table has {grid.width} columns."
            raise ParapivotError(cause, remedy, path=path, line=line)
        yield cells


def _units(path: Path, table: Table, encoding: str | None, language: str, unforeseen: set[str]) -> Iterator[Unit]:
    return (row_unit(cells, table.columns, language) for cells in _data_rows(path, table, encoding, unforeseen))


def pairs(path: Path, table: Table, encoding: str | None, pairing: Pairing) -> Iterator[Pair]:
    columns, unforeseen = table.columns, set[str]()
    if columns.codes == (None, None):
        for cells in _data_rows(path, table, encoding, unforeseen):
            yield cells[columns.target].strip(), cells[columns.pivot].strip()
    else:
        units = _units(path, table, encoding, pairing.language, unforeseen)
        yield from pairing.pairs(units, table.foreseen, "in another pair of languages")
    pairing.dropped.update(
        f"the field {field[:40]!r}, which first appears far down" for field in sorted(unforeseen)[:20]
    )
