"""Printing text that came from a corpus: nothing in it acts on the terminal, and any encoding will do."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from parapivot.core.errors import CONTROLS, escape_controls
from parapivot.core.storage import writing

_STANDARD_OUTPUT = Path("standard output")


def print_text(text: str) -> None:
    """For people. What the terminal's encoding lacks is shown as an escape."""
    _write([f"{escape_controls(text)}\n".encode(sys.stdout.encoding, "backslashreplace")])


def print_note(text: str) -> None:
    print(escape_controls(text), file=sys.stderr)


def print_table(rows: Sequence[Sequence[str]], text_columns: Sequence[int]) -> None:
    for line in table_lines(rows, text_columns):
        print_text(line)


def table_lines(rows: Sequence[Sequence[str]], text_columns: Sequence[int]) -> Iterator[str]:
    """The other columns hold numbers, and are set flush right."""
    from rich.cells import cell_len

    rows = [list(map(escape_controls, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if column in text_columns else padding + cell)
        yield "  ".join(cells).rstrip()


def print_json(values: Iterable[Any], indent: int | None = None) -> None:
    """Each value starts a line."""
    encoder = json.JSONEncoder(ensure_ascii=not sys.stdout.encoding.lower().startswith("utf"), indent=indent)
    texts = (CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", encoder.encode(value)) for value in values)
    _write(f"{text}\n".encode() for text in texts)


def print_tsv(rows: Iterable[Iterable[str | float | None]]) -> None:
    """For programs, and so always in UTF-8."""
    from parapivot.core.tsv import tsv_line

    escaped = ((escape_controls(cell) if isinstance(cell, str) else cell for cell in row) for row in rows)
    _write(tsv_line(row).encode() for row in escaped)


def print_lines(lines: Iterable[str]) -> None:
    """The user's own text, with its line ends. A file or a pipe gets it unchanged, in UTF-8."""
    if sys.stdout.isatty():
        for line in lines:
            print_text(line.rstrip("\r\n").expandtabs())
    else:
        _write(line.encode(errors="backslashreplace") for line in lines)


def _write(lines: Iterable[bytes]) -> None:
    with writing(_STANDARD_OUTPUT):
        sys.stdout.flush()
        sys.stdout.buffer.writelines(lines)
        sys.stdout.buffer.flush()
