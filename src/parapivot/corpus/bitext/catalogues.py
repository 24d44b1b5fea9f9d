"""Gettext catalogues, PO and MO: English messages with their translations."""

import codecs
import struct
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polib
import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext
from parapivot.core.lines import open_bytes, read_lines
from parapivot.corpus.bitext.languages import language_code, named_language, side_of
from parapivot.corpus.bitext.memory import Memory
from parapivot.corpus.bitext.parts import Block, OtherLanguages, Pair, Part, head_bytes, in_blocks, plain_name

MO_BYTE_ORDERS = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}

Message = tuple[list[str], list[str]]  # English, then translated; each the singular and any plural forms

_CREDITS = {"translator-credits", "translator_credits", "Your names", "Your emails"}
_LANGUAGE = regex.compile(rb'(?:^|"|\\n)Language: *([A-Za-z][-\w@]*)', regex.MULTILINE)
_CHARSET = regex.compile(rb"Content-Type:[^\n]*?charset=(?!CHARSET)([-\w]+)")


def parts(path: Path, entry: Bitext, language: str) -> list[Part]:
    head = head_bytes(path)
    is_compiled = head[:4] in MO_BYTE_ORDERS or plain_name(path).suffix.lower() in {".mo", ".gmo"}
    header = _mo_header(path) if is_compiled else head
    target, wanted = language_code(language), entry.pivot_language and language_code(entry.pivot_language)
    # A catalogue that does not say is taken to be in the language that the user asked for.
    translated = _catalogue_language(path, header) or (wanted if target == "en" else target)
    pivot = translated if target == "en" else "en"
    if translated == "en" or target not in ("en", translated) or (wanted and wanted != pivot):
        raise OtherLanguages(path, {"en", translated or "en"}, language, entry.pivot_language)

    def read(memory: Memory) -> Iterator[Block]:
        encoding = entry.encoding or _declared_encoding(path, header)
        messages = _mo_messages(path, encoding) if is_compiled else _po_messages(path, encoding, memory.dropped)
        pairs = _pairs(messages, memory.dropped)
        return in_blocks(memory.useful(pairs if target == "en" else (pair[::-1] for pair in pairs)))

    return [Part((path,), pivot, read, keeps_lines=False)]


def _catalogue_language(path: Path, header: bytes) -> str | None:
    folder = path.absolute().parent
    # The folder goes first, since gettext itself trusts it and headers get copied between languages.
    if folder.name == "LC_MESSAGES" and regex.match(r"[a-z]{2,3}(?![a-z])", folder.parent.name):
        return language_code(folder.parent.name)
    if declared := _LANGUAGE.search(header):
        return language_code(declared[1].decode())
    return side_of(plain_name(path).with_suffix(".txt"))[1] or named_language(folder.name)


def _declared_encoding(path: Path, header: bytes) -> str:
    name = declared[1].decode() if (declared := _CHARSET.search(header)) else "utf-8"
    try:
        codecs.lookup(name)
    except LookupError:
        cause = f"declares the unknown character set `{name}`."
        raise ParapivotError(cause, "Name its encoding with --encoding.", path=path) from None
    return name


def _pairs(messages: Iterator[Message], dropped: Counter[str]) -> Iterator[Pair]:
    for english, translated in messages:
        if english[0] in _CREDITS:
            dropped["translator credits"] += 1
        elif english[0]:
            yield from zip(english, translated, strict=False)  # languages have one to six forms


def _po_messages(path: Path, encoding: str, dropped: Counter[str]) -> Iterator[Message]:
    # polib would also end a line at U+2028, a form feed or a stray carriage return.
    text = "".join(" ".join(line.splitlines()) + "\n" for line in read_lines(path, encoding))
    try:
        catalogue = polib.pofile(text, encoding="utf-8")
    except (OSError, ValueError, IndexError) as error:
        line = regex.search(r"\(line (\d+)\)", str(error))
        raise ParapivotError(
            "is not valid in a PO file.",
            "Repair it; `msgfmt --check` says what is wrong.",
            path=path,
            line=int(line[1]) if line else None,
        ) from error
    for message in catalogue:
        if message.obsolete or message.fuzzy:
            dropped["obsolete" if message.obsolete else "fuzzy"] += 1
        elif message.msgid_plural:
            forms = [text for _, text in sorted(message.msgstr_plural.items())]
            yield [message.msgid, message.msgid_plural], forms
        else:
            yield [message.msgid], [message.msgstr]


def _mo_strings(path: Path) -> Iterator[tuple[bytes, bytes]]:
    """Each message with its translation, header first. Unlike polib, this notices a file cut short."""
    with open_bytes(path) as stream:
        data = stream.read()

    def string(table: int, index: int) -> bytes:
        length, start = struct.unpack_from(f"{order}2I", data, table + 8 * index)
        return struct.unpack_from(f"{length}s", data, start)[0]

    try:
        order = MO_BYTE_ORDERS[data[:4]]
        count, messages, translations = struct.unpack_from(f"{order}3I", data, 8)
        for index in range(count):
            yield string(messages, index), string(translations, index)
    except (KeyError, struct.error) as error:
        raise ParapivotError(
            "is not a gettext MO file, or is cut short.", "Copy or compile it again.", path=path
        ) from error


def _mo_header(path: Path) -> bytes:
    message, translation = next(_mo_strings(path), (b"", b""))
    return b"" if message else translation


def _mo_messages(path: Path, encoding: str) -> Iterator[Message]:
    for number, (message, translation) in enumerate(_mo_strings(path)):
        if not message:
            continue
        try:
            english, translated = message.decode(encoding), translation.decode(encoding)
        except UnicodeError as error:
            cause = f"message {number} is not {encoding} text."
            raise ParapivotError(cause, "Name its encoding with --encoding.", path=path) from error
        yield english.rpartition("\x04")[2].split("\0"), translated.split("\0")  # \x04 ends the context
