"""The sheets of xlsx and ods files as rows of cells, by calamine."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

from parapivot.core.archives import open_zip
from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_bytes
from parapivot.corpus.bitext.rows import Row

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 400_000_000
MAX_CELLS = 20_000_000  # in the rectangle from A1 to a sheet's last filled row and column
_REMEDY = "Delete any stray cells far from the table, or save it as CSV."

_PREFIX = rb"(?:\w+:)?"
_XLSX_CELL = re.compile(rb"<%bc\s(?>[^<>]*?\br=[\"']([A-Za-z]{1,9})(\d{1,12})[\"'])[^<>]*+(?<!/)>" % _PREFIX)
_XLSX_ROW = re.compile(rb"<%brow\b(?:[^<>]*?\br=[\"'](\d{1,12}))?" % _PREFIX)
_XLSX_UNPLACED = re.compile(rb"<%bc\b(?![^<>]*?\br=)" % _PREFIX)  # it follows the cell before it
_XLSX_SHARED = re.compile(rb"<%bc\s(?>[^<>]*?\bt=[\"']s[\"'])[^<>]*+>\s*<%bv>(\d{1,12})<" % (_PREFIX, _PREFIX))
_XLSX_STRING = re.compile(rb"<%bsi[\s/>]" % _PREFIX)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb"-repeated=[\"'](\d{1,12})")
_ODS_SPACES = re.compile(rb"text:c=[\"'](\d{1,12})")


def is_spreadsheet(names: list[str]) -> bool:
    """By the members of a zip archive."""
    return "xl/workbook.xml" in names or {"mimetype", "content.xml"} <= set(names)


def sheets(path: Path) -> dict[str, bool]:
    """Their names, and whether each is visible."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    with _explained(path):
        found = _workbook(path, _content(path)).sheets_metadata
    return {
        sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in found if sheet.typ == SheetTypeEnum.WorkSheet
    }


def read_rows(path: Path, sheet: str) -> Iterator[Row]:
    """Without the empty ones. The cells start at column A, as the numbers of --columns do."""
    with _explained(path):
        cells = _sheet(path, _content(path), sheet)
    if not cells.start:
        return
    for number, row in enumerate(cells.iter_rows(), 1):
        if any(texts := [_text(cell) for cell in row]):
            yield number, [""] * (cells.end[1] + 1 - len(texts)) + texts


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).replace("\n", " ")


def _content(path: Path) -> bytes:
    return read_bytes(path, MAX_FILE_BYTES, _REMEDY)


@lru_cache(maxsize=1)  # each language of a sheet is read in turn
def _sheet(path: Path, content: bytes, name: str) -> Any:
    return _workbook(path, content).get_sheet_by_name(name)


@lru_cache(maxsize=1)
def _workbook(path: Path, content: bytes) -> Any:
    from python_calamine import CalamineWorkbook

    _check_size(path, open_zip(path, BytesIO(content)))
    return CalamineWorkbook.from_filelike(BytesIO(content))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError) as error:
        cause = f"is not a spreadsheet that can be read ({error})."
        raise ParapivotError(cause, "Save it again, as xlsx, ods or CSV.", path=path) from None


def _check_size(path: Path, archive: zipfile.ZipFile) -> None:
    """Calamine lays a sheet out in full, so one far cell or repeated text in a tiny file would exhaust memory."""
    entries = [entry for entry in archive.infolist() if entry.filename.lower().endswith(".xml")]
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise ParapivotError(f"unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB.", _REMEDY, path=path)
    shared = next((archive.read(entry) for entry in entries if "sharedstrings" in entry.filename.lower()), b"")
    lengths = list(map(len, _XLSX_STRING.split(shared)[1:]))
    for entry in entries:
        xml = archive.read(entry)
        cells, text = _ods_size(xml) if entry.filename == "content.xml" else _xlsx_size(xml, lengths)
        if cells > MAX_CELLS or text > MAX_UNPACKED_BYTES:
            cause = f"spans more than the limit of {MAX_CELLS:,} cells or {MAX_UNPACKED_BYTES // 10**6} MB of text."
            raise ParapivotError(cause, _REMEDY, path=path)


def _xlsx_size(xml: bytes, lengths: list[int]) -> tuple[int, int]:
    columns, height = set(), 0
    for cell in _XLSX_CELL.finditer(xml):
        columns.add(cell[1].upper())
        height = max(height, int(cell[2]))
    width = max(
        (sum((letter - 64) * 26**place for place, letter in enumerate(name[::-1])) for name in columns), default=0
    )
    if _XLSX_UNPLACED.search(xml):
        _, *rows = _XLSX_ROW.split(xml)
        numbers, bodies = rows[::2], rows[1::2]
        height = max([height, *map(int, filter(None, numbers))]) + numbers.count(None)
        width += max((len(_XLSX_UNPLACED.findall(body)) for body in bodies), default=0)
    indexes = (int(cell[1]) for cell in _XLSX_SHARED.finditer(xml))
    return width * height, sum(lengths[index] for index in indexes if index < len(lengths))


def _ods_size(xml: bytes) -> tuple[int, int]:
    """Of all sheets together, since calamine loads them so."""
    earlier_sheets = text = height = width = row = column = 0
    rows = 1
    for tag in _ODS_TAG.finditer(xml):
        repeats = int(repeated[1]) if (repeated := _ODS_REPEATS.search(tag[2])) else 1
        if tag[1] == b"table":
            earlier_sheets += height * width
            height = width = row = 0
        elif tag[1] == b"table-row":
            row, rows, column = row + repeats, repeats, 0
        else:
            column += repeats
            if b"value" in tag[2] or b"formula" in tag[2]:
                following = _ODS_TAG.search(xml, tag.end())
                body = xml[tag.start() : following.start() if following else None]
                text += rows * repeats * (len(body) + sum(map(int, _ODS_SPACES.findall(body))))
                height, width = row, max(width, column)
    return earlier_sheets + height * width, text
