"""From an entry of `bitexts` to its corpora, and from a corpus to its sentence pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.core.inputs import Bitext
from parapivot.corpus.bitext.aligned import read_aligned
from parapivot.corpus.bitext.discovery import find_parts
from parapivot.corpus.bitext.languages import side_of
from parapivot.corpus.bitext.memory import Memory
from parapivot.corpus.bitext.parts import Block, Part


def corpora(entry: Bitext, language: str) -> list[Bitext]:
    """One corpus for each language that the entry pairs with `language`, from a look at its files' heads."""
    if entry.target and entry.pivot:
        if Path(entry.target).resolve() == Path(entry.pivot).resolve():
            raise ParapivotError(
                "is given as both --target and --pivot.",
                "Give a file that holds both sides as --bitext.",
                path=entry.target,
            )
        pivot_language = entry.pivot_language or side_of(Path(entry.pivot))[1]
        return [entry.model_copy(update={"pivot_language": pivot_language})]

    parts = find_parts(entry, language)
    by_language: dict[str, list[Part]] = defaultdict(list)
    for part in parts:
        by_language[entry.pivot_language or part.pivot_language or ""].append(part)
    if (entry.links or entry.trees) and (len(by_language) > 1 or not all(part.keeps_lines for part in parts)):
        raise ParapivotError(
            "cannot be matched line by line with a translation memory or with several language pairs.",
            "Give the sentences as two line-aligned files, --target and --pivot.",
            path=entry.links or entry.trees,
        )
    return [_corpus(entry, by_language[code], code or None) for code in sorted(by_language)]


def _corpus(entry: Bitext, parts: list[Part], pivot_language: str | None) -> Bitext:
    files = [str(path) for part in parts for path in part.paths]
    if len(parts) == 1 and len(files) == 2:
        place: dict[str, object] = {"target": files[0], "pivot": files[1], "files": []}
    else:
        place = {"files": files}
    return entry.model_copy(update=place | {"pivot_language": pivot_language})


def read_pairs(corpus: Bitext, language: str, dropped: Counter[str]) -> Iterator[Block]:
    """Stream one of `corpora` as blocks of target sentences and pivot sentences, not yet tokenised.

    Each line or row gives one pair, even if empty. Translation memories are cleaned instead, and the units
    that they lose are counted in `dropped` by reason.
    """
    if corpus.target and corpus.pivot:
        yield from read_aligned(Path(corpus.target), Path(corpus.pivot), corpus.encoding)
        return
    memory = Memory(dropped)
    for part in find_parts(corpus, language):
        yield from part.read(memory)
