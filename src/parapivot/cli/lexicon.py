"""`lookup` and `score`: asking a lexicon."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from parapivot.cli.options import CORES, BundledLanguage, Cores, Encoding, LexiconFolder, Method
from parapivot.core.errors import ParapivotError


def lookup(
    phrase: Annotated[str | None, Argument(metavar="[PHRASE]", show_default=False)] = None,
    phrase_file: Annotated[
        Path | None, Option("--input", metavar="FILE", help="A phrase a line, in place of PHRASE; - is standard input.")
    ] = None,
    lexicon: LexiconFolder = None,
    language: BundledLanguage = None,
    method: Method = None,
    top: Annotated[int, Option(min=1, metavar="K", help="How many paraphrases to show.")] = 10,
    show_all: Annotated[
        bool, Option("--all", help="Also show opposites, alternatives, forms, fragments and unlikely paraphrases.")
    ] = False,
    relations: Annotated[
        list[str] | None,
        Option(
            "--relation",
            metavar="NAME",
            help="Show only these: synonym, spelling, abbreviation, broader, narrower, related, opposite, "
            "alternative, form or fragment. Repeatable.",
        ),
    ] = None,
    by_sense: Annotated[
        bool, Option("--senses", help="Group them by part of speech and sense, with up to K in each.")
    ] = False,
    all_scores: Annotated[bool, Option("--scores", help="Show every method's score.")] = False,
    why: Annotated[bool, Option("--why", help="Show the pivots behind each, and example sentences.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print a list of objects, with every score.")] = False,
    encoding: Encoding = None,
) -> None:
    """Show a phrase's paraphrases, best first."""
    from parapivot.cli.answers import Display, show_many, show_one
    from parapivot.lexicon.lookup import Selection
    from parapivot.lexicon.stored import StoredLexicon

    if (phrase is None) == (phrase_file is None):
        raise ParapivotError("Give either a PHRASE or --input FILE.", "A phrase of several words goes in quotes.")
    if phrase_file and (why or by_sense) and not as_json:
        raise ParapivotError(f"The table of --input has no room for {'--why' if why else '--senses'}.", "Add --json.")
    stored = StoredLexicon.open(lexicon, language)
    selection = Selection.of(stored, method, top, show_all, relations or [])
    display = Display(all_scores, why, as_json, by_sense)
    if phrase is not None:
        show_one(stored, phrase, selection, display)
    elif phrase_file:
        from parapivot.lexicon.pair_files import read_phrase_file

        show_many(stored, read_phrase_file(phrase_file, encoding), selection, display)


def score(
    pairs: Annotated[Path, Argument(metavar="PAIRS.tsv", help="Lines of phrase TAB paraphrase; - is standard input.")],
    lexicon: Annotated[Path, Option(metavar="DIR", help="The --out folder of `build` or `run`.")],
    encoding: Encoding = None,
    cores: Cores = CORES,
    trust: Annotated[bool, Option("--trust", help="Run the Python scorers in a lexicon that another built.")] = False,
) -> None:
    """Score any pairs exactly, by every method."""
    from parapivot.cli.answers import print_provenance
    from parapivot.cli.printing import print_tsv
    from parapivot.lexicon.pair_files import read_pair_file
    from parapivot.lexicon.rescoring import score_pairs
    from parapivot.lexicon.stored import StoredLexicon

    stored, rows = StoredLexicon.open(lexicon), read_pair_file(pairs, encoding)
    scored, methods = score_pairs(stored, rows, cores, trust), stored.description.methods
    print_tsv([["phrase", "paraphrase", *methods]])
    print_tsv([*row, *scores.values()] for row, scores in zip(rows, scored, strict=True))
    print_provenance(stored, f"Scored {len(rows):,} pairs.", methods)
