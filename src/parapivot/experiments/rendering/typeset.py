"""A tidy table as Markdown and LaTeX. Whatever text it holds stays text."""

import re
from pathlib import Path

import pandas as pd

from parapivot.core.storage import atomic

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
}


def typeset(table: pd.DataFrame, caption: str, path: Path) -> None:
    """Write `path` with the endings .md and .tex."""
    cells = _cells(table)
    rows = [list(cells.columns), *cells.to_numpy().tolist()]
    numeric = [pd.api.types.is_numeric_dtype(table[name]) for name in cells.columns]
    markdown = [f"| {' | '.join(map(markdown_text, row))} |" for row in rows]
    markdown.insert(1, f"|{'|'.join('---:' if right else '---' for right in numeric)}|")
    latex = [" & ".join(map(latex_text, row)) + r" \\" for row in rows]
    documents = {
        ".md": [markdown_text(caption), "", *markdown],
        ".tex": [
            r"% Needs \usepackage{booktabs,longtable}.",
            rf"\begin{{longtable}}{{{''.join('r' if right else 'l' for right in numeric)}}}",
            rf"\caption{{{latex_text(caption)}}} \\",
            *(r"\toprule", latex[0], r"\midrule", r"\endhead", *latex[1:], r"\bottomrule", r"\end{longtable}"),
        ],
    }
    for ending, lines in documents.items():
        with atomic(path.with_suffix(ending)) as partial:
            partial.write_text("\n".join(lines) + "\n", encoding="utf-8")


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*<>|&$~]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])", r"\\\g<0>", text)


def latex_text(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in text)


def _cells(table: pd.DataFrame) -> pd.DataFrame:
    """An interval joins the value that stands before it."""
    cells = table.map(_cell)
    for place, name in enumerate(table.columns):
        if name == "low" or name.endswith("_low"):
            value, high = table.columns[place - 1], table.columns[place + 1]
            cells[value] += (" [" + cells[name] + ", " + cells[high] + "]").where(table[name].notna(), "")
            cells = cells.drop(columns=[name, high])
    return cells


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.3f}" if abs(value) >= 0.001 else f"{value:.2g}"
    return str(value)
