"""What `substitute` prints."""

import sys
from collections.abc import Sequence

from tqdm import tqdm

from parapivot.cli.answers import print_provenance
from parapivot.cli.options import CORES
from parapivot.cli.printing import print_json, print_note, print_table, print_tsv
from parapivot.core.parallel import blocks, thread_map
from parapivot.lexicon.stored import StoredLexicon
from parapivot.substitute.answers import Substitute
from parapivot.substitute.requests import Request
from parapivot.substitute.spans import Span
from parapivot.substitute.substituter import Substituter

_HEADER = ["paraphrase", "score", "sentence"]
#: Without and with the language model: about a second's work, or a few.
_SPANS_A_BLOCK = {False: 1_000, True: 24}


def show_substitutes(stored: StoredLexicon, span: Span, top: int | None, pretrained: bool, as_json: bool) -> None:
    substituter = Substituter.of(stored)
    (found,) = substituter.substitute([Request(span)], top, pretrained)
    if as_json:
        print_json([list(map(vars, found))], indent=2)
    elif found:
        print_table([_HEADER, *([each.paraphrase, f"{each.score:.2f}", each.sentence] for each in found)], [0, 2])
    if not found:
        bound_in = next((place.choice.bound_in for place in substituter.places.of([Request(span)])[0][:1]), None)
        reason = f" It is part of the expression {bound_in!r}: mark all of that." if bound_in else ""
        print_note(f"Nothing fits in place of {span.phrase!r} here.{reason}")
    print_caveats(stored)


def show_many_substitutes(
    stored: StoredLexicon, requests: Sequence[Request | None], top: int | None, pretrained: bool, as_json: bool
) -> None:
    substituter, answered, size = Substituter.of(stored), 0, _SPANS_A_BLOCK[pretrained]
    if not as_json:
        print_tsv([["line", *_HEADER]])

    def answer(rows: slice) -> list[list[Substitute]]:
        answers = iter(substituter.substitute(list(filter(None, requests[rows])), top, pretrained))
        return [next(answers) if request else [] for request in requests[rows]]

    parts = blocks(len(requests), size)
    # A second thread runs the kernels while the first is in Python. The language model has threads of its own.
    answers = map(answer, parts) if pretrained else thread_map(answer, parts, min(CORES, 2))
    with progress_bar("span", len(requests)) as progress:
        for rows, lists in zip(parts, answers, strict=True):
            if as_json:
                print_json(list(map(vars, found)) for found in lists)
            else:
                print_tsv(
                    [line, *vars(each).values()] for line, found in enumerate(lists, rows.start + 1) for each in found
                )
            answered += sum(map(bool, lists))
            progress.update(len(lists))
    asked = sum(map(bool, requests))
    rest = f" Nothing fits in the other {asked - answered:,}." if answered < asked else ""
    print_provenance(stored, f"Found substitutes for {answered:,} of {asked:,} spans.{rest}", [])
    print_caveats(stored)


def progress_bar(unit: str, total: int | None = None) -> tqdm:
    """A log gets a line now and then. Where the answers scroll by on the terminal, they are the progress."""
    interval = 0.2 if sys.stderr.isatty() else 10
    return tqdm(total=total, unit=unit, leave=False, delay=interval, mininterval=interval, disable=sys.stdout.isatty())


def print_caveats(stored: StoredLexicon) -> None:
    if not stored.description.has_relations:
        print_note("This lexicon has no `swap` scores. Build it again for better substitutes.")
