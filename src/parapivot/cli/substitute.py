"""`substitute` and `rewrite`: paraphrasing within a sentence."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from parapivot.cli.options import BundledLanguage, Encoding, LexiconFolder
from parapivot.core.errors import ParapivotError

Pretrained = Annotated[
    bool, Option("--pretrained", help="Add a language model. It is English only, and needs the `pretrained` extra.")
]


def substitute(
    sentence: Annotated[
        str | None, Argument(metavar="[SENTENCE]", help="With the span in square brackets.", show_default=False)
    ] = None,
    span_file: Annotated[
        Path | None,
        Option(
            "--input",
            metavar="FILE",
            help="Lines of left TAB phrase TAB right, then any candidates to rank; - is standard input.",
        ),
    ] = None,
    lexicon: LexiconFolder = None,
    language: BundledLanguage = None,
    top: Annotated[
        int | None, Option(min=1, metavar="K", help="How many to show. Default: 10, or all the given candidates.")
    ] = None,
    pretrained: Pretrained = False,
    as_json: Annotated[bool, Option("--json", help="Print a list of objects for each span.")] = False,
    encoding: Encoding = None,
) -> None:
    """Show what can stand in a span of a sentence, best first."""
    from parapivot.core.storage import user_path
    from parapivot.lexicon.stored import StoredLexicon
    from parapivot.substitute.requests import read_requests
    from parapivot.substitute.spans import Span

    if (sentence is None) == (span_file is None):
        raise ParapivotError("Give either a SENTENCE or --input FILE.", 'For example: "She was [reluctant] to go."')
    stored = StoredLexicon.open(lexicon, language)
    if sentence is not None:
        span = Span.marked(sentence)  # before the slow imports
        from parapivot.cli.sentences import show_substitutes

        show_substitutes(stored, span, top, pretrained, as_json)
    elif span_file:
        requests = read_requests(user_path(span_file), encoding or "utf-8")
        from parapivot.cli.sentences import show_many_substitutes

        show_many_substitutes(stored, requests, top, pretrained, as_json)


def rewrite(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A text a line, or a table with --column; - is standard input.")
    ],
    lexicon: LexiconFolder = None,
    language: BundledLanguage = None,
    variants: Annotated[int, Option(min=1, metavar="N", help="How many variants of each line, at most.")] = 1,
    seed: Annotated[int, Option(min=0, metavar="N", help="Another seed draws other variants.")] = 1,
    column: Annotated[
        str | None,
        Option(metavar="NAME|NUMBER", help="Rewrite this column of a CSV, TSV or JSON Lines file, and keep the rest."),
    ] = None,
    rate: Annotated[
        float | None, Option(metavar="SHARE", help="The share of words to change, such as 0.2. Default: one in 40.")
    ] = None,
    keep: Annotated[
        Path | None, Option(metavar="FILE", help="Words and phrases, one a line, never to change or bring in.")
    ] = None,
    pretrained: Pretrained = False,
    as_json: Annotated[bool, Option("--json", help="Print a list of strings for each line.")] = False,
    encoding: Encoding = None,
) -> None:
    """Write variants of each line, with a few words replaced."""
    from parapivot.cli.variants import Wanted, show_rows, show_variants
    from parapivot.core.storage import user_path
    from parapivot.lexicon.arguments import checked_share
    from parapivot.lexicon.stored import StoredLexicon
    from parapivot.substitute.kept import read_kept

    if keep and str(keep) == str(file) == "-":
        raise ParapivotError("FILE and --keep cannot both be standard input.", "Give one of them as a file.")
    if column is not None and as_json:
        raise ParapivotError("--column writes the table in its own format.", "Leave out --json.")
    stored, kept = StoredLexicon.open(lexicon, language), read_kept(keep, encoding) if keep else None
    wanted = Wanted(variants, seed, kept, None if rate is None else checked_share(rate, "--rate"), pretrained)
    if column is None:
        show_variants(stored, user_path(file), encoding or "utf-8", wanted, as_json)
    else:
        show_rows(stored, user_path(file), encoding or "utf-8", wanted, column)
