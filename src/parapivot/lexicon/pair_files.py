"""Files of `phrase TAB paraphrase` lines."""

import re
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines


def read_pair_file(path: Path, encoding: str | None = None) -> list[tuple[str, str]]:
    """Blank lines, further columns and a `phrase paraphrase` header are passed over."""
    pairs: list[tuple[str, str]] = []
    for number, line in enumerate(read_lines(path, encoding or "utf-8"), 1):
        if re.search(r"\t.*\r.*\t", line):
            raise ParapivotError("ends its rows with bare carriage returns.", "Save it with line feeds.", path=path)
        cells = [" ".join(_unquoted(cell).split()) for cell in line.split("\t")]
        if not any(cells) or (not pairs and [cell.lower() for cell in cells[:2]] == ["phrase", "paraphrase"]):
            continue
        if len(cells) < 2:
            remedy = "Put a tab between the phrase and its paraphrase. A spreadsheet calls this tab-delimited text."
            raise ParapivotError("has no tab.", remedy, path=path, line=number)
        pairs.append((cells[0], cells[1]))
    return pairs


def _unquoted(cell: str) -> str:
    """Undo a spreadsheet's quoting. Any other quote is a token of the phrase."""
    quoted = re.fullmatch(r'"(?! )((?:[^"]|"")+)"', cell)
    return quoted[1].replace('""', '"') if quoted else cell
