"""Reading text files, plain or compressed. Only a line feed ends a line."""

import codecs
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from xopen import xopen

from parapivot.core.errors import ParapivotError

MAX_LINE_CHARACTERS = 1_000_000
_BLOCK_BYTES = 1 << 20


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """Open a file for reading, decompressed."""
    try:
        with xopen(path, "rb", threads=0) as stream:
            yield stream
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise ParapivotError(f"cannot be read ({error.strerror}).", "Check the path.", path=path) from error
    except (EOFError, lzma.LZMAError, zlib.error, OSError) as error:
        raise ParapivotError(f"is damaged or cut short ({error}).", "Copy or download it again.", path=path) from error


def read_line_blocks(path: Path, encoding: str = "utf-8") -> Iterator[list[str]]:
    """Yield the lines of a file in lists of about a megabyte, without their line ends or a BOM."""
    decoder = codecs.getincrementaldecoder(encoding)()
    lines_read, unfinished = 0, ""
    with open_bytes(path) as stream:
        while True:
            block = stream.read(_BLOCK_BYTES)
            try:
                text = unfinished + decoder.decode(block, final=not block)
            except UnicodeError as error:
                before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
                raise ParapivotError(
                    f"is not {encoding} text.",
                    "Save it as UTF-8, or name its encoding with --encoding (`encoding` in a config).",
                    path=path,
                    line=lines_read + before.count(b"\n") + 1,
                ) from error
            lines = text.removeprefix("" if lines_read else "\ufeff").replace("\r\n", "\n").split("\n")
            if len(longest := max(lines, key=len)) > MAX_LINE_CHARACTERS:
                raise ParapivotError(
                    f"is longer than the limit of {MAX_LINE_CHARACTERS:,} characters.",
                    "Put one sentence or paragraph on each line.",
                    path=path,
                    line=lines_read + lines.index(longest) + 1,
                )
            if block or not lines[-1]:
                unfinished = lines.pop()
            if lines:
                yield lines
            lines_read += len(lines)
            if not block:
                return


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    for block in read_line_blocks(path, encoding):
        yield from block
