"""What the user asks of an export."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Request:
    format: str
    method: str | None = None
    top: int | None = None
    max_rules: int | None = None
    min_score: float | None = None
    exclude: Path | None = None
    include: Path | None = None
    encoding: str | None = None  # of `exclude` and `include`
    filtered: bool | None = None  # None leaves it to the format
    preset: str | None = None
