"""Finding the English expression that some words are, or are part of."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise, product, takewhile

from parapivot.language.facts import function_words, language_facts
from parapivot.language.inflection import readings, with_lemmas
from parapivot.language.inventory import Inventory, dictionary_spellings

_LONGEST = 7  # words
_OBJECTS = {"me", "you", "him", "her", "it", "us", "them", "this", "that"}
_LINKS = {"to", "of", "and"}  # an expression is the same with one of these as without: pay attention to
_REMEMBERED = 1 << 17


class Expressions:
    """Phrases are normalised, and in any inflection."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory, self._fixed = inventory, inventory.fixed_expressions()
        self._pairs = {pair for lemma in self._fixed for pair in pairwise(lemma.split(" "))}
        self.fixed = lru_cache(_REMEMBERED)(self._fixed_lemma)

    def has_substitutes(self, phrase: str) -> bool:
        return any(sense.substitutes for sense, _ in self._inventory.of(phrase))

    def holding(self, before: list[str], words: list[str], after: list[str], is_verb: bool) -> str | None:
        """A fixed expression that has the words and more. `a run in the park` has no phrasal verb."""
        lefts = list(takewhile(self._may_join, ((one, other) for other, one in pairwise([words[0], *before[::-1]]))))
        rights = list(takewhile(self._may_join, pairwise([words[-1], *after])))
        near = before[len(before) - len(lefts) :], after[: len(rights)]
        for left, right in chain(_surroundings(*near, _LONGEST - len(words)), _particles(after)):
            is_phrasal = not left and function_words("en").issuperset(right) and _may_be_verb(words[0])
            if len(words) > 1 and "".join(left + right) in _LINKS and self.has_substitutes(" ".join(words)):
                continue
            if (is_verb or not is_phrasal) and (lemma := self.fixed(" ".join([*left, *words, *right]))):
                return lemma
        return None

    def _may_join(self, pair: tuple[str, str]) -> bool:
        """Whether two words stand together in any expression. Most do not, which spares the search."""
        return not self._pairs.isdisjoint(product(*map(_spellings, pair)))

    def _fixed_lemma(self, phrase: str) -> str | None:
        lemmas = with_lemmas(phrase, "en")
        return next((each for lemma in lemmas for each in dictionary_spellings(lemma) if each in self._fixed), None)


def _surroundings(before: list[str], after: list[str], room: int) -> Iterator[tuple[list[str], list[str]]]:
    """Up to so many of the words around, the most first."""
    for size in range(room, 0, -1):
        for left in range(max(0, size - len(after)), min(len(before), size) + 1):
            yield before[len(before) - left :], after[: size - left]


def _particles(after: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """An object may part a verb from its particle: give it up."""
    gap = 1 if after[:1] and after[0] in _OBJECTS else 2 if after[:1] == ["the"] else 0
    if gap and after[gap : gap + 1] and after[gap] in language_facts("en").particles:
        yield [], [after[gap]]


@lru_cache(_REMEMBERED)
def _spellings(word: str) -> set[str]:
    """The words that may stand for it in a dictionary's expression."""
    placeholders = " ".join(dictionary_spellings(f"{word} ")).split()
    return {*placeholders, *(lemma for lemma, _ in readings(word, "en"))}


def _may_be_verb(word: str) -> bool:
    return any(tag.startswith("VB") for _, tag in readings(word, "en"))
