"""WordNet's database files: synsets, the pointers between them, and base forms."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from parapivot.core.lines import read_lines

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_ENDINGS = {
    "n": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "v": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "r": [],
}
_SPECIES = ("05", "20")  # the lexicographers' files of animals and plants


class WordNet:
    """A synset is named by its part of speech and offset, as in n01234567."""

    def __init__(self, folder: Path) -> None:
        self.words: dict[str, list[str]] = {}
        self.glosses: dict[str, str] = {}
        self.pointers: dict[str, list[tuple[str, str, str]]] = {}  # symbol, synset, word numbers
        self.expressions: set[str] = set()  # of several words, other than names and species
        self._senses: dict[tuple[str, str], list[str]] = {}
        self._irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        for part, name in _FILES.items():
            for line in _entries(folder / f"data.{name}"):
                head, _, gloss = line.partition("|")
                fields = head.split()
                synset, after_words = part + fields[0], 4 + 2 * int(fields[3], 16)
                self.words[synset] = [_spelled(word.partition("(")[0]) for word in fields[4:after_words:2]]
                if fields[1] not in _SPECIES:
                    written = (word.partition("(")[0] for word in fields[4:after_words:2])
                    self.expressions.update(_spelled(word) for word in written if "_" in word and word.islower())
                self.glosses[synset] = gloss.partition(";")[0].strip()
                places = range(after_words + 1, after_words + 1 + 4 * int(fields[after_words]), 4)
                self.pointers[synset] = [
                    (fields[at], fields[at + 2].replace("s", "a") + fields[at + 1], fields[at + 3]) for at in places
                ]
            for fields in map(str.split, _entries(folder / f"index.{name}")):
                self._senses[part, _spelled(fields[0])] = [part + offset for offset in fields[-int(fields[2]) :]]
            for form, *bases in map(str.split, _entries(folder / f"{name}.exc")):
                self._irregular[part, _spelled(form)] += map(_spelled, bases)

    def senses(self, phrase: str) -> dict[str, int]:
        """The synsets of a word in any inflection, each with its rank: 0 for the commonest sense."""
        ranks: dict[str, int] = {}
        for entry in self._entries_of(phrase):
            for rank, synset in enumerate(self._senses[entry]):
                ranks.setdefault(synset, rank)
        return ranks

    def base_forms(self, phrase: str) -> set[str]:
        """The entries that a word may be a form of: leaf and leave for leaves."""
        return {base for _, base in self._entries_of(phrase)}

    def _entries_of(self, phrase: str) -> Iterator[tuple[str, str]]:
        for part, endings in _ENDINGS.items():
            regular = [phrase.removesuffix(old) + new for old, new in endings if phrase.endswith(old)]
            for base in [phrase, *self._irregular.get((part, phrase), []), *regular]:
                if (part, base) in self._senses:
                    yield part, base

    def antonyms(self) -> set[tuple[str, str]]:
        return {
            (self.words[synset][int(numbers[:2], 16) - 1], self.words[other][int(numbers[2:], 16) - 1])
            for synset, pointers in self.pointers.items()
            for symbol, other, numbers in pointers
            if symbol == "!"
        }


def _entries(path: Path) -> Iterator[str]:
    return (line for line in read_lines(path) if line and not line.startswith(" "))  # the licence is indented


def _spelled(word: str) -> str:
    return word.lower().replace("_", " ")
