"""The words and phrases that a user tells `rewrite` to leave alone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.languages import lower_case
from parapivot.corpus.tokenise.rules import respell
from parapivot.lexicon.pair_files import read_cells

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\xad\u200c\u200d]+")
_TERM = regex.compile(r"\w{3,}")
_FEWEST_TEXTS, _LEAST_SHARE = 3, 0.01
_LIST = regex.compile(r"[,;]")


class Kept:
    """Capitals, and whatever stands between words, make no difference."""

    def __init__(self, phrases: Iterable[str], language: str) -> None:
        self._language = language
        self._phrases = {words for phrase in phrases if (words := tuple(map(self._key, _WORD.findall(phrase))))}
        self._lengths = set(map(len, self._phrases))

    def ranges(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each starts and ends."""
        found = list(_WORD.finditer(text)) if self._phrases else []
        words = [self._key(each[0]) for each in found]
        for length in self._lengths:
            for at in range(len(words) - length + 1):
                if tuple(words[at : at + length]) in self._phrases:
                    yield found[at].start(), found[at + length - 1].end()

    def _key(self, word: str) -> str:
        return lower_case(respell(word), self._language)


def key_terms(texts: Iterable[str]) -> list[str]:
    """The words that recur in a table's texts. New texts will have them too, and not their synonyms."""
    distinct = set(texts)
    counts = Counter(word for text in distinct for word in set(_TERM.findall(text.lower())))
    return [word for word, count in counts.items() if count >= max(_FEWEST_TEXTS, _LEAST_SHARE * len(distinct))]


def read_kept(path: Path, encoding: str | None) -> list[str]:
    """A word or phrase in each cell of each line."""
    cells = [(line, cell) for line, row in read_cells(path, encoding) for cell in row if cell]
    for line, cell in cells:
        if len([piece for piece in _LIST.split(cell) if piece.strip()]) > 1:
            cause = f"has {cell[:60]!r}, which may be one phrase or a list."
            remedy = "Put each word or phrase on a line of its own, without commas or semicolons."
            raise ParapivotError(cause, remedy, path=path, line=line)
    return [cell for _, cell in cells]
