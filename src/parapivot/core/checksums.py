"""Knowing that a file still holds the bytes that were written."""

import zlib
from functools import partial
from pathlib import Path

#: A file has a CRC-32 for each block, so that a look-up checks only what it reads.
BLOCK_BYTES = 1 << 22
DIGITS = 8  # hexadecimal, for each block


def file_checksums(path: Path) -> str:
    with path.open("rb") as file:
        return "".join(map(block_checksum, iter(partial(file.read, BLOCK_BYTES), b"")))


def block_checksum(block: bytes) -> str:
    return f"{zlib.crc32(block):0{DIGITS}x}"


def stamp(path: Path) -> str:
    """Changes with every write, since no program can set a ctime. While it stays, a file need not be read again."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
