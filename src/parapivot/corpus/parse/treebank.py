"""Constituents from Penn Treebank trees, one a line.

Leaves are matched to our tokens by counting characters, so the parser may have tokenised in its own way.
A constituent whose edge falls inside one of our tokens is dropped.
"""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Ints, kernel, offsets_of, row_numbers
from parapivot.core.errors import ParapivotError
from parapivot.core.text import Text
from parapivot.corpus.parse.constituents import Constituents
from parapivot.corpus.tokenise.rules import split_chunk


def from_trees(trees: pa.Array, text: Text, path: Path, first_line: int) -> Constituents:
    """An empty line or tree means that the parser failed; that sentence gets no labels."""
    spaced = pc.replace_substring_regex(trees, r"\(\s*-NONE-\s[^()]*\)", "")  # traces have no words
    spaced = pc.replace_substring(pc.replace_substring_regex(spaced, r"\(\s*", " ("), ")", " ) ")
    symbols = Text.from_lists(pc.utf8_split_whitespace(spaced)).emptied(text.lengths == 0)
    names = symbols.vocabulary.to_pylist()
    steps = np.array([name.startswith("(") - (name == ")") for name in names], np.int64)[symbols.tokens]
    leaf_sizes = np.where(steps == 0, _sizes(names)[symbols.tokens], 0)
    depths, leaf_ends = offsets_of(steps), offsets_of(leaf_sizes)
    token_ends = offsets_of(_sizes(text.vocabulary.to_pylist())[text.tokens])

    def refuse(wrong: Bools, cause: str, remedy: str) -> None:
        if wrong.any():
            raise ParapivotError(cause, remedy, path=path, line=first_line + int(wrong.argmax()))

    lines = row_numbers(symbols.offsets)
    unbalanced = (depths[symbols.offsets[1:]] != 0) | (np.bincount(lines[depths[1:] < 0], minlength=len(text)) > 0)
    refuse(unbalanced, "the brackets do not match.", "Write each tree on one line.")
    tree_sizes = np.diff(leaf_ends[symbols.offsets])
    refuse(
        (tree_sizes > 0) & (tree_sizes != np.diff(token_ends[text.offsets])),
        "the tree's words are not those of the target sentence on this line.",
        "Give one tree for each sentence, in order, and an empty line where the parser failed.",
    )

    opens, closes = _match_brackets(steps)
    categories = [re.sub(r"(?<=\w)[-=]\w.*", "", name[1:]) for name in names]  # NP-SBJ-1 is NP
    shifts = (token_ends[text.offsets] - leaf_ends[symbols.offsets])[lines[opens]]
    first, last = leaf_ends[opens] + shifts, leaf_ends[closes] + shifts
    starts, ends = np.searchsorted(token_ends, first, "right") - 1, np.searchsorted(token_ends, last)
    ids = symbols.tokens[opens]
    named = np.array([category not in ("", "ROOT", "TOP", "S1") for category in categories], bool)[ids]
    kept = named & (first < last) & (token_ends[starts] == first) & (token_ends[ends] == last)
    return Constituents.lowest(starts[kept], ends[kept], ids[kept], pa.array(categories, pa.string()))


def _sizes(words: list[str]) -> Ints:
    return np.array([sum(map(len, split_chunk(word.replace("\\/", "/"), ""))) for word in words], np.int64)


@kernel
def _match_brackets(steps: Ints) -> tuple[Ints, Ints]:
    """The places of each pair of brackets, inner pairs first."""
    closes = np.flatnonzero(steps < 0)
    opens, stack = np.empty_like(closes), np.empty_like(closes)
    depth = closed = 0
    for place, step in enumerate(steps):
        if step > 0:
            stack[depth] = place
        elif step < 0:
            opens[closed] = stack[depth - 1]
            closed += 1
        depth += step
    return opens, closes
