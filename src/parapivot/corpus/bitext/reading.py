"""The sentence pairs of a corpus, by the layouts that planning found."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from parapivot.corpus.bitext import catalogues, tables, tmx
from parapivot.corpus.bitext.aligned import Block, read_aligned
from parapivot.corpus.bitext.layouts import Corpus, Joined, Lines, Part, Table, Units
from parapivot.corpus.bitext.memory import Memory
from parapivot.corpus.bitext.units import Pair, Pairing

_BLOCK_PAIRS = 10_000
_BLOCK_CHARACTERS = 10_000_000


def read_pairs(
    corpus: Corpus, language: str, dropped: Counter[str], has_enough: Callable[[], bool] | None = None
) -> Iterator[Block]:
    """Stream a corpus as blocks of target sentences and pivot sentences, not yet tokenised.

    Each line or row gives one pair, even if empty. Translation memories are cleaned instead, and the units
    that they lose are counted in `dropped` by reason.

    A caller that wants only a sample gets small blocks, and is asked between units whether it `has_enough`, since a
    large memory may hold few pairs of its language.
    """
    if corpus.target and corpus.pivot:
        yield from read_aligned(Path(corpus.target), Path(corpus.pivot), corpus.encoding)
    memory, pairing = (
        Memory(dropped),
        Pairing(language, corpus.pivot_language or "", dropped, has_enough or (lambda: False)),
    )
    for part in corpus.parts:
        if isinstance(part.layout, Lines):
            target, pivot = corpus.paths(part)
            yield from read_aligned(target, pivot, corpus.encoding)
        else:
            yield from _in_blocks(_pairs(corpus, part, pairing, memory), 1 if has_enough else _BLOCK_PAIRS)


def _pairs(corpus: Corpus, part: Part, pairing: Pairing, memory: Memory) -> Iterator[Pair]:
    paths, layout, encoding = corpus.paths(part), part.layout, corpus.encoding
    if isinstance(layout, Table):
        return tables.pairs(paths[0], layout, encoding, pairing)
    if isinstance(layout, Joined):
        target, pivot = (
            catalogues.messages(path, form, encoding) for path, form in zip(paths, layout.formats, strict=True)
        )
        return memory.useful(catalogues.joined_pairs(target, pivot, memory.dropped))
    assert isinstance(layout, Units)
    if layout.format == "tmx":
        return memory.useful(pairing.pairs(tmx.units(paths[0], encoding), layout.foreseen, "no translation"))
    units = catalogues.units(catalogues.messages(paths[0], layout.format, encoding), layout.languages, memory.dropped)
    return memory.useful(pairing.pairs(units, layout.foreseen, "in another pair of languages"))


def _in_blocks(pairs: Iterator[Pair], size: int) -> Iterator[Block]:
    targets, pivots, characters = [], [], 0
    for target, pivot in pairs:
        targets.append(target)
        pivots.append(pivot)
        characters += len(target) + len(pivot)
        if len(targets) == size or characters > _BLOCK_CHARACTERS:
            yield targets, pivots
            targets, pivots, characters = [], [], 0
    if targets:
        yield targets, pivots
