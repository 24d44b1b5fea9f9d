"""The English Wiktionary's translations, as Matthias Buchmeier extracted them into Lingvo's DSL format.

A file such as `en-fr` translates English headwords, sense by sense. One such as `fr-en` glosses French ones.
"""

from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.lines import read_text
from parapivot.core.tables import write_parquet
from parapivot.corpus.dictionary.rows import frame, one_term_a_row, rows_of, with_column
from parapivot.language.facts import function_words

_ENTRY = (
    r"^(?P<headword>[^\t\n#]+)\n\t.*?\[p\]<(?P<label>[^>\n]*)>\[/p\](?P<sense>.*)\n"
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
_FEWEST_ALIKE = 2
_DEFINITION = r"^(an?|any|the|to|of|be|that) |\b(and|or|not)\b|^\w+ of |[^a-z' ]"
_MOST_GLOSSED = 8  # a word that glosses more expressions names their kind, as `bird` does


def read_wiktionary(files: dict[str, Path], language: str, out: Path) -> None:
    """`files` are named by their two languages, as in en-fr. Any but English has English as its one pivot."""
    translated, glossed, references = [], [], []
    for name, path in files.items():
        source, other = name.split("-")
        entries = _entries(path)
        if source == "en":
            translated.append(_translations(entries, other))
            references.append(_references(entries))
        else:
            glossed.append(_glosses(entries, source))
    rows = pa.concat_tables(translated + glossed)
    if language == "en":
        headwords = pa.concat_tables(translated + references)["target"].unique()
        terms = pa.concat_arrays([headwords, _given_twice(rows), _built_alike(rows["target"].unique(), headwords)])
        rows = rows.filter(pc.is_in(rows["target"], terms))
        rows = pa.concat_tables([rows, _as_pivots(pa.concat_tables(references), rows["target"].unique())])
    else:
        rows = rows_of(
            target=rows["pivot"], pivot=rows["target"], language="en", part=rows["part"], sense=rows["sense"]
        )
    write_parquet(out / "rows.parquet", [rows])


def _entries(path: Path) -> pa.Table:
    """A row for each sense of each headword, with the fields of `_ENTRY` and its `part`."""
    blocks = pa.array(read_text(path, "utf-16-le").replace("\r", "").split("\n\n"), pa.large_string())
    entries = pa.Table.from_struct_array(pc.extract_regex(blocks, _ENTRY).drop_null())
    entries = entries.filter(pc.invert(pc.match_substring_regex(entries["label"], _NO_TERMS)))
    is_part = pc.make_struct(*(pc.match_substring_regex(entries["label"], own) for own in _PARTS.values()))
    senses = pc.replace_substring_regex(_plain(entries["sense"]), r"^\s*\((.*)\)\s*$|^.*$", r"\1")
    return with_column(entries, "sense", senses).append_column("part", pc.case_when(is_part, *_PARTS, "other"))


def _plain(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.replace_substring_regex(cells, _MARKUP, " ")


def _translations(entries: pa.Table, language: str) -> pa.Table:
    pivots = pc.replace_substring_regex(_plain(entries["translations"]), _STRESS_MARKS, "")
    rows = rows_of(
        target=entries["headword"], pivot=pivots, language=language, part=entries["part"], sense=entries["sense"]
    )
    return one_term_a_row(rows, "pivot", ",;、，")


def _glosses(entries: pa.Table, language: str) -> pa.Table:
    entries = entries.filter(pc.invert(pc.match_substring_regex(entries["translations"], _INFLECTION)))
    glosses = _plain(entries["translations"])
    rows = rows_of(target=glosses, pivot=entries["headword"], language=language, part=entries["part"])
    return _in_dictionary_form(one_term_a_row(rows, "target", ",;"), "target")


def _in_dictionary_form(rows: pa.Table, side: str) -> pa.Table:
    """A gloss has `to` before a verb, and often an article before a noun."""
    is_marked = pc.is_in(rows["part"], pa.array(["noun", "verb"]))
    return with_column(
        rows, side, pc.if_else(is_marked, pc.replace_substring_regex(rows[side], _LEADING, ""), rows[side])
    )


def _given_twice(rows: pa.Table) -> pa.Array:
    """A gloss that only one language has is a description, and seldom a term."""
    counts = rows.group_by("target", use_threads=False).aggregate([("language", "count_distinct")])
    return counts["target"].filter(pc.greater(counts["language_count_distinct"], 1)).combine_chunks()


def _built_alike(glosses: pa.Array, headwords: pa.Array) -> pa.Array:
    """But it is one if several headwords have its small words in their places, as for `take a guess`."""
    small = function_words("en")
    frames = Counter(frame(headword.split(" "), small) for headword in headwords.to_pylist())
    usual = {own for own, count in frames.items() if count >= _FEWEST_ALIKE and small.intersection(own)}
    glosses = glosses.filter(pc.invert(pc.match_substring_regex(glosses, _DEFINITION)))
    return glosses.filter(pa.array([frame(own.split(" "), small) in usual for own in glosses.to_pylist()], pa.bool_()))


def _references(entries: pa.Table) -> pa.Table:
    """What a headword refers to for its translations; and for an expression, the words that name its senses."""
    is_expression = pc.match_substring(entries["headword"], " ")
    others = pc.if_else(pc.and_(is_expression, pc.equal(entries["see"], "")), entries["sense"], entries["see"])
    others = pc.replace_substring(others, " or ", ",")
    rows = rows_of(
        target=entries["headword"], pivot=others, language="en", part=entries["part"], sense=entries["sense"]
    )
    return _in_dictionary_form(one_term_a_row(rows, "pivot", ",;:"), "pivot")


def _as_pivots(references: pa.Table, terms: pa.Array) -> pa.Table:
    """Each reference to a term, as a pivot that just the two share."""
    references = references.filter(pc.and_(pc.is_in(references["pivot"], terms), pc.not_equal(*references.columns[:2])))
    rows = references.group_by(["target", "pivot", "part"], use_threads=False).aggregate([("sense", "min")])
    uses = pc.value_counts(rows["pivot"])
    rows = rows.filter(pc.is_in(rows["pivot"], uses.field(0).filter(pc.less_equal(uses.field(1), _MOST_GLOSSED))))
    pivots = pc.binary_join_element_wise(rows["target"], rows["pivot"], pa.scalar(" = ", pa.large_string()))
    shared = {"pivot": pivots, "language": "en", "part": rows["part"]}
    return pa.concat_tables(
        [rows_of(target=rows["target"], sense=rows["sense_min"], **shared), rows_of(target=rows["pivot"], **shared)]
    )
