"""Finding the bitexts among files and folders, and the format of each."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext
from parapivot.corpus.bitext import aligned, catalogues, tables, tmx
from parapivot.corpus.bitext.languages import side_of
from parapivot.corpus.bitext.parts import NotABitext, OtherLanguages, Part, head_bytes, plain_name

Reader = Callable[[Path, Bitext, str], list[Part]]

_READERS: dict[str, Reader] = (
    dict.fromkeys([".po", ".mo", ".gmo"], catalogues.parts)
    | dict.fromkeys([".tsv", ".csv", ".tab"], tables.parts)
    | {".tmx": tmx.parts}
)
_PAPERWORK = regex.compile(r"(?i)(?:readme|licen[cs]e|copying|changelog|citation)(?:\.|$)")
_FORMATS = "A bitext is TMX, PO, MO, TSV, CSV, ` ||| ` lines, or two files such as corpus.en and corpus.fr."


def find_parts(entry: Bitext, language: str) -> list[Part]:
    """What the entry's files and folders hold in the languages asked for. Never empty."""
    named = {Path(name) for name in entry.files}
    parts: list[Part] = []
    mismatch: ParapivotError | None = None
    for path, find in _candidates(entry, named):
        try:
            parts += find(entry, language)
        except OtherLanguages as error:
            mismatch = mismatch if isinstance(mismatch, OtherLanguages) else error
        except NotABitext as error:
            if path in named:
                raise
            mismatch = mismatch or error
    if not parts:
        raise mismatch or ParapivotError("holds no bitext.", _FORMATS, path=entry.files[0])
    return parts


def _candidates(entry: Bitext, named: set[Path]) -> Iterator[tuple[Path, Callable[[Bitext, str], list[Part]]]]:
    paths = list(dict.fromkeys(path for name in entry.files for path in _files(Path(name))))
    sides: dict[Path, list[tuple[Path, str]]] = defaultdict(list)
    for path in paths:
        stem, code = side_of(path)
        if code and not _has_columns(path):
            sides[stem].append((path, code))
    for path in paths:
        siblings = sides[side_of(path)[0]]
        if len({code for _, code in siblings}) > 1 and path in dict(siblings):
            if path == siblings[0][0]:
                yield path, partial(aligned.parts, siblings)
        elif reader := _READERS.get(plain_name(path).suffix.lower()):
            yield path, partial(reader, path)
        elif path in named:
            yield path, partial(_reader_by_content(path), path)
        elif _has_columns(path):
            yield path, partial(tables.parts, path)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = {
        file
        for file in path.rglob("*")
        if file.is_file()
        and not _PAPERWORK.match(file.name)
        and not any(name.startswith((".", "__MACOSX", "~$")) for name in file.relative_to(path).parts)
    }
    # An archive that was unpacked beside itself would count twice.
    return sorted(file for file in found if plain_name(file) == file or plain_name(file) not in found)


def _has_columns(path: Path) -> bool:
    """Whether a file whose name does not say so looks like a table of pairs."""
    lines = [line for line in head_bytes(path).split(b"\n") if line.strip()]
    is_txt = plain_name(path).suffix.lower() == ".txt"
    # A phrase table has more bars, and OPUS's .ids files have tabs.
    divided = sum(1 <= line.count(b" |||") <= 2 or (is_txt and b"\t" in line) for line in lines)
    return 2 * divided > len(lines)


def _reader_by_content(path: Path) -> Reader:
    head = head_bytes(path)
    if head[:4] in catalogues.MO_BYTE_ORDERS or regex.search(rb'(?m)^msgid "', head):
        return catalogues.parts
    if regex.search(rb"<\?xml\s|<tmx[\s>]", head[:500].replace(b"\0", b"")):
        return tmx.parts
    if head.startswith(b"PK\x03\x04"):
        raise NotABitext("is a zip archive or a spreadsheet.", "Unpack it, or save it as CSV.", path=path)
    return tables.parts
