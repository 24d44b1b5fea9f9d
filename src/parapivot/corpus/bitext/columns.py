"""Which columns of a table hold the target and the pivot, from its header, its codes or its words."""

from pathlib import Path
from typing import NamedTuple

import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.language_labels import language_code
from parapivot.corpus.bitext.code_columns import holds_codes, holds_pairs
from parapivot.corpus.bitext.file_names import languages_in_name
from parapivot.corpus.bitext.headers import Rows, folded, header_languages, is_source
from parapivot.corpus.bitext.languages import evident_language
from parapivot.corpus.bitext.layouts import Columns
from parapivot.corpus.bitext.request import Ambiguous, NotABitext, OtherLanguages, Request
from parapivot.language.facts import function_words

_LETTER = regex.compile(r"\p{L}")
_NOT_TEXT = regex.compile(r"CC[- ]?(?:BY|0)|https?://\S++$|(?=\S++$).*?[\d_]")  # attribution, address, identifier
_TELLING_CHARACTERS = 1_000  # of a cell
#: Codes of languages that also head columns of row numbers, categories or times.
_ABBREVIATIONS = {"id", "no", "nr", "ind", "cat", "min", "os", "st", "to", "ts"}
_COLUMNS_REMEDY = "Name them with --columns TARGET,PIVOT, by header name or by number from 1."


class Head(NamedTuple):
    """The first rows of a table."""

    path: Path
    header: list[str]
    rows: Rows
    cells: list[list[str]]  # for each column, those that are filled

    @classmethod
    def of(cls, path: Path, header: list[str], rows: Rows) -> "Head":
        cells: list[list[str]] = [[] for _ in range(max(map(len, [header, *rows])))]
        for row in rows:
            for column, cell in enumerate(row):
                if cell.strip():
                    cells[column].append(cell.strip()[:_TELLING_CHARACTERS])
        return cls(path, header, rows, cells)

    def heading(self, column: int) -> str:
        return self.header[column].strip() if column < len(self.header) else ""

    def name(self, column: int) -> str:
        return f"column {column + 1} ({self.heading(column)[:40]})" if self.heading(column) else f"column {column + 1}"

    def code_columns(self) -> list[int]:
        """Without two other columns of text, they must repeat: short words such as `it` and `no` are codes too."""
        codes = [column for column, cells in enumerate(self.cells) if holds_codes(cells[:50])]
        if codes and len(self.text_columns(codes)) < 2:
            return [column for column in codes if len(set(self.cells[column])) < len(self.cells[column])]
        return codes

    def text_columns(self, codes: list[int]) -> list[int]:
        fewest = max(map(len, self.cells), default=0) / 4  # a stray tab does not make a column
        return [
            at for at, cells in enumerate(self.cells) if len(cells) > fewest and at not in codes and _is_text(cells)
        ]


class Choice(NamedTuple):
    columns: Columns
    pivot: str  # its language; empty if nothing tells, or each row does


def find_columns(head: Head, request: Request) -> list[Choice]:
    """One choice for each pivot column of the table."""
    declared = {
        column: tag
        for column, tag in header_languages(head.header, request).items()
        if not _is_bookkeeping(head.cells[column], head.heading(column))
    }
    if len(set(map(language_code, declared.values()))) > 1 and not request.columns:
        return _declared_columns(head, declared, request)
    codes = [] if len(declared) > 1 else head.code_columns()
    texts = _named_columns(head, request.columns) if request.columns else _likely_texts(head, codes)
    if routed := _routed_columns(head, texts, codes, request):
        return [Choice(routed, "")]
    target, pivot = texts if request.columns else _evident_columns(head, texts, declared, request)
    if len(codes) == 1 and _describes(head, codes[0], pivot, request):
        return [Choice(Columns(target=target, pivot=pivot, codes=(None, codes[0])), "")]

    named = languages_in_name(head.path)
    others = [tag for tag in named if not request.is_target(tag)]
    in_name = others[0] if len(named) == 2 and len(others) == 1 else None
    if in_name and not request.columns and not request.is_pivot(in_name):
        raise OtherLanguages(head.path, named, request)
    found = request.pivot_language or declared.get(pivot) or in_name or evident_language(head.cells[pivot])
    return [Choice(Columns(target=target, pivot=pivot), found or "")]


def _is_bookkeeping(cells: list[str], heading: str) -> bool:
    if folded(heading).rstrip(".") in _ABBREVIATIONS:
        return not cells or not _is_text(cells) or 4 * len(set(cells)) < len(cells)
    return bool(cells) and ("".join(cells).isdecimal() or (len(set(cells)) == 1 and holds_codes(cells[:50])))


def _is_text(cells: list[str]) -> bool:
    is_label = len(cells) > 3 and len(set(cells)) == 1 and " " not in cells[0]
    worded = sum(bool(_LETTER.search(cell)) and not _NOT_TEXT.match(cell) for cell in cells)
    return 2 * worded > len(cells) and not is_label


def _named_columns(head: Head, names: tuple[str, str]) -> list[int]:
    columns = [_column_index(head, name) for name in names]
    if columns[0] == columns[1]:
        raise ParapivotError("--columns names the same column twice.", _COLUMNS_REMEDY, path=head.path)
    return columns


