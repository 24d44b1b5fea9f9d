"""What `rewrite` prints: the variants of each line, or a table with one column rewritten."""

from collections.abc import Iterator
from itertools import chain, cycle, islice
from pathlib import Path
from typing import NamedTuple

from parapivot.cli.answers import print_provenance
from parapivot.cli.printing import print_json, print_lines
from parapivot.cli.sentences import print_caveats, progress_bar
from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_line_blocks
from parapivot.core.parallel import blocks
from parapivot.language.facts import language_facts
from parapivot.lexicon.stored import StoredLexicon
from parapivot.substitute.code import CodeBlocks
from parapivot.substitute.kept import key_terms
from parapivot.substitute.rewriter import Rewriter
from parapivot.substitute.substituter import Substituter
from parapivot.substitute.tables import read_column, table_format

_LINES_A_BLOCK = {False: 200, True: 6}  # without and with the language model
_READ_BYTES = 1 << 15


class Wanted(NamedTuple):
    variants: int
    seed: int
    keep: list[str] | None
    rate: float | None
    pretrained: bool


def show_variants(stored: StoredLexicon, path: Path, encoding: str, wanted: Wanted, as_json: bool) -> None:
    rewriter, code = Rewriter(Substituter.of(stored), wanted.keep, wanted.rate), CodeBlocks()
    read, changed, written = 0, 0, 0
    with progress_bar("line") as progress:
        for lines in _line_blocks(path, encoding, _LINES_A_BLOCK[wanted.pretrained]):
            prose = ["" if code.hold(line) else line for line in lines]
            lists = rewriter.rewrite(prose, wanted.variants, wanted.seed, wanted.pretrained)
            if as_json:
                print_json(lists)
            else:
                print_lines(f"{line}\t{variant}\n" for line, own in enumerate(lists, read + 1) for variant in own)
            read, changed, written = read + len(lines), changed + sum(map(bool, lists)), written + sum(map(len, lists))
            progress.update(len(lines))
    rest = " The others have no word that it is safe to change." if changed < read else ""
    print_provenance(stored, f"Wrote {written:,} variants of {changed:,} of {read:,} lines.{rest}", [])
    print_caveats(stored)


def show_rows(stored: StoredLexicon, path: Path, encoding: str, wanted: Wanted, column: str) -> None:
    """Every row is written equally often, or a model would learn most from the texts that are easy to change."""
    records = read_column(path, column, encoding)
    keep = wanted.keep or []
    if not wanted.rate and (keep or language_facts(stored.description.language).has_fixed_words):
        keep = keep + key_terms(record.text for record in records if record.text)
    rewriter, changed = Rewriter(Substituter.of(stored), keep, wanted.rate), 0
    with progress_bar("row", len(records)) as progress:
        for block in blocks(len(records), _LINES_A_BLOCK[wanted.pretrained]):
            texts = [record.text or "" for record in records[block]]
            lists = rewriter.rewrite(texts, wanted.variants, wanted.seed, wanted.pretrained)
            for record, own in zip(records[block], lists, strict=True):
                copies = 1 if record.text is None else wanted.variants
                print_lines(map(record.with_text, islice(cycle([*own, record.text]), copies)))
            changed += sum(map(bool, lists))
            progress.update(len(texts))
    rows = sum(record.text is not None for record in records)
    rest = " The others have no word that it is safe to change, and are copied." if changed < rows else ""
    print_provenance(
        stored, f"Wrote {rows * wanted.variants:,} rows, with variants of {changed:,} of {rows:,}.{rest}", []
    )
    print_caveats(stored)


def _line_blocks(path: Path, encoding: str, size: int) -> Iterator[list[str]]:
    read, number = read_line_blocks(path, encoding, _READ_BYTES), 0
    head = next(read, [])
    if kind := table_format(path, head):
        cause = f"looks like a table ({kind}), and rewriting its whole lines would change its labels."
        remedy = "Say which column holds the text: --column NAME, or --column NUMBER from 1."
        raise ParapivotError(cause, remedy, path=path)
    for lines in chain([head], read):
        for line in lines:
            number += 1
            if "\r" in line.strip():
                remedy = "Save it with Unix or Windows line ends."
                raise ParapivotError("ends its lines with bare carriage returns.", remedy, path=path, line=number)
        yield from (lines[start : start + size] for start in range(0, len(lines), size))
