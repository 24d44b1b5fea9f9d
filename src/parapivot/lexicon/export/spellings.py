"""The ways in which the text spells one term. They need no shared translation, so rare terms are found too."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.languages import base_language
from parapivot.core.morphology import english_readings
from parapivot.core.stop_words import stop_words
from parapivot.lexicon.export.stored_text import StoredText
from parapivot.scores.relations.spelling import spelling_keys

_WORD = r"^\pL[\pL\pM\pN]*(-[\pL\pM\pN]+)*$"
_SHORTEST_WORD = 4
_SHORTEST_PART = 3
_PARTICLES = {"up", "out", "off", "in", "over"}  # stop words that may follow a verb in a compound: set up, log in


class Spellings(NamedTuple):
    first: str
    second: str
    uses: int  # of the rarer one


def spellings(text: StoredText) -> list[Spellings]:
    """Such as tumour and tumor, or health care and healthcare. A hyphen and a space are the same to an engine."""
    vocabulary = text.lowered.vocabulary
    words = vocabulary.filter(pc.match_substring_regex(vocabulary, _WORD)).to_pylist()
    apart = _written_apart(words, text.language)
    terms = [word for word in words if len(word) >= _SHORTEST_WORD]
    terms += [phrase for phrase, count in zip(apart, text.uses(apart).counts, strict=True) if count]
    groups = defaultdict(list)
    for term, key in zip(terms, spelling_keys(pa.array(terms, pa.string()), text.language).to_pylist(), strict=True):
        groups[key].append(term)
    pairs = [pair for group in groups.values() for pair in combinations(group, 2) if not same_to_engines(*pair)]
    uses = text.uses([term for pair in pairs for term in pair]).counts.reshape(-1, 2).min(axis=1)
    return [Spellings(first, second, rarer) for (first, second), rarer in zip(pairs, uses.tolist(), strict=True)]


def same_to_engines(first: str, second: str) -> bool:
    return sorted(first.replace("-", " ").split()) == sorted(second.replace("-", " ").split())


def _written_apart(words: list[str], language: str) -> list[str]:
    """Each way to cut a word into two others. `the rapist` and `may be` are no compounds."""
    firsts = {word for word in words if len(word) >= _SHORTEST_PART and "-" not in word} - stop_words(language)
    particles = _PARTICLES if base_language(language) == "en" else set()
    return [
        f"{word[:cut]} {word[cut:]}"
        for word in words
        for cut in range(_SHORTEST_PART, len(word) - 1)
        if word[:cut] in firsts and (word[cut:] in firsts or (word[cut:] in particles and _is_verb(word[:cut])))
    ]


def _is_verb(word: str) -> bool:
    return any(tag.startswith("VB") for _, tag in english_readings(word))
