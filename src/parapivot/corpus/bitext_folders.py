"""Where the stages have put one bitext's sentences."""

from pathlib import Path
from typing import NamedTuple


class BitextFolders(NamedTuple):
    segments: Path  # the sentences as they were written
    tokens: list[Path]  # one for each shard
    parses: list[Path] | None = None
