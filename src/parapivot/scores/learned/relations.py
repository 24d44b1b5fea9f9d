"""Features from WordNet: how two words or fixed phrases are related."""

import math
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from parapivot.corpus.datasets.wordnet import WordNet

NAMES = [
    *("synonym", "near", "near_near", "antonym", "up", "down", "common_depth", "in_gloss", "gloss_overlap"),
    *("same_lemma", "same_part", "fewer_senses", "more_senses"),
]
_NEAR = {"&", "+", "\\", "^", "$", "=", "*", ">", "<", "@", "~", "@i", "~i"}
_SENSES = 8


class _Entry(NamedTuple):
    senses: dict[str, int]  # each synset's rank
    near: dict[str, int]  # synsets one pointer away, with the rank of the sense that leads there
    opposites: set[str]
    ancestors: dict[str, int]  # steps up
    lemmas: set[str]
    gloss: set[str]


class Relations:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self._entry = lru_cache(100_000)(self._look_up)

    def _look_up(self, phrase: str) -> _Entry:
        wordnet, senses = self.wordnet, self.wordnet.senses(phrase)
        near, opposites = dict(senses), set()
        for synset, rank in senses.items():
            for symbol, other, _ in wordnet.pointers[synset]:
                if symbol == "!":
                    opposites |= {other, *(similar for kind, similar, _ in wordnet.pointers[other] if kind == "&")}
                elif symbol in _NEAR:
                    near[other] = min(rank, near.get(other, rank))
        common = [synset for synset, rank in senses.items() if rank < _SENSES]
        ancestors: dict[str, int] = {}
        level, steps = set(common), 0
        while level := level - ancestors.keys():
            ancestors |= dict.fromkeys(level, steps)
            level = {other for synset in level for symbol, other, _ in wordnet.pointers[synset] if symbol[0] == "@"}
            steps += 1
        lemmas = {word for synset in senses for word in wordnet.words[synset] if word[:3] == phrase[:3]}
        gloss = {word[:6] for synset in common for word in wordnet.glosses[synset].split() if len(word) > 3}
        return _Entry(senses, near, opposites, ancestors, lemmas, gloss)

    def between(self, phrase: str, paraphrase: str) -> list[float]:
        """The values of `NAMES`. A relation is the stronger the commoner the senses that have it."""
        first, second = self._entry(phrase), self._entry(paraphrase)
        if not first.senses or not second.senses:
            return [math.nan] * len(NAMES)

        def strength(left: dict[str, int], right: dict[str, int]) -> float:
            return max((1 / (1 + left[synset] + right[synset]) for synset in left.keys() & right.keys()), default=0)

        return [
            strength(first.senses, second.senses),
            max(strength(first.near, second.senses), strength(first.senses, second.near)),
            strength(first.near, second.near),
            bool(first.opposites & second.senses.keys() or second.opposites & first.senses.keys()),
            min((first.ancestors[s] for s in first.ancestors.keys() & second.senses.keys()), default=20),
            min((second.ancestors[s] for s in second.ancestors.keys() & first.senses.keys()), default=20),
            min(
                (first.ancestors[s] + second.ancestors[s] for s in first.ancestors.keys() & second.ancestors.keys()),
                default=20,
            ),
            (phrase[:6] in second.gloss) + (paraphrase[:6] in first.gloss),
            len(first.gloss & second.gloss) / math.sqrt(len(first.gloss) * len(second.gloss) or 1),
            bool(first.lemmas & second.lemmas),
            bool({synset[0] for synset in first.senses} & {synset[0] for synset in second.senses}),
            min(len(first.senses), len(second.senses)),
            max(len(first.senses), len(second.senses)),
        ]

    def described(self, phrase: str) -> str:
        """The phrase with the synonyms and gloss of its commonest senses, which tell an encoder of rare words."""
        commonest = [synset for synset, rank in self._entry(phrase).senses.items() if rank == 0][:2]
        return ": ".join(
            [phrase, *(f"{', '.join(self.wordnet.words[s][:4])}, {self.wordnet.glosses[s]}" for s in commonest)]
        )


@cache
def wordnet_relations(wordnet: Path) -> Relations:
    return Relations(WordNet(wordnet))
