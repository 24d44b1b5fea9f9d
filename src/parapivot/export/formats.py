"""The formats, and the lines of those that list pairs."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.tsv import tsv_line, tsv_lines
from parapivot.export import engines, thesaurus
from parapivot.export.filters import SIDES, Filter, below, on_either_side
from parapivot.export.texts import as_text, join, whole
from parapivot.lexicon.description import Description

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel garbles accents
_METEOR_PRUNING = 0.01  # as its own extractor does
#: PPDB 2.0's names. A phrase entails a broader one.
_ENTAILMENTS = {
    "synonym": "Equivalence",
    "spelling": "Equivalence",
    "abbreviation": "Equivalence",
    "broader": "ForwardEntailment",
    "narrower": "ReverseEntailment",
    "opposite": "Exclusion",
    "alternative": "Exclusion",
    "related": "OtherRelated",
    "form": "OtherRelated",
    "fragment": "OtherRelated",
}
_NO_ENTAILMENT = "NA"


class Format(NamedTuple):
    write: Callable[[Iterable[pa.Table], Description], Iterator[str]]
    unwritable: tuple[Filter, ...] = ()  # even if the user includes it
    for_search: bool = False  # then only synonyms are written, unless the user says otherwise
    pruning: Filter | None = None  # applies unless the user says what to select
    compression: str | None = None  # None goes by the file's name
    max_rules: int | None = None  # unless the user gives another limit


def score_columns(description: Description) -> list[str]:
    return [*description.methods, "bip_reverse", "support"]


def _tsv(tables: Iterable[pa.Table], description: Description) -> Iterator[str]:
    columns = [*SIDES, *score_columns(description), "pivot"]
    if description.has_relations:
        columns.append("relation")
    yield BYTE_ORDER_MARK + tsv_line(columns)
    for rows in tables:
        yield whole(tsv_lines(rows.select(columns).columns))


def _ppdb(tables: Iterable[pa.Table], description: Description) -> Iterator[str]:
    """The fifth field, for word links, stays empty."""
    relations, entailments = pa.array(_ENTAILMENTS), pa.array(_ENTAILMENTS.values())
    for rows in tables:
        label = as_text(rows["label"]).fill_null("X") if "label" in rows.column_names else "X"
        features = (join(f" {name}=", rows[name]).fill_null("") for name in score_columns(description))
        entailment = _NO_ENTAILMENT
        if "relation" in rows.column_names:
            entailment = entailments.take(pc.index_in(rows["relation"], relations)).fill_null(_NO_ENTAILMENT)
        fields = join("[", label, "]"), rows["phrase"], rows["paraphrase"], pc.utf8_ltrim(join(*features), " ")
        yield whole(join(join(*fields, "", entailment, between=" ||| "), "\n"))


def _meteor(tables: Iterable[pa.Table], _: Description) -> Iterator[str]:
    for rows in tables:
        yield whole(join(as_text(rows["bip"]).fill_null("0"), rows["phrase"], rows["paraphrase"], "", between="\n"))


def _for_search(name: str, write: Callable[[Iterable[pa.Table], Description], Iterator[str]]) -> Format:
    unwritable = (
        Filter(name, "nothing to index", partial(on_either_side, engines.has_no_term)),
        Filter(name, "a symbol that the engine drops", partial(on_either_side, engines.loses_symbol)),
    )
    return Format(write, unwritable, for_search=True)


_BREAKS_PPDB = Filter(
    "ppdb", "holds the separator |||", partial(on_either_side, lambda phrases: pc.match_substring(phrases, "|||"))
)
FORMATS = {
    "tsv": Format(_tsv),
    "ppdb": Format(_ppdb, (_BREAKS_PPDB,)),
    "meteor": Format(
        _meteor,
        pruning=Filter("meteor", f"bip below {_METEOR_PRUNING:g}", partial(below, "bip", _METEOR_PRUNING)),
        compression="gz",
    ),
    "solr": _for_search("solr", engines.solr),
    "elasticsearch": _for_search("elasticsearch", engines.elasticsearch)._replace(
        max_rules=engines.ELASTICSEARCH_RULES
    ),
    "postgresql": _for_search("postgresql", thesaurus.postgresql),
}
