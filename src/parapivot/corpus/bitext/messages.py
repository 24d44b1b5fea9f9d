"""What the readers of catalogues (PO, MO and XLIFF) give."""

from typing import NamedTuple


class Message(NamedTuple):
    source: str
    translation: str
    context: str = ""  # tells apart messages with the same source
    languages: tuple[str, str] = ("", "")  # of the two texts, where the format says so for each
    flaw: str = ""  # why it cannot be used, if so
