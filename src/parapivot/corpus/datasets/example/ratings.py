"""Synthetic ratings. No one gave them: they follow from how two phrases or sentences were built."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from random import Random
from statistics import fmean
from typing import NamedTuple

from parapivot.core.keys import phrase_keys
from parapivot.corpus.datasets.example.grammar import Sentence, Writer
from parapivot.corpus.datasets.example.vocabulary import (
    ANTONYMS,
    CONCEPTS,
    INFLECTIONS,
    POLYSEMOUS_PIVOTS,
    SYNONYMS,
    WORDINGS,
)
from parapivot.corpus.tokenise.rules import tokenise_sentence

#: The meaning and the grammar of a substitution, on the 5-point scales, before noise.
_SCORES = {
    "synonym": (4.7, 4.8),
    "inflection": (3.8, 2.8),
    "extra word": (3.6, 2.0),
    "loose": (2.6, 4.6),
    "antonym": (1.5, 4.8),
    "other sense": (1.2, 3.8),
    "unrelated": (1.1, 3.8),
    "other kind": (1.0, 1.2),
}
_NOISE = 0.45
_RATINGS_A_PAIR = 5
_EXTRA_WORD = {"noun": "the {}", "actor": "the {}", "verb": "to {}", "attitude": "{} to", "quantity": "a {}"}
_STUDY_SENTENCES = 3
STUDY_PHRASES = (
    *("huge amount of", "great deal of", "thrown into jail", "put an end to", "do away with", "in my opinion"),
    *("step by step", "of course", "bring down", "turn down", "look into", "locked up", "without delay"),
    *("reluctant", "willing", "cultural", "hardware", "price", "prices", "country", "proposal", "goal"),
    *("reduce", "accept", "buy", "begin", "important", "expensive", "essential", "quickly"),
)


class StudyItem(NamedTuple):
    item: str
    phrase: str
    candidate: str
    sentence_hash: str
    start: int
    end: int
    meaning: int
    grammar: int


def _candidates(phrase: str, rng: Random) -> dict[str, str]:
    """Phrases that might be taken for paraphrases, each with its true relation."""
    concept = WORDINGS[phrase]
    senses = [name for pair in POLYSEMOUS_PIVOTS.values() if concept.name in pair for name in pair]
    strangers = [wording for wording, other in WORDINGS.items() if other != concept]
    same_kind = [wording for wording in strangers if WORDINGS[wording].kind == concept.kind]
    other_kind = [wording for wording in strangers if _part_of_speech(wording) != _part_of_speech(phrase)]
    related = {
        "synonym": SYNONYMS.get(phrase, ()),
        "inflection": [form for wording in concept.english[:2] for form in INFLECTIONS.get(wording, ())],
        "extra word": [_EXTRA_WORD[concept.kind].format(phrase)] if concept.kind in _EXTRA_WORD else [],
        "loose": concept.loose,
        "antonym": ANTONYMS.get(phrase, ()),
        "other sense": [word for name in senses if name != concept.name for word in CONCEPTS[name].english],
        "unrelated": rng.sample(same_kind, 2),
        "other kind": rng.sample(other_kind, 1),
    }
    relations: dict[str, str] = {}
    for relation, candidates in related.items():
        for candidate in candidates:
            relations.setdefault(candidate, relation)
    return relations


def _part_of_speech(wording: str) -> str:
    concept = WORDINGS[wording]
    if concept.kind in ("topic", "quality", "attitude", "verdict", "fate"):
        return "adjective"
    return "noun" if concept.is_noun else "adverb" if concept.kind in ("future", "past", "opener") else concept.kind


def _rate(score: float, rng: Random) -> int:
    return min(5, max(1, round(rng.gauss(score, _NOISE))))


def rated_pairs(phrases: list[str], rng: Random) -> Iterator[str]:
    """Lines in the format of the PPDB judgments: mean, label, phrase, paraphrase, single ratings."""
    for phrase in phrases:
        candidates = list(_candidates(phrase, rng).items())
        rng.shuffle(candidates)
        for candidate, relation in candidates:
            ratings = sorted(float(_rate(_SCORES[relation][0], rng)) for _ in range(_RATINGS_A_PAIR))
            yield f"{fmean(ratings):.1f}\t[X]\t{phrase}\t{candidate}\t{','.join(map(str, ratings))}"


def study_items(bitext: list[Sentence], rng: Random) -> list[StudyItem]:
    """Substitutions into sentences of the bitext."""
    sentences_with = defaultdict(list)
    for sentence in bitext:
        for wording in sentence.wordings:
            sentences_with[wording].append(sentence.english)
    items: list[StudyItem] = []
    for phrase in STUDY_PHRASES:
        relations = _candidates(phrase, rng)
        # Three synonyms at most, and one candidate of every other relation
        chosen = {relation: candidate for candidate, relation in reversed(relations.items())}
        candidates = sorted({*SYNONYMS[phrase][:3], *chosen.values()})
        for tokens, start, end in _occurrences(phrase, sentences_with[phrase]):
            key = phrase_keys(["".join(tokens)])[0]
            for candidate in candidates:
                meaning, grammar = _SCORES[relations[candidate]]
                if start and tokens[start - 1] == ("a" if candidate[0] in "aeiou" else "an"):
                    grammar = min(grammar, 3)
                ratings = _rate(meaning, rng), _rate(grammar, rng)
                items.append(StudyItem(f"x{len(items):04}", phrase, candidate, f"{key:016x}", start, end, *ratings))
    return items


def _occurrences(phrase: str, sentences: list[str]) -> list[tuple[list[str], int, int]]:
    """The tokens and the span, for the first few sentences that have the phrase just once."""
    words, found = phrase.split(), []
    for sentence in sentences:
        tokens = [token.lower() for token in tokenise_sentence(sentence)]
        starts = [start for start in range(len(tokens)) if tokens[start : start + len(words)] == words]
        if len(starts) == 1:
            found.append((tokens, starts[0], starts[0] + len(words)))
        if len(found) == _STUDY_SENTENCES:
            break
    return found


def similar_sentences(rng: Random) -> tuple[str, str, float]:
    """Two sentences and their similarity from 0 to 5: the Dice coefficient of their concepts."""
    choices = [rng.random() for _ in range(32)]
    changed_share = rng.choice((0, 0.1, 0.2, 0.3, 0.5))
    changed = [rng.random() if rng.random() < changed_share else choice for choice in choices]
    first, second = (Writer(cycle(draws).__next__, rng).sentence() for draws in (choices, changed))
    dice = 2 * len(first.concepts & second.concepts) / (len(first.concepts) + len(second.concepts))
    return first.english, second.english, 5 * dice
