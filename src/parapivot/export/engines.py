"""Synonym files for engines built on Lucene. Each phrase has one directed rule, so synonyms do not chain."""

import json
import unicodedata
from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.tsv import Column
from parapivot.export.selection import phrase_offsets
from parapivot.export.texts import as_text, join, whole
from parapivot.lexicon.description import Description

ELASTICSEARCH_RULES = 10_000  # its limit for one set, before version 9.5
_NEVER_INDEXED = "〆"  # a letter that belongs to no script
#: A sign that is part of a term, as in C++, C#, .NET or HER2-, and not a mere break between words.
_TELLING_SYMBOL = r"[+#*%@\p{Sc}\p{So}]|(^| )\. ?[\pL\pN]|-$"


def solr(tables: Iterable[pa.Table], _: Description) -> Iterator[str]:
    for rows in tables:
        yield whole(join(_solr_rules(rows), "\n"))


def elasticsearch(tables: Iterable[pa.Table], _: Description) -> Iterator[str]:
    """The body of `PUT _synonyms/NAME`, with a rule on each line."""
    rules = (rule for rows in tables for rule in _solr_rules(rows).to_pylist())
    yield '{"synonyms_set": ['
    for number, rule in enumerate(rules):
        yield (",\n  " if number else "\n  ") + json.dumps({"synonyms": rule}, ensure_ascii=False)
    yield "\n]}\n"


def _solr_rules(rows: pa.Table) -> Column:
    """A directed rule replaces its phrase, so the phrase is repeated on the right."""
    offsets = phrase_offsets(rows)
    phrases = _solr_text(rows["phrase"].take(offsets[:-1]))
    lists = pa.LargeListArray.from_arrays(offsets, _solr_text(rows["paraphrase"]).combine_chunks())
    return join(phrases, " => ", phrases, ", ", pc.binary_join(lists, as_text(", ")))


def _solr_text(phrases: Column) -> Column:
    # Lucene keeps user's and d'exploitation in one piece, so a rule matches only if it does too.
    phrases = pc.replace_substring_regex(phrases, r"(\pL') (\pL)", r"\1\2")
    phrases = pc.replace_substring_regex(phrases, r"(\pL) (n't|'(?:s|re|ve|ll|d|m))\b", r"\1\2")
    return pc.replace_substring_regex(as_text(phrases), r"[\\,]|=>", r"\\\0")


def has_no_term(phrases: Column) -> Column:
    """An engine refuses a whole file for one phrase in which its analyser finds nothing to index."""
    doubtful = pc.invert(pc.match_substring_regex(phrases, "[a-z0-9]"))
    empty = [text for text in phrases.filter(doubtful).unique().to_pylist() if not any(map(_is_indexed, text))]
    return pc.is_in(phrases, pa.array(empty, phrases.type))


def loses_symbol(phrases: Column) -> Column:
    """An engine would take a rule for c++ as one for every c."""
    return pc.match_substring_regex(phrases, _TELLING_SYMBOL)


def _is_indexed(character: str) -> bool:
    """By an old Unicode, since Lucene's tables lag behind Python's."""
    categories = {tables.category(character) for tables in (unicodedata, unicodedata.ucd_3_2_0)}
    return categories <= {"Ll", "Lu", "Lo"} and character not in _NEVER_INDEXED
