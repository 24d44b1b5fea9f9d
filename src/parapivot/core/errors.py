"""Mistakes that the user can put right. They are shown as a message, never as a traceback."""

from pathlib import Path


class ParapivotError(Exception):
    """Says where the problem is, what it is, and what to do about it."""

    def __init__(
        self, cause: str, remedy: str = "", *, path: Path | str | None = None, line: int | None = None
    ) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}, line {line}: "
        super().__init__(f"{place}{cause}\n{remedy}".rstrip())
