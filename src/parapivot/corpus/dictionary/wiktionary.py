"""The workflow's step that reads Wiktionary."""

from collections import Counter
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.tables import write_parquet
from parapivot.corpus.dictionary.cognates import borrowed_terms
from parapivot.corpus.dictionary.dsl import glosses, in_dictionary_form, read_entries, translations
from parapivot.corpus.dictionary.foreign_terms import foreign_terms
from parapivot.corpus.dictionary.rows import COGNATE, ROWS, frame, one_term_a_row, rows_of
from parapivot.language.facts import function_words

_FEWEST_ALIKE = 2
_DEFINITION = r"^(an?|any|the|to|of|be|that) |\b(and|or|not)\b|^\w+ of |[^a-z' ]"
_MOST_GLOSSED = 8  # a word that glosses more expressions names their kind, as `bird` does


def read_wiktionary(files: dict[str, Path], language: str, out: Path) -> None:
    """`files` are named by their two languages, as in en-fr.

    Any language but English has English as its pivot. The other languages' rows then go into others.parquet.
    """
    entries = {name: read_entries(path) for name, path in files.items()}
    from_english = {name.removeprefix("en-"): own for name, own in entries.items() if name.startswith("en-")}
    translated = [translations(own, other) for other, own in from_english.items() if other != language]
    if language == "en":
        glossed = [glosses(own, name.removesuffix("-en")) for name, own in entries.items() if name.endswith("-en")]
        rows = _english_rows(translated, glossed, list(map(_references, from_english.values())))
    else:
        own = foreign_terms(entries, language)
        parts = [own.assign(language="en"), borrowed_terms(entries, own, language).assign(language=COGNATE)]
        terms = pa.Table.from_pandas(pd.concat(parts).rename(columns={"term": "target", "headword": "pivot"}))
        rows = terms.select(ROWS.names).cast(ROWS)
        write_parquet(out / "others.parquet", [pa.concat_tables([rows[:0], *translated])])
    write_parquet(out / "rows.parquet", [rows])


def _english_rows(translated: list[pa.Table], glossed: list[pa.Table], references: list[pa.Table]) -> pa.Table:
    rows, headwords = (
        pa.concat_tables(translated + glossed),
        pa.concat_tables(translated + references)["target"].unique(),
    )
    terms = pa.concat_arrays([headwords, _given_twice(rows), _built_alike(rows["target"].unique(), headwords)])
    rows = rows.filter(pc.is_in(rows["target"], terms))
    return pa.concat_tables([rows, _as_pivots(pa.concat_tables(references), rows["target"].unique())])


def _given_twice(rows: pa.Table) -> pa.Array:
    """A gloss that only one language has is a description, and seldom a term."""
    counts = rows.group_by("target", use_threads=False).aggregate([("language", "count_distinct")])
    return counts["target"].filter(pc.greater(counts["language_count_distinct"], 1)).combine_chunks()


def _built_alike(texts: pa.Array, headwords: pa.Array) -> pa.Array:
    """But it is one if several headwords have its small words in their places, as for `take a guess`."""
    small = function_words("en")
    frames = Counter(frame(headword.split(" "), small) for headword in headwords.to_pylist())
    usual = {own for own, count in frames.items() if count >= _FEWEST_ALIKE and small.intersection(own)}
    texts = texts.filter(pc.invert(pc.match_substring_regex(texts, _DEFINITION)))
    return texts.filter(pa.array([frame(own.split(" "), small) in usual for own in texts.to_pylist()], pa.bool_()))


def _references(entries: pa.Table) -> pa.Table:
    """What a headword refers to for its translations; and for an expression, the words that name its senses."""
    is_expression = pc.match_substring(entries["headword"], " ")
    others = pc.if_else(pc.and_(is_expression, pc.equal(entries["see"], "")), entries["sense"], entries["see"])
    others = pc.replace_substring(others, " or ", ",")
    rows = rows_of(
        target=entries["headword"], pivot=others, language="en", part=entries["part"], sense=entries["sense"]
    )
    return in_dictionary_form(one_term_a_row(rows, "pivot", ",;:"), "pivot")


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
