"""Checking a lexicon's files as they are read."""

from pathlib import Path

import pyarrow as pa

from parapivot.core.checksums import BLOCK_BYTES, DIGITS, block_checksum


class CheckedFile:
    """An open file, each of whose blocks is checked once. Without checksums, all pass."""

    def __init__(self, path: Path, checksums: str) -> None:
        self.file = pa.OSFile(bytes(path))  # as bytes, since a name need not be UTF-8
        self.size: int = self.file.size()
        places = range(0, len(checksums), DIGITS)
        self._unchecked = {block: checksums[place : place + DIGITS] for block, place in enumerate(places)}

    def check(self, start: int = 0, end: int | None = None) -> None:
        """Raises OSError if a byte in this range has changed."""
        last_byte = (self.size if end is None else end) - 1
        for block in range(max(start, 0) // BLOCK_BYTES, last_byte // BLOCK_BYTES + 1):
            expected = self._unchecked.get(block)
            if expected and expected != block_checksum(self.file.read_at(BLOCK_BYTES, block * BLOCK_BYTES)):
                raise OSError("its checksum has changed")
            self._unchecked.pop(block, None)
