"""Checksums of a lexicon's files: a CRC-32 for each block, so that a look-up checks only what it reads."""

import zlib
from functools import partial
from pathlib import Path

import pyarrow as pa

_BLOCK_BYTES = 1 << 22
_DIGITS = 8  # hexadecimal, for each block


def file_checksums(path: Path) -> str:
    with path.open("rb") as file:
        return "".join(map(_checksum, iter(partial(file.read, _BLOCK_BYTES), b"")))


def _checksum(block: bytes) -> str:
    return f"{zlib.crc32(block):0{_DIGITS}x}"


class CheckedFile:
    """An open file, each of whose blocks is checked once. Without checksums, as in version 1, all pass."""

    def __init__(self, path: Path, checksums: str) -> None:
        self.file = pa.OSFile(bytes(path))  # as bytes, since a name need not be UTF-8
        self.size: int = self.file.size()
        places = range(0, len(checksums), _DIGITS)
        self._unchecked = {block: checksums[place : place + _DIGITS] for block, place in enumerate(places)}

    def check(self, start: int = 0, end: int | None = None) -> None:
        """Raises OSError if a byte in this range has changed."""
        last_byte = (self.size if end is None else end) - 1
        for block in range(max(start, 0) // _BLOCK_BYTES, last_byte // _BLOCK_BYTES + 1):
            expected = self._unchecked.get(block)
            if expected and expected != _checksum(self.file.read_at(_BLOCK_BYTES, block * _BLOCK_BYTES)):
                raise OSError("its checksum has changed")
            self._unchecked.pop(block, None)
