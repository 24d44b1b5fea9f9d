"""A frozen sample: which candidate replaces which span of which sentence. It holds no sentence's text."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines

FORMAT_VERSION = 1
_FIRST_LINE = "# parapivot sample, format "


class Item(NamedTuple):
    item: str
    phrase: str
    candidate: str
    sentence_hash: str
    start: int  # in tokens
    end: int


def write_sample(items: Iterable[Item], path: Path) -> None:
    rows = ("\t".join(map(str, row)) for row in [Item._fields, *items])
    path.write_text("\n".join([f"{_FIRST_LINE}{FORMAT_VERSION}", *rows, ""]), encoding="utf-8")


def read_sample(path: Path) -> list[Item]:
    lines = list(read_lines(path))
    version = re.match(rf"{_FIRST_LINE}(\d+)", lines[0] if lines else "")
    if not version:
        raise ParapivotError("is not a frozen sample.", "Draw one with the target `sample`.", path=path, line=1)
    if int(version[1]) > FORMAT_VERSION:
        raise ParapivotError("was written by a newer parapivot.", "Upgrade parapivot.", path=path)
    items = []
    for number, line in enumerate(lines[2:], 3):
        if fields := re.fullmatch(r"([^\t]+)\t([^\t]+)\t([^\t]+)\t([0-9a-f]{16})\t(\d+)\t(\d+)\s*", line):
            items.append(Item(fields[1], fields[2], fields[3], fields[4], int(fields[5]), int(fields[6])))
        elif line.strip():
            raise ParapivotError(
                f"does not have the columns {', '.join(Item._fields)}.",
                "Restore the file as it was drawn; spreadsheets rewrite its hashes.",
                path=path,
                line=number,
            )
    return items
