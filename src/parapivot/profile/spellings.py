"""The ways in which the text spells one term. They need no shared translation, so rare terms are found too."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.language.facts import function_words, language_facts
from parapivot.language.inflection import readings
from parapivot.language.spelling import spelling_keys
from parapivot.profile.running_text import RunningText

_WORD = r"^\pL[\pL\pM\pN]*(-[\pL\pM\pN]+)*$"
_SHORTEST_WORD = 4
_SHORTEST_PART = 3


class Spellings(NamedTuple):
    first: str
    second: str
    uses: int  # of the rarer one


def single_words(text: RunningText) -> dict[str, int]:
    """With their counts."""
    is_word = pc.match_substring_regex(text.lowered.vocabulary, _WORD)
    words, counts = text.lowered.vocabulary.filter(is_word), pa.array(text.lowered.word_counts).filter(is_word)
    return dict(zip(words.to_pylist(), counts.to_pylist(), strict=True))


def spellings(counts: dict[str, int], language: str) -> list[Spellings]:
    """Such as tumour and tumor, or health care and healthcare. A hyphen and a space are the same to an engine."""
    terms, groups = sorted(term for term in counts if len(term) >= _SHORTEST_WORD), defaultdict(list)
    for term, key in zip(terms, spelling_keys(pa.array(terms, pa.string()), language).to_pylist(), strict=True):
        groups[key].append(term)
    pairs = (pair for group in groups.values() for pair in combinations(group, 2) if not same_to_engines(*pair))
    return [Spellings(first, second, min(counts[first], counts[second])) for first, second in pairs]


def same_to_engines(first: str, second: str) -> bool:
    return sorted(first.replace("-", " ").split()) == sorted(second.replace("-", " ").split())


def written_apart(words: list[str], language: str) -> list[str]:
    """Each way to cut a word into two others. `the rapist` and `may be` are no compounds."""
    firsts = {word for word in words if len(word) >= _SHORTEST_PART and "-" not in word} - function_words(language)
    particles = [*language_facts(language).particles, *language_facts(language).compounding]
    return [
        f"{word[:cut]} {word[cut:]}"
        for word in words
        for cut in range(_SHORTEST_PART, len(word) - 1)
        if word[:cut] in firsts
        and (word[cut:] in firsts or (word[cut:] in particles and _is_verb(word[:cut], language)))
    ]


def _is_verb(word: str, language: str) -> bool:
    return any(tag.startswith("VB") for _, tag in readings(word, language))
