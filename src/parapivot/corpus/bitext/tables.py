"""Bitexts with a pair in each row: TSV, CSV and ` ||| ` lines."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mode

from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext
from parapivot.corpus.bitext.columns import Columns, find_columns, find_header
from parapivot.corpus.bitext.parts import Pair, Part, in_blocks
from parapivot.corpus.bitext.rows import HEAD_LINES, find_dialect, read_rows


def parts(path: Path, entry: Bitext, language: str) -> list[Part]:
    encoding = entry.encoding or "utf-8"
    dialect = find_dialect(path, encoding)
    head = [cells for _, cells in islice(read_rows(path, encoding, dialect), HEAD_LINES)]
    header_index = find_header(head, entry)
    header, first_row = ([], 0) if header_index is None else (head[header_index], header_index + 1)
    width = len(header) or mode([len(cells) for cells in head if len(cells) > 1] or [1])
    # A stray delimiter would shift the columns of its row unnoticed.
    surplus_remedy = ""
    if dialect.delimiter in ",;":
        surplus_remedy = f'Enclose a cell that holds `{dialect.delimiter}` in "...".'
    elif not entry.columns:
        surplus_remedy = "Remove the stray separator, or pass --columns TARGET,PIVOT to ignore extra cells."

    def pairs(columns: Columns) -> Iterator[Pair]:
        needed = max(columns.target, columns.pivot) + 1
        for line, cells in islice(read_rows(path, encoding, dialect), first_row, None):
            if len(cells) < needed:
                cells += [""] * needed
            elif surplus_remedy and "".join(cells[width:]).strip():
                raise ParapivotError(
                    f"has {len(cells)} cells, where the table has {width} columns.",
                    surplus_remedy,
                    path=path,
                    line=line,
                )
            yield cells[columns.target].strip(), cells[columns.pivot].strip()

    def part(columns: Columns) -> Part:
        return Part((path,), columns.pivot_language, lambda _: in_blocks(pairs(columns)))

    return list(map(part, find_columns(path, header, head[first_row:], entry, language)))
