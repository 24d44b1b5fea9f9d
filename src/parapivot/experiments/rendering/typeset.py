"""Panels as Markdown, LaTeX and HTML. Whatever text they hold stays text."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from parapivot.core.errors import escape_controls
from parapivot.core.storage import atomic
from parapivot.experiments.rendering.panels import Panel

_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
}
_LATEX_NEEDS = r"% Needs \usepackage{booktabs,caption,graphicx}, and LuaLaTeX with a fitting font for other scripts."
_NO_WIDER_THAN_THE_TEXT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
_ROWS_A_PAGE = 40
_STYLE = """\
body { font: 15px/1.4 system-ui, sans-serif; margin: 1.5em; color: #111; background: #fff }
h1 { font-size: 1.3em } h2 { font-size: 1em; margin: 1.8em 0 .5em } p { max-width: 48em }
table { border-collapse: collapse; border-block: 2px solid; font-variant-numeric: tabular-nums }
th, td { padding: .2em .7em; text-align: left }
thead { border-bottom: 1px solid } th[colspan] { text-align: center }
th[colspan]:not(:empty) { background: linear-gradient(#111, #111) bottom / calc(100% - 1.4em) 1px no-repeat }
.number { text-align: right; white-space: nowrap } .break { border-top: 1px solid }
tbody tr:hover { background: #eef3f8 }"""


class Document(NamedTuple):
    label: str  # such as "Table 3"
    caption: str
    panels: list[Panel]


def typeset(document: Document, path: Path) -> None:
    """Write `path` with the endings .md, .tex and .html."""
    for ending, lines in (".md", markdown(document)), (".tex", _latex(document)), (".html", _html(document)):
        with atomic(path.with_suffix(ending)) as partial:
            partial.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="")


def _on_one_line(text: str) -> str:
    return escape_controls(" ".join(text.split()))


def markdown(document: Document) -> Iterator[str]:
    yield f"**{_markdown_text(document.label)}.** {_markdown_text(document.caption)}"
    for panel in document.panels:
        if panel.title:
            yield f"\n**{_markdown_text(panel.title)}**"
        yield "\n" + _markdown_row([": ".join(filter(None, heading)) for heading in panel.headings])
        yield f"|{'|'.join('---:' if right else '---' for right in panel.holds_numbers)}|"
        yield from map(_markdown_row, panel.rows)


def _markdown_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_markdown_text, cells))} |"


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*<>|&$~]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])", r"\\\g<0>", _on_one_line(text))


def _latex(document: Document) -> Iterator[str]:
    """LaTeX numbers the caption itself. Nothing floats, so that a page may end between any two panels."""
    yield _LATEX_NEEDS
    pieces = [(panel, start) for panel in document.panels for start in range(0, len(panel.rows), _ROWS_A_PAGE)]
    for number, (panel, start) in enumerate(pieces):
        yield r"\par\medskip\noindent\begin{minipage}{\linewidth}\centering\small"
        if number == 0:
            yield rf"\captionof{{table}}{{{_latex_text(document.caption)}}}"
        if panel.title:
            yield rf"\textit{{{_latex_text(panel.title)}}}\par\smallskip"
        yield _NO_WIDER_THAN_THE_TEXT
        yield from _tabular(panel, start)
        yield r"}\end{minipage}\par\medskip"


def _tabular(panel: Panel, start: int) -> Iterator[str]:
    holds_numbers = panel.holds_numbers
    yield rf"\begin{{tabular}}{{{''.join('r' if right else 'l' for right in holds_numbers)}}}"
    yield r"\toprule"
    if panel.spans:
        yield (
            " & ".join(rf"\multicolumn{{{width}}}{{c}}{{{_latex_text(text)}}}" for text, width in panel.spans) + r" \\"
        )
        before = 0
        for text, width in panel.spans:
            if text:
                yield rf"\cmidrule(lr){{{before + 1}-{before + width}}}"
            before += width
    yield " & ".join(_latex_text(name) for _, name in panel.headings) + r" \\"
    for number, row in enumerate(panel.rows[start : start + _ROWS_A_PAGE], start):
        if number == start or number in panel.breaks:
            yield r"\midrule"
        yield " & ".join(map(_latex_cell, row, holds_numbers)) + r" \\"
    yield r"\bottomrule"
    yield r"\end{tabular}%"


def _latex_cell(text: str, is_number: bool) -> str:
    return _latex_text(text).replace("-", "$-$") if is_number else _latex_text(text)


def _latex_text(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in _on_one_line(text))


def _html(document: Document) -> Iterator[str]:
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield f"<title>{_html_text(document.label)}</title>\n<style>\n{_STYLE}\n</style>"
    yield f"<h1>{_html_text(document.label)}</h1>\n<p>{_html_text(document.caption)}</p>"
    for panel in document.panels:
        holds_numbers = panel.holds_numbers
        if panel.title:
            yield f"<h2>{_html_text(panel.title)}</h2>"
        yield "<table>\n<thead>"
        if spans := [f'<th colspan="{width}">{_html_text(text)}</th>' for text, width in panel.spans]:
            yield f"<tr>{''.join(spans)}</tr>"
        yield f"<tr>{_html_cells('th', [name for _, name in panel.headings], holds_numbers)}</tr>\n</thead>\n<tbody>"
        for number, row in enumerate(panel.rows):
            opening = '<tr class="break">' if number in panel.breaks else "<tr>"
            yield f"{opening}{_html_cells('td', row, holds_numbers)}</tr>"
        yield "</tbody>\n</table>"
    yield "</html>"


def _html_cells(tag: str, cells: Sequence[str], holds_numbers: Sequence[bool]) -> str:
    openings = (f'<{tag} class="number">' if is_number else f"<{tag}>" for is_number in holds_numbers)
    return "".join(f"{opening}{_html_text(cell)}</{tag}>" for opening, cell in zip(openings, cells, strict=True))


def _html_text(text: str) -> str:
    return escape(_on_one_line(text), quote=False)
