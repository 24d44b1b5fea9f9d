"""Synonym files for search engines. Each phrase has one directed rule, so synonyms do not chain."""

import json
import unicodedata
from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc
import regex

from parapivot.core.morphology import stems
from parapivot.core.tsv import Column
from parapivot.lexicon.description import Description
from parapivot.lexicon.export.selection import phrase_offsets
from parapivot.lexicon.export.texts import as_text, join, whole

ELASTICSEARCH_RULES = 10_000  # its limit for one set
_NEVER_INDEXED = "〆"  # a letter that belongs to no script
#: As PostgreSQL's parser cuts text. It takes the hyphen of covid-19 for a minus, but not that of sars-cov-2.
_POSTGRESQL_WORD = regex.compile(r"(?<=(?:^| )[\p{L}\p{N}]+)-\d+\b|\d+(?:\.\d+)+|[\p{L}\p{M}\p{N}]+")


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
    return pc.replace_substring_regex(as_text(phrases), r"[\\,]|=>|^#", r"\\\0")


def postgresql(tables: Iterable[pa.Table], description: Description) -> Iterator[str]:
    """A thesaurus that indexes a document under the phrases that should find it.

    The server compares stems and applies one rule at a place, so phrases with the same stems share a rule.
    """
    rules: dict[tuple[str, ...], list[list[str]]] = {}
    for rows in tables:
        for phrase, paraphrase in zip(rows["phrase"].to_pylist(), rows["paraphrase"].to_pylist(), strict=True):
            written = _POSTGRESQL_WORD.findall(paraphrase)
            rule = rules.setdefault(tuple(stems(written, description.language)), [written])
            if (sought := _POSTGRESQL_WORD.findall(phrase)) not in rule:
                rule.append(sought)
    yield "# A thesaurus for PostgreSQL, written by parapivot.\n"
    for rule in sorted(rules.values()):
        yield f"{' '.join(rule[0])} : {' '.join(word for words in rule for word in words)}\n"


def has_no_term(phrases: Column) -> Column:
    """An engine refuses a whole file for one phrase in which its analyser finds nothing to index."""
    doubtful = pc.invert(pc.match_substring_regex(phrases, "[a-z0-9]"))
    empty = [text for text in phrases.filter(doubtful).unique().to_pylist() if not any(map(_is_indexed, text))]
    return pc.is_in(phrases, pa.array(empty, phrases.type))


def _is_indexed(character: str) -> bool:
    """By an old Unicode, since Lucene's tables lag behind Python's."""
    categories = {tables.category(character) for tables in (unicodedata, unicodedata.ucd_3_2_0)}
    return categories <= {"Ll", "Lu", "Lo"} and character not in _NEVER_INDEXED
