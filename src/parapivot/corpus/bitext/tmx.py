"""TMX 1.1 to 1.4, streamed through expat, which fetches nothing."""

import codecs
import html
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext
from parapivot.core.lines import MAX_LINE_CHARACTERS, open_bytes
from parapivot.corpus.bitext.languages import language_code
from parapivot.corpus.bitext.parts import NotABitext, OtherLanguages, Part, in_blocks
from parapivot.corpus.tokenise.rules import BOUNDARY

Unit = dict[str, str]  # the segment for each language tag, such as `en-us`

_PEEKED_UNITS = 5_000
_CHUNK_BYTES = 1 << 16
_NATIVE_CODE = {"bpt", "ept", "it", "ph", "ut"}  # these enclose the original document's markup, not text
_ENCODING_REMEDY = "If the file is not in the encoding that it declares, name the right one with --encoding."
_code = lru_cache(maxsize=1024)(language_code)


def parts(path: Path, entry: Bitext, language: str) -> list[Part]:
    target, wanted = _code(language), entry.pivot_language and _code(entry.pivot_language)
    found: set[str] = set()
    pivots: set[str] = set()
    for count, unit in enumerate(_units(path, entry.encoding), 1):
        codes = set(map(_code, unit))
        found |= codes
        if target in codes:
            pivots |= (codes & {wanted} if wanted else codes) - {target}
        # A pivot that was asked for may first appear far down.
        if count >= _PEEKED_UNITS and (pivots or not wanted):
            break
    if not found:
        raise NotABitext("has no TMX translation units.", "Export the memory as TMX.", path=path)
    if not pivots:
        raise OtherLanguages(path, found, language, entry.pivot_language)

    def part(pivot: str) -> Part:
        tags = _tag(language), _tag(entry.pivot_language or pivot)
        pairs = ((_segment(unit, tags[0]), _segment(unit, tags[1])) for unit in _units(path, entry.encoding))
        return Part((path,), pivot, lambda memory: in_blocks(memory.useful(pairs)), keeps_lines=False)

    return list(map(part, sorted(pivots)))


def _tag(language: str) -> str:
    return language.strip().lower().replace("_", "-")


def _segment(unit: Unit, tag: str) -> str:
    """The segment in exactly this variety, or else the first in its language."""
    return unit.get(tag) or next((text for other, text in unit.items() if _code(other) == _code(tag)), "")


def _units(path: Path, encoding: str | None) -> Iterator[Unit]:
    reader = _UnitReader(path)
    decoder = codecs.getincrementaldecoder(encoding)() if encoding else None
    with open_bytes(path) as stream:
        while True:
            chunk = stream.read(_CHUNK_BYTES)
            try:
                reader.parser.Parse(decoder.decode(chunk, not chunk) if decoder else chunk, not chunk)
            except expat.ExpatError as error:
                cause = f"is not well-formed XML ({expat.ErrorString(error.code)})."
                reader.refuse(cause, f"Repair it, or export it again. {_ENCODING_REMEDY}")
            except (ValueError, LookupError) as error:
                reader.refuse(f"cannot be decoded from here on ({error}).", "Name its encoding with --encoding.")
            yield from reader.take(len(chunk))
            if not chunk:
                return


class _UnitReader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._finished: list[Unit] = []
        self._unit: Unit = {}
        self._language = ""
        self._pieces: list[str] | None = None  # None outside a segment
        self._code_depth = 0
        self._bytes_since_segment = 0
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.SkippedEntityHandler = lambda name, _: self._text(html.unescape(f"&{name};"))
        self.parser.EntityDeclHandler = lambda name, *_: self.refuse(
            f"declares the XML entity `{name}`, which could expand without bound or read other files.",
            "Write out its text and remove the declaration.",
        )

    def refuse(self, cause: str, remedy: str) -> NoReturn:
        raise ParapivotError(cause, remedy, path=self._path, line=self.parser.CurrentLineNumber) from None

    def take(self, bytes_fed: int) -> list[Unit]:
        """The units that the last chunk finished."""
        self._bytes_since_segment += bytes_fed
        if self._bytes_since_segment > 4 * MAX_LINE_CHARACTERS:
            self.refuse(
                f"runs on for over {4 * MAX_LINE_CHARACTERS:,} bytes without finishing a segment.",
                "Put one sentence or paragraph in each <seg>.",
            )
        finished, self._finished = self._finished, []
        return finished

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if self._pieces is not None:
            self._text(f" {BOUNDARY} ")
            self._code_depth += name in _NATIVE_CODE
        elif name == "seg":
            self._pieces = []
        elif name == "tuv":
            self._language = _tag(attributes.get("xml:lang") or attributes.get("lang", ""))
            if not self._language:
                self.refuse("has a <tuv> without a language.", "Give it an `xml:lang` attribute.")

    def _end(self, name: str) -> None:
        if self._pieces is None:
            if name == "tu":
                self._finished.append(self._unit)
                self._unit = {}
        elif name == "seg":
            self._unit.setdefault(self._language, "".join(self._pieces))
            self._pieces, self._bytes_since_segment = None, 0
        else:
            self._text(f" {BOUNDARY} ")
            self._code_depth -= name in _NATIVE_CODE

    def _text(self, text: str) -> None:
        if self._pieces is not None and not self._code_depth:
            self._pieces.append(text)
