"""Which columns of a table hold the target and the pivot, from its header or its words."""

from pathlib import Path
from typing import NamedTuple

import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext
from parapivot.core.stop_words import stop_words
from parapivot.corpus.bitext.languages import evident_language, language_code, languages_in_name, named_language
from parapivot.corpus.bitext.parts import NotABitext, OtherLanguages
from parapivot.corpus.tokenise.rules import respell

Rows = list[list[str]]

_TITLE_ROWS = 10
_SIDE_HEADING = r"source|src|target|tgt|trg|pivot|original|translation|text|sentence|segment|msgid|msgstr"
_HEADING = regex.compile(rf"(?:(?:{_SIDE_HEADING}|id|key|context|comments?|notes?|score)[\W_\d]*)+")
_NOT_THE_LANGUAGE = regex.compile(rf"(?<!\p{{L}})(?:{_SIDE_HEADING})(?!\p{{L}})")
_LETTER = regex.compile(r"\p{L}")
_NOT_TEXT = regex.compile(r"CC[- ]?(?:BY|0)|https?://\S+$|\S*[\d_]\S*$")  # attribution, address, identifier
_COLUMNS_REMEDY = "Name them with --columns TARGET,PIVOT, by header name or by number from 1."


class Columns(NamedTuple):
    target: int
    pivot: int
    pivot_language: str | None


def _folded(cell: str) -> str:
    return " ".join(respell(cell).casefold().split())


def _heading_language(cell: str) -> str | None:
    """`en` for `EN-us`, `English (US)`, `text_en` or `Source (en)`."""
    label = _NOT_THE_LANGUAGE.sub("", _folded(cell)).strip(" _-.:()[]")
    return named_language(label.partition("(")[0])


def _header_languages(header: list[str]) -> dict[int, str]:
    languages = {column: code for column, cell in enumerate(header) if (code := _heading_language(cell))}
    # `id` and `no` number the rows more often than they mean Indonesian and Norwegian.
    certain = {
        column: code
        for column, code in languages.items()
        if not regex.search(r"(?<!\p{L})(?:id|no)\W*$", _folded(header[column]))
    }
    return languages if len(certain) == 1 and len(list(filter(None, header))) == 2 else certain


def find_header(rows: Rows, entry: Bitext) -> int | None:
    """The index of the header among the first rows; titles and notes may stand above it."""
    names = {_folded(name) for name in entry.columns or () if not name.strip().isdecimal()}
    top = [[_folded(cell) for cell in row] for row in rows[:_TITLE_ROWS]]
    for index, row in enumerate(top):
        if (names and names <= set(row)) or len(set(_header_languages(row).values())) > 1:
            return index
    for index, row in enumerate(top):
        if len(cells := set(row) - {""}) > 1:
            headings = sum(bool(_HEADING.fullmatch(cell) or _heading_language(cell)) for cell in cells)
            return index if headings > 1 else None
    return None


def find_columns(path: Path, header: list[str], rows: Rows, entry: Bitext, language: str) -> list[Columns]:
    """One choice for each pivot language of the table."""
    width = max(map(len, [header, *rows]))
    cells = [[row[at].strip() for row in rows if at < len(row) and row[at].strip()] for at in range(width)]
    numeric = {column for column in range(width) if cells[column] and "".join(cells[column]).isdecimal()}
    declared = {column: code for column, code in _header_languages(header).items() if column not in numeric}
    code, wanted = language_code(language), entry.pivot_language and language_code(entry.pivot_language)
    named = languages_in_name(path)

    if entry.columns:
        target, pivot = (_column_index(path, name, header, width) for name in entry.columns)
        if target == pivot:
            raise ParapivotError("--columns names the same column twice.", _COLUMNS_REMEDY, path=path)
    elif len(set(declared.values())) > 1:
        return _declared_columns(path, declared, language, entry.pivot_language)
    else:
        fewest = max(map(len, cells), default=0) / 4  # a stray tab does not make a column
        texts = {at: cells[at] for at in range(width) if len(cells[at]) > fewest and _is_text(cells[at])}
        target, pivot = _evident_columns(path, texts, declared, code, wanted)
        if wanted and len(named) == 2 and code in named and wanted not in named:
            raise OtherLanguages(path, named, language, wanted)
    others = [other for other in named if other != code]
    known = declared.get(pivot) or evident_language(cells[pivot])
    return [Columns(target, pivot, wanted or (others[0] if len(named) == 2 and code in named else known))]


def _column_index(path: Path, name: str, header: list[str], width: int) -> int:
    if name.strip().isdecimal() and 1 <= int(name) <= width:
        return int(name) - 1
    matches = [column for column, cell in enumerate(header) if _folded(cell) == _folded(name)]
    if len(matches) != 1:
        has = ", ".join(header) if header else f"numbered 1 to {width}"
        problem = "several columns" if matches else "no column"
        raise ParapivotError(f"has {problem} `{name}`; its columns are {has}.", _COLUMNS_REMEDY, path=path)
    return matches[0]


def _declared_columns(path: Path, declared: dict[int, str], language: str, wanted: str | None) -> list[Columns]:
    targets = [column for column, code in declared.items() if code == language_code(language)]
    pivots = {
        column: code
        for column, code in declared.items()
        if column not in targets and (not wanted or code == language_code(wanted))
    }
    if not targets or not pivots:
        raise OtherLanguages(path, declared.values(), language, wanted)
    if len(targets) > 1 or len(set(pivots.values())) < len(pivots):
        raise ParapivotError("has several columns in the same language.", _COLUMNS_REMEDY, path=path)
    return [Columns(targets[0], column, code) for column, code in pivots.items()]


def _is_text(cells: list[str]) -> bool:
    is_label = len(cells) > 3 and len(set(cells)) == 1 and " " not in cells[0]
    worded = sum(bool(_LETTER.search(cell)) and not _NOT_TEXT.match(cell) for cell in cells)
    return 2 * worded > len(cells) and not is_label


def _evident_columns(
    path: Path, texts: dict[int, list[str]], declared: dict[int, str], language: str, wanted: str | None
) -> tuple[int, int]:
    """The target and the pivot among the columns of text, where their words or the file's name tell."""
    if len(texts) < 2:
        raise NotABitext("does not seem to have two columns of text.", _COLUMNS_REMEDY, path=path)
    found = {column: declared.get(column) or evident_language(cells) for column, cells in texts.items()}
    if len(found) == 2:
        named = languages_in_name(path)
        if len(named) == 2 and not any(found.values()):
            found = dict(zip(found, named, strict=True))
        if None not in found.values() and language not in found.values() and stop_words(language):
            raise OtherLanguages(path, filter(None, found.values()), language, wanted)
    targets = [column for column, code in found.items() if code == language]
    if not targets and len(found) == 2:
        # Knowing the pivot settles it too. English, at least, is not mistaken for a language without a list.
        pivot_codes = {wanted, *languages_in_name(path), None if stop_words(language) else "en"} - {None}
        targets = [column for column, code in found.items() if code not in pivot_codes]
    pivots = [column for column in found if column not in targets]
    if len(pivots) > 1:
        pivots = [column for column in pivots if found[column] and wanted in (None, found[column])]
    if len(targets) != 1 or len(pivots) != 1:
        examples = ", ".join(f"{column + 1} (`{cells[0][:30]}`)" for column, cells in texts.items())
        raise ParapivotError(
            f"it is ambiguous which of columns {examples} is the target ({language}) and which the pivot.",
            _COLUMNS_REMEDY,
            path=path,
        )
    return targets[0], pivots[0]
