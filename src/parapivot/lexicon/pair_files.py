"""Files of `phrase TAB paraphrase` lines."""

from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines


def read_pair_file(path: Path, encoding: str | None = None) -> list[tuple[str, str]]:
    """Blank lines, further columns and a `phrase paraphrase` header are passed over."""
    pairs: list[tuple[str, str]] = []
    for number, line in enumerate(read_lines(path, encoding or "utf-8"), 1):
        cells = [" ".join(cell.split()) for cell in line.split("\t")]
        if not any(cells) or (not pairs and [cell.lower() for cell in cells[:2]] == ["phrase", "paraphrase"]):
            continue
        if len(cells) < 2:
            remedy = "Put a tab between the phrase and its paraphrase. A spreadsheet calls this tab-delimited text."
            raise ParapivotError("has no tab.", remedy, path=path, line=number)
        pairs.append((cells[0], cells[1]))
    return pairs
