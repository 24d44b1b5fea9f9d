"""Mistakes that the user can put right. They are shown as a message, never as a traceback."""

import re
from pathlib import Path

#: What a terminal would act on: control characters but the line feed, and those that reorder a line.
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def escape_controls(text: str) -> str:
    """Text from a file, made safe to show."""
    return CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


class ParapivotError(Exception):
    """Says where the problem is, what it is, and what to do about it."""

    def __init__(
        self, cause: str, remedy: str = "", *, path: Path | str | None = None, line: int | None = None
    ) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}, line {line}: "
        super().__init__(escape_controls(f"{place}{cause}\n{remedy}".rstrip()))
