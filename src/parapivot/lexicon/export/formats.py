"""The lines of each format, made a column at a time."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.lexicon.export.filters import SIDES, Filter, on_either_side
from parapivot.lexicon.export.selection import phrase_offsets

Column: TypeAlias = pa.ChunkedArray | pa.Array
_NEVER_INDEXED = "〆"  # a letter that belongs to no script


class Format(NamedTuple):
    lines: Callable[[pa.Table, list[str]], Column]  # from rows and the methods; each with its line end
    unwritable: Filter | None = None
    header: Callable[[list[str]], str] = lambda _: ""
    compression: str | None = None  # None goes by the file's name


def _tsv_columns(methods: list[str]) -> list[str]:
    return [*SIDES, *methods, "bip_reverse", "support", "pivot"]


def _tsv_header(methods: list[str]) -> str:
    return "\ufeff" + "\t".join(_tsv_columns(methods)) + "\n"  # without a BOM, Excel garbles accents


def _tsv_lines(rows: pa.Table, methods: list[str]) -> Column:
    cells = (
        _tsv_text(rows[name]) if name in (*SIDES, "pivot") else _text(rows[name]) for name in _tsv_columns(methods)
    )
    return _join(_join(*(cell.fill_null("") for cell in cells), between="\t"), "\n")


def _tsv_text(texts: Column) -> Column:
    """A space in front keeps a spreadsheet from seeing a formula, and no phrase has one of its own."""
    texts = pc.replace_substring_regex(texts, "^[-=+@]", r" \0")
    quoted = _join('"', pc.replace_substring(texts, '"', '""'), '"')
    return pc.if_else(pc.match_substring(texts, '"'), quoted, texts)


def _ppdb_lines(rows: pa.Table, methods: list[str]) -> Column:
    """The last two fields, links and entailment, stay empty: we compute neither."""
    label = _text(rows["label"]).fill_null("X") if "label" in rows.column_names else "X"
    features = (_join(f" {name}=", rows[name]).fill_null("") for name in [*methods, "bip_reverse", "support"])
    return _join("[", label, "] ||| ", rows["phrase"], " ||| ", rows["paraphrase"], " |||", *features, " |||  ||| \n")


def _meteor_lines(rows: pa.Table, _: list[str]) -> Column:
    return _join(rows["bip"], rows["phrase"], rows["paraphrase"], "", between="\n")


def _solr_lines(rows: pa.Table, _: list[str]) -> Column:
    """A directed rule replaces its phrase, so the phrase is repeated on the right."""
    offsets = phrase_offsets(rows)
    phrases = _solr_text(rows["phrase"].take(offsets[:-1]))
    lists = pa.LargeListArray.from_arrays(offsets, _solr_text(rows["paraphrase"]).combine_chunks())
    return _join(phrases, " => ", phrases, ", ", pc.binary_join(lists, _text(", ")), "\n")


def _solr_text(phrases: Column) -> Column:
    # Lucene keeps user's and d'exploitation in one piece, so a rule matches only if it does too.
    phrases = pc.replace_substring_regex(phrases, r"(\pL') (\pL)", r"\1\2")
    phrases = pc.replace_substring_regex(phrases, r"(\pL) (n't|'(?:s|re|ve|ll|d|m))\b", r"\1\2")
    return pc.replace_substring_regex(_text(phrases), r"[\\,]|=>|^#", r"\\\0")


def _has_no_term(phrases: Column) -> Column:
    """Lucene refuses a whole file for one phrase in which its analyser finds nothing to index."""
    doubtful = pc.invert(pc.match_substring_regex(phrases, "[a-z0-9]"))
    empty = [text for text in phrases.filter(doubtful).unique().to_pylist() if not any(map(_is_indexed, text))]
    return pc.is_in(phrases, pa.array(empty, phrases.type))


def _is_indexed(character: str) -> bool:
    """By an old Unicode, since Lucene's tables lag behind Python's."""
    categories = {tables.category(character) for tables in (unicodedata, unicodedata.ucd_3_2_0)}
    return categories <= {"Ll", "Lu", "Lo"} and character not in _NEVER_INDEXED


def _text(value: Column | str) -> Column:
    return pa.scalar(value, pa.large_string()) if isinstance(value, str) else value.cast(pa.large_string())


def _join(*parts: Column | str, between: str = "") -> Column:
    return pc.binary_join_element_wise(*map(_text, parts), _text(between))


FORMATS = {
    "tsv": Format(_tsv_lines, header=_tsv_header),
    "ppdb": Format(
        _ppdb_lines,
        Filter("ppdb", "holds the separator |||", partial(on_either_side, lambda p: pc.match_substring(p, "|||"))),
    ),
    "solr": Format(_solr_lines, Filter("solr", "nothing to index", partial(on_either_side, _has_no_term))),
    "meteor": Format(_meteor_lines, compression="gz"),
}
