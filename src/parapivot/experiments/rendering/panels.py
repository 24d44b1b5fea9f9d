"""A table as it is printed: panels of text cells, which every output format sets alike."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

import pandas as pd

#: What spans the column together with its neighbours, if anything, and its own name.
Heading = tuple[str, str]
Columns = Mapping[Heading, Iterable[str]]
_NUMBER = re.compile(r"[-–≥>\d][-+–\d.,e%†‡/ \[\]]*")


@dataclass(frozen=True)
class Panel:
    title: str
    headings: list[Heading]
    rows: list[list[str]]
    breaks: Sequence[int] = ()  # the rows above which a line is drawn

    @classmethod
    def of(cls, title: str, columns: Columns, breaks: Sequence[int] = ()) -> "Panel":
        """Short columns are filled up, and empty ones left out."""
        listed = {heading: list(cells) for heading, cells in columns.items()}
        filled = {heading: cells for heading, cells in listed.items() if any(cells)}
        return cls(title, list(filled), [list(row) for row in zip_longest(*filled.values(), fillvalue="")], breaks)

    @property
    def spans(self) -> list[tuple[str, int]]:
        """The upper row of headings, each with its width; none if no column has one."""
        spans = [(group, len(list(run))) for group, run in groupby(group for group, _ in self.headings)]
        return spans if any(group for group, _ in spans) else []

    @property
    def holds_numbers(self) -> list[bool]:
        return [all(_NUMBER.fullmatch(cell) for cell in column if cell) for column in zip(*self.rows, strict=True)]


def parts(table: pd.DataFrame, by: Sequence[str]) -> Iterator[tuple[str, pd.DataFrame]]:
    """The rows for each panel, in the table's order, with a title from their values in `by`."""
    for values, rows in table.groupby(list(by), sort=False, dropna=False):
        yield ", ".join(str(value) for value in values if pd.notna(value)), rows


def in_twos(title: str, methods: Sequence[Columns], leading: Columns | None = None) -> Iterator[Panel]:
    """The columns of two methods fit a page."""
    for first in range(0, len(methods), 2):
        columns = {heading: cells for method in methods[first : first + 2] for heading, cells in method.items()}
        yield Panel.of(title, {**(leading or {}), **columns})


def numbers(values: pd.Series, decimals: int = 3) -> pd.Series:
    return values.map(lambda value: "" if pd.isna(value) else f"{value:z.{decimals}f}").astype(str)


def counts(values: pd.Series) -> pd.Series:
    """Whole numbers, and ranks that ties have halved."""
    return values.map(lambda value: "" if pd.isna(value) else f"{value:,.1f}".removesuffix(".0")).astype(str)


def intervals(rows: pd.DataFrame, prefix: str = "", decimals: int = 3) -> pd.Series:
    """What follows a value: its interval, from the columns `low` and `high`."""
    low, high = (numbers(rows[prefix + side], decimals) for side in ("low", "high"))
    return (" [" + low + ", " + high + "]").where(low != "", "")


def estimates(rows: pd.DataFrame, column: str, prefix: str = "", decimals: int = 3) -> pd.Series:
    return numbers(rows[column], decimals) + intervals(rows, prefix, decimals)


def grid(cells: pd.Series, down: pd.Series, across: pd.Series) -> pd.DataFrame:
    """Each cell at its row and column, both in the order in which they first appear."""
    placed = pd.DataFrame({"cell": cells, "down": down, "across": across}).drop_duplicates(["down", "across"])
    spread = placed.pivot(index="down", columns="across", values="cell")
    return spread.reindex(index=down.unique(), columns=across.unique()).fillna("")


def grid_panel(title: str, cells: pd.DataFrame, down: str, across: str = "") -> Panel:
    columns = {(across, str(name)): column for name, column in cells.items()}
    return Panel.of(title, {("", down): map(str, cells.index), **columns})