def _column_index(head: Head, name: str) -> int:
    if name.strip().isdecimal() and len(name) < 10 and 1 <= int(name) <= len(head.cells):
        return int(name) - 1
    matches = [column for column, cell in enumerate(head.header) if folded(cell) == folded(name)]
    if len(matches) != 1:
        has = ", ".join(head.header) if head.header else f"numbered 1 to {len(head.cells)}"
        problem = "several columns" if matches else "no column"
        raise NotABitext(f"has {problem} `{name}`; its columns are {has}.", _COLUMNS_REMEDY, path=head.path)
    return matches[0]


def _declared_columns(head: Head, declared: dict[int, str], request: Request) -> list[Choice]:
    targets = [column for column, tag in declared.items() if request.is_target(tag)]
    pivot_tags = request.pivots_among(declared.values())
    pivots = {column: tag for column, tag in declared.items() if tag in pivot_tags}
    if not targets or not pivots:
        raise OtherLanguages(head.path, declared.values(), request)
    if len(targets) > 1:
        targets = [column for column in targets if declared[column] == request.tag(request.language)]
    if len(targets) != 1 or len(set(pivots.values())) < len(pivots):
        raise ParapivotError("has several columns in the same language.", _COLUMNS_REMEDY, path=head.path)
    filled = {column: tag for column, tag in pivots.items() if head.cells[column]}
    return [Choice(Columns(target=targets[0], pivot=column), tag) for column, tag in (filled or pivots).items()]


def _likely_texts(head: Head, codes: list[int]) -> list[int]:
    """The columns of text; just the source and its translation, in that order, if the header names them."""
    texts = head.text_columns(codes)
    if len(texts) < 2:
        raise NotABitext("does not seem to have two columns of text.", _COLUMNS_REMEDY, path=head.path)
    return _source_and_translation(head, texts) or texts


def _source_and_translation(head: Head, columns: list[int]) -> list[int]:
    sides = [[column for column in columns if is_source(head.heading(column)) is side] for side in (True, False)]
    return sides[0] + sides[1] if len(sides[0]) == len(sides[1]) == 1 else []


def _routed_columns(head: Head, texts: list[int], codes: list[int], request: Request) -> Columns | None:
    """Two columns of text whose languages each row names."""
    pairs = [column for column in codes if holds_pairs(head.cells[column])]
    codes = _source_and_translation(head, codes) or codes
    if len(codes) != 2 and len(pairs) == 1:
        codes = pairs * 2
    if len(texts) > 2 and len(codes) == 2 and {column + 1 for column in codes} <= set(texts):
        texts = [column + 1 for column in codes]
    if len(texts) != 2 or len(codes) != 2:
        return None
    if request.columns and not any(request.is_target(cell) for column in codes for cell in head.cells[column]):
        return None
    first, second = _source_and_translation(head, texts) or sorted(texts)
    return Columns(target=first, pivot=second, codes=(codes[0], codes[1]))


def _describes(head: Head, codes: int, pivot: int, request: Request) -> bool:
    """Whether a lone column of codes gives the pivot's language, and not, say, the speaker's."""
    if any(map(request.is_target, head.cells[codes])) or not all(map(request.tag, head.cells[codes])):
        return False
    evident = evident_language(head.cells[pivot])
    rows = [row for row in head.rows if len(row) > max(codes, pivot) and language_code(row[codes]) != evident]
    return not evident or evident_language(row[pivot] for row in rows) != evident


def _evident_columns(head: Head, texts: list[int], declared: dict[int, str], request: Request) -> tuple[int, int]:
    """The target and the pivot among the columns of text, where their words or the file's name tell."""
    language, wanted = language_code(request.language), request.pivot_language and language_code(request.pivot_language)
    named = list(map(language_code, languages_in_name(head.path)))
    found = {at: language_code(declared[at]) if at in declared else evident_language(head.cells[at]) for at in texts}
    if len(found) == 2:
        if len(named) == 2 and not any(found.values()):
            found = dict(zip(found, named, strict=True))
        if None not in found.values() and language not in found.values() and function_words(language):
            raise OtherLanguages(head.path, filter(None, found.values()), request)
    targets = [column for column, code in found.items() if code == language]
    if not targets and len(found) == 2:
        # Knowing the pivot settles it too. English, at least, is not mistaken for a language without a list.
        pivot_codes = {wanted, *named, None if function_words(language) else "en"} - {None}
        targets = [column for column, code in found.items() if code not in pivot_codes]
    pivots = [column for column in found if column not in targets]
    if len(pivots) > 1:
        pivots = [column for column in pivots if found[column] and wanted in (None, found[column])]
    if len(targets) != 1 or len(pivots) != 1:
        examples = ", ".join(f"{column + 1} ({head.cells[column][0][:30]!r})" for column in texts[:10])
        cause = f"it is ambiguous which of columns {examples} is the target ({language}) and which the pivot."
        raise Ambiguous(cause, _COLUMNS_REMEDY, path=head.path)
    return targets[0], pivots[0]
