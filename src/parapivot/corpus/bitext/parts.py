"""What the readers of all formats have in common."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import open_bytes
from parapivot.corpus.bitext.memory import Memory

Pair = tuple[str, str]  # target, pivot
Block = tuple[list[str], list[str]]  # target sentences, pivot sentences

_BLOCK_PAIRS = 10_000
_HEAD_BYTES = 1 << 16


class Part(NamedTuple):
    """One language pair of one file, or of two line-aligned files."""

    paths: tuple[Path, ...]
    pivot_language: str | None
    read: Callable[[Memory], Iterator[Block]]
    keeps_lines: bool = True  # false where cleaning drops units


class NotABitext(ParapivotError):
    """A mistake if the user named the file, but no surprise in a folder."""


class OtherLanguages(ParapivotError):
    """A bitext of languages that were not asked for. It is a mistake only if there is no other."""

    def __init__(self, path: Path, found: Iterable[str], language: str, pivot_language: str | None) -> None:
        super().__init__(
            f"holds {', '.join(sorted(set(found)))}, but no pairs of {language} and "
            f"{pivot_language or 'another language'}.",
            "Name the language to paraphrase with --language, and the other with --pivot-language.",
            path=path,
        )


def in_blocks(pairs: Iterator[Pair]) -> Iterator[Block]:
    while block := list(islice(pairs, _BLOCK_PAIRS)):
        yield [target for target, _ in block], [pivot for _, pivot in block]


def head_bytes(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(_HEAD_BYTES)


def plain_name(path: Path) -> Path:
    """The path as it would be if the file were not compressed."""
    return path.with_suffix("") if path.suffix.lower() in {".gz", ".bz2", ".xz"} else path
