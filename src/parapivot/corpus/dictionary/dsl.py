"""The English Wiktionary's translations, as Matthias Buchmeier extracted them into Lingvo's DSL format.

A file such as `en-fr` translates English headwords, sense by sense. One such as `fr-en` glosses French ones.
"""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.lines import read_text
from parapivot.corpus.dictionary.rows import one_term_a_row, rows_of, with_column

_ENTRY = (
    r"^(?P<headword>[^\t\n#]+)\n\t.*?\[p\]<(?P<label>[^>\n]*)>\[/p\](?P<notes>.*)\n"
    r"\t(?:\[m1\](?P<translations>.*)\[/m\]|SEE: <<(?P<see>[^>\n]*)>>)"
)
#: Genders and parts of speech, romanisations, notes, and then whatever tags are left.
_MARKUP = r"\[p\].*?\[/p\]|\[c \w+\].*?\[/c\]|\\\[.*?\\\]|(^|\s)/[^/]*/|\[/?\w+\]"
_STRESS_MARKS = "[\u0300\u0301]"
#: By the label of a headword. Other languages' nouns are labelled with their gender.
_PARTS = {"noun": r"^(n|[mfc]{1,2}p?|p)$", "verb": r"^v[a-z]{0,3}$", "adjective": r"^adj"}
_NO_TERMS = r"^(prop|prefix|suffix|infix|interfix|affix|letter|symbol)"
_INFLECTION = r"\b(form|plural|participle|spelling|singular|superlative|diminutive|given name|surname)\b.* of "
_LEADING = r"(?i)^(to|an?|the) "


def read_entries(path: Path) -> pa.Table:
    """A row for each sense of each headword, with the fields of `_ENTRY`, its `sense` and its `part`."""
    blocks = pa.array(read_text(path, "utf-16-le").replace("\r", "").split("\n\n"), pa.large_string())
    entries = pa.Table.from_struct_array(pc.extract_regex(blocks, _ENTRY).drop_null())
    entries = entries.filter(pc.invert(pc.match_substring_regex(entries["label"], _NO_TERMS)))
    is_part = pc.make_struct(*(pc.match_substring_regex(entries["label"], own) for own in _PARTS.values()))
    senses = pc.replace_substring_regex(_plain(entries["notes"]), r"^\s*\((.*)\)\s*$|^.*$", r"\1")
    return entries.append_column("sense", senses).append_column("part", pc.case_when(is_part, *_PARTS, "other"))


def translations(entries: pa.Table, language: str) -> pa.Table:
    """Of a file from English."""
    pivots = pc.replace_substring_regex(_plain(entries["translations"]), _STRESS_MARKS, "")
    rows = rows_of(
        target=entries["headword"], pivot=pivots, language=language, part=entries["part"], sense=entries["sense"]
    )
    return one_term_a_row(rows, "pivot", ",;、，")


def glosses(entries: pa.Table, language: str) -> pa.Table:
    """Of a file into English. The English is the target here too."""
    entries = entries.filter(pc.invert(pc.match_substring_regex(entries["translations"], _INFLECTION)))
    texts = _plain(entries["translations"])
    rows = rows_of(target=texts, pivot=entries["headword"], language=language, part=entries["part"])
    return in_dictionary_form(one_term_a_row(rows, "target", ",;"), "target")


def in_dictionary_form(rows: pa.Table, side: str) -> pa.Table:
    """A gloss has `to` before a verb, and often an article before a noun."""
    is_marked = pc.is_in(rows["part"], pa.array(["noun", "verb"]))
    return with_column(
        rows, side, pc.if_else(is_marked, pc.replace_substring_regex(rows[side], _LEADING, ""), rows[side])
    )


def _plain(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.replace_substring_regex(cells, _MARKUP, " ")
