"""The pairs that a person rejects or insists on, kept in files so that they outlast a rebuild."""

from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines
from parapivot.core.tsv import unquoted
from parapivot.lexicon.export.filters import SIDES, on_either_side

_OTHER_SEPARATOR = regex.compile(r"\S\s*(?:[,;|]|=>)")


class Exclusions:
    def __init__(self, path: Path, normalise: Callable[[str], str], encoding: str | None = None) -> None:
        self._lines = [
            (number, frozenset(phrases))
            for number, cells in _read_rows(path, encoding or "utf-8")
            if (phrases := list(filter(None, map(normalise, cells))))
            and len(set(phrases)) == len(phrases)  # a phrase paired with itself is not a lone phrase
        ]
        self._rejected = {phrases for _, phrases in self._lines}
        self._named = pa.array(sorted(set().union(*self._rejected)), pa.large_string())
        self._met: set[frozenset[str]] = set()

    def drops(self, rows: pa.Table) -> pa.Array:
        dropped = on_either_side(lambda phrases: pc.is_in(phrases, self._named), rows).to_numpy().copy()
        suspects = rows.select(SIDES).filter(dropped).to_pydict().values()
        dropped[dropped.nonzero()] = [self._rejects(*pair) for pair in zip(*suspects, strict=True)]
        return pa.array(dropped)

    def line_of(self, first: str, second: str) -> int | None:
        """The line that rejects this very pair."""
        pair = frozenset([first, second])
        return next(number for number, phrases in self._lines if phrases == pair) if pair in self._rejected else None

    def unmatched_lines(self) -> list[int]:
        """Those that have dropped nothing so far: misspelt, or no longer in the lexicon."""
        return [number for number, phrases in self._lines if phrases not in self._met]

    def _rejects(self, first: str, second: str) -> bool:
        met = self._rejected & {frozenset([first]), frozenset([second]), frozenset([first, second])}
        self._met |= met
        return bool(met)


def read_inclusions(
    path: Path, normalise: Callable[[str], str], encoding: str | None, exclusions: Exclusions | None
) -> list[tuple[str, str]]:
    pairs = []
    for number, cells in _read_rows(path, encoding or "utf-8"):
        phrases = list(filter(None, map(normalise, cells)))
        if not phrases:
            continue
        if len(set(phrases)) != len(SIDES):
            remedy = "Write a phrase, a tab, and another phrase."
            raise ParapivotError(f"has only {phrases[0][:60]!r}, which is not a pair.", remedy, path=path, line=number)
        if exclusions and (line := exclusions.line_of(*phrases)):
            cause = f"includes a pair that line {line} of the --exclude file rejects."
            raise ParapivotError(cause, "Delete one of the two lines.", path=path, line=number)
        pairs.append((phrases[0], phrases[1]))
    return pairs


def _read_rows(path: Path, encoding: str) -> list[tuple[int, list[str]]]:
    """Each line's number, and its phrase and paraphrase cells. A header may name other columns for them."""
    rows, columns = [], [0, 1]
    for number, line in enumerate(read_lines(path, encoding), 1):
        cells = [unquoted(cell.strip()) for cell in line.split("\t")]
        names = [cell.strip().lower() for cell in cells]
        if "\r" in line.strip():
            remedy = "Save it with Unix or Windows line ends."
            raise ParapivotError("has a bare carriage return.", remedy, path=path, line=number)
        if set(SIDES) <= set(names):
            columns = [names.index(side) for side in SIDES]
        elif len(cells) > 1:
            rows.append((number, [cells[column] for column in columns if column < len(cells)]))
        elif line.startswith("#"):
            continue
        elif _OTHER_SEPARATOR.search(line):
            raise ParapivotError(
                f"has no tab, and {line.strip()[:60]!r} looks like more than one phrase.",
                "Put a tab between the phrase and its paraphrase: a spreadsheet calls this tab-delimited "
                "text. If it is one phrase, end the line with a tab.",
                path=path,
                line=number,
            )
        else:
            rows.append((number, cells))
    return rows
