"""Two files in which line n of one translates line n of the other."""

from collections.abc import Iterator
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext
from parapivot.core.lines import read_line_blocks
from parapivot.corpus.bitext.languages import language_code
from parapivot.corpus.bitext.parts import Block, OtherLanguages, Part


def parts(sides: list[tuple[Path, str]], entry: Bitext, language: str) -> list[Part]:
    """The pairs among files whose names differ only in their language."""
    sides = sorted(sides)  # the plain file comes before its compressed copy
    files = {code: path for path, code in reversed(sides)}
    target = files.pop(language_code(language), None)
    wanted = entry.pivot_language and language_code(entry.pivot_language)
    pivots = {code: path for code, path in files.items() if not wanted or code == wanted}
    if target is None or not pivots:
        raise OtherLanguages(sides[0][0].parent, (code for _, code in sides), language, entry.pivot_language)

    def part(pivot: Path, code: str) -> Part:
        return Part((target, pivot), code, lambda _: read_aligned(target, pivot, entry.encoding))

    return [part(pivot, code) for code, pivot in pivots.items()]


def read_aligned(target: Path, pivot: Path, encoding: str | None) -> Iterator[Block]:
    target_blocks, pivot_blocks = (read_line_blocks(path, encoding or "utf-8") for path in (target, pivot))
    target_lines: list[str] = []
    pivot_lines: list[str] = []
    paired = 0
    while True:
        target_lines = target_lines or next(target_blocks, [])
        pivot_lines = pivot_lines or next(pivot_blocks, [])
        if not (size := min(len(target_lines), len(pivot_lines))):
            break
        yield target_lines[:size], pivot_lines[:size]
        del target_lines[:size], pivot_lines[:size]
        paired += size
    if target_lines or pivot_lines:
        longer, shorter = (target, pivot) if target_lines else (pivot, target)
        surplus = len(target_lines + pivot_lines) + sum(map(len, target_blocks)) + sum(map(len, pivot_blocks))
        raise ParapivotError(
            f"has no translation: this file has {paired + surplus:,} lines, but {shorter} has {paired:,}.",
            "Both sides need the same number of lines. Look for a line that was lost, split or added.",
            path=longer,
            line=paired + 1,
        )
