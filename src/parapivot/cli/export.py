"""`export`: a lexicon as a file for other programs."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from parapivot.cli.options import BundledLanguage, Encoding, LexiconFolder, Method


class FormatName(StrEnum):
    TSV = "tsv"
    PPDB = "ppdb"
    SOLR = "solr"
    METEOR = "meteor"
    ELASTICSEARCH = "elasticsearch"
    POSTGRESQL = "postgresql"


class Preset(StrEnum):
    PRECISE = "precise"
    BALANCED = "balanced"
    BROAD = "broad"


def export(
    format_name: Annotated[FormatName, Option("--format", help="solr also serves OpenSearch.")],
    out: Annotated[Path, Option(metavar="FILE", help="The file to write.")],
    lexicon: LexiconFolder = None,
    language: BundledLanguage = None,
    method: Method = None,
    top: Annotated[int | None, Option(min=1, metavar="K", help="Keep each phrase's best K. Default: all.")] = None,
    max_rules: Annotated[
        int | None, Option(min=1, metavar="N", help="For elasticsearch: the rules that a set may hold. Default: 10000.")
    ] = None,
    min_score: Annotated[float | None, Option(metavar="X", help="Drop pairs that the method scores lower.")] = None,
    exclude: Annotated[
        Path | None, Option(metavar="FILE", help="Rejections: lines of phrase TAB paraphrase, or a phrase.")
    ] = None,
    include: Annotated[
        Path | None,
        Option(metavar="FILE", help="Pairs to write whatever their scores: lines of phrase TAB paraphrase."),
    ] = None,
    encoding: Encoding = None,
    preset: Annotated[Preset | None, Option(help="Fewer and safer synonyms, or more. Default: balanced.")] = None,
    filtered: Annotated[
        bool | None, Option("--filter/--no-filter", help="Keep only likely synonyms. Default: on for search engines.")
    ] = None,
) -> None:
    """Write a lexicon as TSV, PPDB lines, search synonyms or a METEOR table."""
    from parapivot.export import exporter
    from parapivot.export.request import Request
    from parapivot.lexicon.stored import StoredLexicon

    request = Request(
        format=format_name.value,
        method=method,
        top=top,
        max_rules=max_rules,
        min_score=min_score,
        exclude=exclude,
        include=include,
        encoding=encoding,
        filtered=filtered,
        preset=preset.value if preset else None,
    )
    exporter.export(StoredLexicon.open(lexicon, language), request, out)
