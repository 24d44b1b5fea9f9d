"""`export`: a lexicon as a file for other programs."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from parapivot.cli.options import Encoding, LexiconFolder, Method


class FormatName(StrEnum):
    TSV = "tsv"
    PPDB = "ppdb"
    SOLR = "solr"
    METEOR = "meteor"


def export(
    format_name: Annotated[FormatName, Option("--format", help="solr also serves Elasticsearch.")],
    out: Annotated[Path, Option(metavar="FILE", help="The file to write.")],
    lexicon: LexiconFolder = None,
    method: Method = None,
    top: Annotated[int | None, Option(min=1, metavar="K", help="Keep each phrase's best K. Default: all.")] = None,
    min_score: Annotated[float | None, Option(metavar="X", help="Drop pairs that the method scores lower.")] = None,
    exclude: Annotated[
        Path | None, Option(metavar="FILE", help="Rejections: lines of phrase TAB paraphrase, or a phrase.")
    ] = None,
    encoding: Encoding = None,
    filtered: Annotated[
        bool | None, Option("--filter/--no-filter", help="Keep only likely synonyms. Default: on for solr alone.")
    ] = None,
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="synonyms.KEY=VALUE", help="Change a filter; see docs/export.md.")
    ] = None,
) -> None:
    """Write a lexicon as TSV, PPDB lines, search synonyms or a METEOR table."""
    from parapivot import Lexicon
    from parapivot.lexicon.export import exporter

    request = exporter.Request(
        format_name.value, out, method, top, min_score, exclude, encoding, filtered, assignments or []
    )
    exporter.export(Lexicon.open(lexicon), request)
