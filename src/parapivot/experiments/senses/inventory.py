"""The inventory's two tables: from the labelled senses, and from WordNet and Wiktionary."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import regex

from parapivot.corpus.tokenise.rules import normalise
from parapivot.experiments.statistics.results import read_table
from parapivot.language.inventory import EXPRESSIONS_FILE, SENSES_FILE
from parapivot.profile.storage import write_table
from parapivot.profile.words import EDGE, UNKNOWN, Words
from parapivot.substitute.suitability import Suitability

_EXPRESSION = regex.compile(r"[a-z]+(?:[ -]'?[a-z]+){1,7}")
_PLACEHOLDER = regex.compile(r"\b(?:one's|someone's|oneself)\b")  # which no sentence can take as it is


def write_senses(labels: Path, suitability: Suitability, out: Path) -> None:
    """Only a lemma with several senses has examples and cues."""
    rows = read_table(labels).fillna("")
    close, loose = (rows[name].map(_normalised) for name in ("close", "loose"))
    examples = [[regex.split(r"[][]", each) for each in cell.split("|") if each] for cell in rows["examples"]]
    around = rows["cues"] + " " + rows["examples"].str.replace(r"\[.*?\]|\|", " ", regex=True) + " " + rows["gloss"]
    columns = {
        "lemma": rows["lemma"].map(_spelled),
        "part": rows["part"],
        "share": rows["share"] / rows.groupby("lemma")["share"].transform("sum"),
        "gloss": rows["gloss"],
        "substitutes": close + loose,
        "close": close.map(len),
        "forms": [sorted({_spelled(form) for _, form, _ in own}) for own in examples],
        "cues": [_content_words(text, suitability.words) for text in around.where(rows["cues"] != "", "")],
        "neighbours": _neighbours(examples, suitability),
    }
    senses = pd.DataFrame(columns).sort_values("lemma", kind="stable").round({"share": 2})
    write_table(out / SENSES_FILE, pa.Table.from_pandas(senses, preserve_index=False), smallest=True)


def write_expressions(headwords: Iterable[str], labels: Path, out: Path) -> None:
    """A dictionary's expression is fixed, unless it is a name or is labelled as free. The commoner ones have labels."""
    rated = read_table(labels)
    is_fixed = dict.fromkeys((_spelled(each) for each in headwords if " " in each and each.islower()), True)
    is_fixed |= dict(zip(map(_spelled, rated["expression"]), rated["fixed"], strict=True))
    lemmas = sorted(lemma for lemma, own in is_fixed.items() if own and _EXPRESSION.fullmatch(lemma))
    write_table(out / EXPRESSIONS_FILE, pa.table({"lemma": lemmas}), smallest=True)


def _spelled(text: str) -> str:
    return normalise(text, "en", False)


def _normalised(cell: str) -> list[str]:
    return [_spelled(each) for each in cell.split("|") if each and not _PLACEHOLDER.search(each)]


def _content_words(text: str, words: Words) -> list[str]:
    return sorted({word for word in _spelled(text).split() if words.is_content[words.ids.get(word, UNKNOWN)]})


def _neighbours(examples: list[list[list[str]]], suitability: Suitability) -> list[list[str]]:
    """For each sense, the word in each of `SLOTS` for each example. An example is a fragment, so it has no edges."""
    sides = ((_spelled(before).split(), _spelled(after).split()) for own in examples for before, _, after in own)
    slots = suitability.contexts(sides).slots
    texts = iter(suitability.words.texts.take(np.where(slots == EDGE, UNKNOWN, slots).T.ravel()).to_pylist())
    return [list(islice(texts, len(own) * len(slots))) for own in examples]
