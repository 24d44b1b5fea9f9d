"""`lookup` and `score`: asking a lexicon."""

import dataclasses
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from parapivot.cli.options import CORES, Cores, Encoding, LexiconFolder, Method

if TYPE_CHECKING:
    from parapivot import Explanation, Lexicon, Paraphrase

_PIVOTS_SHOWN = 5


def lookup(
    phrase: Annotated[str, Argument(metavar="PHRASE")],
    lexicon: LexiconFolder = None,
    method: Method = None,
    top: Annotated[int, Option(min=1, metavar="K", help="How many paraphrases to show.")] = 10,
    why: Annotated[bool, Option("--why", help="Show the pivots behind each, and example sentences.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print a list of objects.")] = False,
) -> None:
    """Show a phrase's paraphrases, best first."""
    from parapivot import Lexicon

    opened = Lexicon.open(lexicon)
    found = opened.lookup(phrase, method, top)
    reasons = [opened.why(phrase, entry.paraphrase) for entry in found] if why else []
    if as_json:
        objects = [{"paraphrase": entry.paraphrase, **entry.scores} for entry in found]
        for entry, reason in zip(objects, reasons, strict=False):
            entry |= dataclasses.asdict(reason)
        print(json.dumps(objects, ensure_ascii=False, indent=2))
    elif found:
        _print_table(found, opened.methods)
        for paraphrase, reason in zip(found, reasons, strict=False):
            _print_reason(paraphrase, reason)
    if found:
        _note(opened, f"Ranked by {method or opened.default_method}.")
    else:
        near = ", ".join(map(repr, opened.suggest(phrase)))
        _note(None, f"No entry for {phrase!r}." + f" Near phrases: {near}." * bool(near))


def score(
    pairs: Annotated[Path, Argument(metavar="PAIRS.tsv", help="Lines of phrase TAB paraphrase.")],
    lexicon: Annotated[Path, Option(metavar="DIR", help="The --out folder of `build` or `run`.")],
    encoding: Encoding = None,
    cores: Cores = CORES,
) -> None:
    """Score any pairs exactly, by every method."""
    from parapivot import Lexicon
    from parapivot.lexicon.pair_files import read_pair_file

    opened, rows = Lexicon.open(lexicon), read_pair_file(pairs, encoding)
    scored = opened.score(rows, cores)
    print("phrase", "paraphrase", *opened.methods, sep="\t")
    for row, scores in zip(rows, scored, strict=True):
        print(*row, *("" if value is None else f"{value:.6g}" for value in scores.values()), sep="\t")
    _note(opened, f"Scored {len(rows):,} pairs.")


def _note(lexicon: "Lexicon | None", text: str) -> None:
    if lexicon and lexicon._opened.description.synthetic:
        text += " This lexicon is from synthetic data."
    if lexicon and lexicon.learned_model:
        text += f" The learned scores are from the {lexicon.learned_model} model."
    print(text, file=sys.stderr)


def _print_table(found: "list[Paraphrase]", methods: list[str]) -> None:
    from rich.cells import cell_len

    rows = [["paraphrase", *methods]]
    rows += [[entry.paraphrase, *("-" if s is None else f"{s:.3g}" for s in entry.scores.values())] for entry in found]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for text, *numbers in rows:
        padded = text + " " * (widths[0] - cell_len(text))
        print(padded, *(number.rjust(width) for number, width in zip(numbers, widths[1:], strict=True)), sep="  ")


def _print_reason(entry: "Paraphrase", reason: "Explanation") -> None:
    shown = reason.pivots[:_PIVOTS_SHOWN]
    pivots = ", ".join(pivot.phrase + ("" if pivot.share is None else f" ({pivot.share:.0%})") for pivot in shown)
    more = len(reason.pivots) - len(shown)
    print(f"\n{entry.paraphrase}: through {pivots}" + f" and {more} more" * bool(more))
    for sentence, translation in reason.examples:
        print(f"    {sentence.strip()}\n      = {translation.strip()}")
