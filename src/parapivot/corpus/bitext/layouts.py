"""How a corpus's files are to be read.

Planning settles here all that a file's name, place or first lines decide. The reading step follows this record
alone, and has it in its key.
"""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from parapivot.core.inputs import Bitext, Settings

CatalogueFormat = Literal["po", "mo", "xliff"]
TableFormat = Literal["text", "spreadsheet", "json", "jsonl", "parquet"]


class Lines(Settings):
    """Two line-aligned files, the target first."""

    kind: Literal["lines"] = "lines"


class Grid(Settings):
    """How a file divides into rows of cells."""

    format: TableFormat
    delimiter: str = ""
    quoted: bool = False  # whether quotes enclose cells, as in CSV, or are mostly text
    width: int = 0
    sheet: str = ""
    fields: tuple[str, ...] = ()  # of JSON and Parquet


class Columns(Settings):
    target: int
    pivot: int
    #: The columns that give the language of each of those two, row by row. They are the same one for `en-de`.
    codes: tuple[int | None, int | None] = (None, None)


class Table(Settings):
    kind: Literal["table"] = "table"
    grid: Grid
    first_row: int
    columns: Columns
    refuses_surplus: bool  # a stray delimiter would shift the columns of its row unnoticed
    foreseen: tuple[str, ...] = ()  # the languages that planning saw


class Units(Settings):
    """A translation memory or catalogue."""

    kind: Literal["units"] = "units"
    format: Literal["tmx", CatalogueFormat]
    languages: tuple[str, str] = ("", "")  # of source and translation, where the units do not say
    foreseen: tuple[str, ...] = ()


class Joined(Settings):
    """Two catalogues that translate the same keys, the target first."""

    kind: Literal["joined"] = "joined"
    formats: tuple[CatalogueFormat, CatalogueFormat]


Layout = Lines | Table | Units | Joined


class Place(NamedTuple):
    file: int  # among the corpus's `files`
    member: str  # within that file, if it is an archive


class Part(Settings):
    """One language pair of one file, or of two that belong together."""

    places: tuple[Place, ...]
    layout: Layout
    description: str = ""  # for the user


class Corpus(Bitext):
    """Text in one pair of languages: `target` and `pivot`, or else `parts` of its `files`."""

    parts: tuple[Part, ...] = ()

    def paths(self, part: Part) -> list[Path]:
        return [Path(self.files[place.file], place.member) for place in part.places]

    @property
    def layout(self) -> dict[str, Any]:
        """All that decides which pairs come of its files' bytes. It names no file, so they may be moved."""
        keys = {"pivot_language": True, "encoding": True, "max_pairs": True, "parts": {"__all__": {"places", "layout"}}}
        return self.model_dump(mode="json", include=keys)  # type: ignore[arg-type]

    @property
    def paired_by(self) -> str | None:
        """If its pairs hold together only by their places, so that they can slip: what to count those in."""
        kinds = [type(part.layout) for part in self.parts] or [Lines]
        if kinds == [Lines]:
            return "line"
        return "pair" if Lines in kinds or Table in kinds else None
