"""Reading word vectors from word2vec files, text or binary, and from GloVe files."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import TextIOWrapper
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import multimode
from typing import BinaryIO

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.core.errors import ParapivotError
from parapivot.core.lines import open_bytes
from parapivot.monolingual.vectors.space import WordVectors

_HEADER = re.compile(r"\s*([0-9]+)\s+([1-9][0-9]{0,5})\s*")  # word2vec's: how many words, and how many dimensions
_NUMBER = re.compile(r"[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|inf|nan)", re.IGNORECASE)
_FORMATS = "Give word2vec or GloVe text in UTF-8, or a binary word2vec file whose name has .bin in it."
#: Without a header, this many lines vote on the number of dimensions.
_VOTING_LINES = 100


def import_vectors(file: Path, out: Path) -> None:
    """Keys that hold spaces are passed over, since a phrase gets the mean of its words' vectors."""
    words, values = [], bytearray()
    read = _binary_vectors if ".bin" in file.suffixes else _text_vectors
    with open_bytes(file) as stream:
        for key, vector in read(stream, file):
            if not np.isfinite(vector).all():
                raise _refusal(file, f"that of {key!r} has a value that is not finite", "Remove it, or train again.")
            if " " not in key:
                words.append(key)
                values += vector.data
    if not words:
        raise _refusal(file, "there is none for a single word")
    WordVectors.save(out, words, np.frombuffer(values, np.float32).reshape(len(words), -1))


def _binary_vectors(stream: BinaryIO, path: Path) -> Iterator[tuple[str, Floats]]:
    header = _HEADER.fullmatch(stream.readline(100).decode("latin-1"))
    if not header:
        raise _refusal(path, "its first line should count the words and the dimensions")
    count, size = int(header[1]), 4 * int(header[2])
    for done in range(count):
        key = bytearray()
        while (byte := stream.read(1)) not in (b" ", b""):
            key += byte
        values = stream.read(size)
        if len(values) < size:
            raise _cut_short(path, done, count)
        if done == 0 and re.fullmatch(rb"[-+.e0-9]+ [-+.e0-9 ]+", values[:12]):
            raise _refusal(path, "it is text, but its name says binary", "Take .bin out of its name.")
        # word2vec cuts long words short, even in the middle of a letter.
        yield key.lstrip(b"\n").decode(errors="replace"), np.frombuffer(values, "<f4")


def _text_vectors(stream: BinaryIO, path: Path) -> Iterator[tuple[str, Floats]]:
    lines = _fields(stream, path)
    first_lines = list(islice(lines, _VOTING_LINES))
    if not first_lines:
        raise _refusal(path, "it is empty")
    if header := _HEADER.fullmatch(" ".join(first_lines[0][1])):
        count, dimensions, done = int(header[1]), int(header[2]), 0
        for number, fields in chain(first_lines[1:], lines):
            if done == count:
                cause = f"has more than the {count:,} vectors that its first line promises."
                raise ParapivotError(cause, "Correct that line, or remove it.", path=path, line=number)
            yield _parse(fields, dimensions, path, number)
            done += 1
        if done < count:
            raise _cut_short(path, done, count)
    else:
        dimensions = min(multimode(_final_numbers(fields) for _, fields in first_lines))
        if not dimensions:
            raise _refusal(path, "its lines do not end in numbers")
        for number, fields in chain(first_lines, lines):
            yield _parse(fields, dimensions, path, number)


def _fields(stream: BinaryIO, path: Path) -> Iterator[tuple[int, list[str]]]:
    """The lines that are not blank, numbered. Only spaces and tabs split them: other white space occurs in keys."""
    try:
        for number, line in enumerate(TextIOWrapper(stream, "utf-8-sig"), 1):
            if not line.isspace():
                yield number, list(filter(None, line.rstrip().replace("\t", " ").split(" ")))
    except UnicodeDecodeError as error:
        raise _refusal(path, "it is not UTF-8 text") from error


def _final_numbers(fields: list[str]) -> int:
    """How many numbers end a line. Its first field belongs to the key, even if it is one."""
    return len(list(takewhile(_NUMBER.fullmatch, reversed(fields[1:]))))


def _parse(fields: list[str], dimensions: int, path: Path, line: int) -> tuple[str, Floats]:
    key, values = fields[:-dimensions], fields[-dimensions:]
    if len(key) > 1 and "." in key[-1] and _NUMBER.fullmatch(key[-1]):
        raise ParapivotError(
            f"has more than {dimensions} numbers, or a key that ends in the number {key[-1]}.",
            "Give every vector the same length, and join the words of such a key with _.",
            path=path,
            line=line,
        )
    if key:
        with suppress(ValueError):
            return " ".join(key), np.array(values, np.float32)
    raise ParapivotError(
        f"should hold a word and {dimensions} numbers, but ends in {_final_numbers(fields)}.",
        "Mend the line, or remove it.",
        path=path,
        line=line,
    )


def _cut_short(path: Path, found: int, promised: int) -> ParapivotError:
    return ParapivotError(
        f"ends after {found:,} vectors, but its first line promises {promised:,}.",
        "Copy or download it again, or correct that line.",
        path=path,
    )


def _refusal(path: Path, cause: str, remedy: str = _FORMATS) -> ParapivotError:
    return ParapivotError(f"does not hold word vectors ({cause}).", remedy, path=path)
