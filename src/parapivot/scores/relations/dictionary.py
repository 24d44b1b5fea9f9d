"""What WordNet says of two English phrases. It labels the training pairs, and corrects the bundled lexicon."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import pyarrow as pa

from parapivot.corpus.datasets.wordnet import WordNet

#: Rarer senses make nearly any two common verbs synonyms.
_COMMON_SENSES = 4
#: Larger clusters of adjectives are lists, such as all the ordinals, which WordNet opposes to all the cardinals.
_LARGEST_CLUSTER = 70


class _Entry(NamedTuple):
    bases: set[str]
    antonyms: set[str]
    senses: set[str]
    common_senses: set[str]
    main_senses: set[str]  # the first of each part of speech
    similar: set[str]  # this and the rest are synsets
    hypernyms: set[str]
    opposed: set[str]  # the antonyms', and for an adjective the whole opposite cluster


class Dictionary:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet, self._antonyms = wordnet, defaultdict(set)
        for word, antonym in wordnet.antonyms():
            self._antonyms[word].add(antonym)
            self._antonyms[antonym].add(word)
        self._entry = cache(self._look_up)

    def __contains__(self, phrase: str) -> bool:
        return bool(self._entry(phrase).senses)

    def are_antonyms(self, phrase: str, paraphrase: str) -> bool:
        """Whether WordNet lists the two as antonyms, in any inflection."""
        return not self._entry(phrase).antonyms.isdisjoint(self._entry(paraphrase).bases)

    def relation(self, phrase: str, paraphrase: str) -> str | None:
        first, second = self._entry(phrase), self._entry(paraphrase)
        if self.are_antonyms(phrase, paraphrase):
            return "opposite"
        if first.common_senses & (second.common_senses | second.similar):
            return "synonym"
        if first.opposed & second.main_senses and not first.senses & (second.senses | second.similar):
            return "opposite"
        if first.hypernyms & second.common_senses:
            return "broader"
        if second.hypernyms & first.common_senses:
            return "narrower"
        return None

    def _look_up(self, phrase: str) -> _Entry:
        ranks, bases = self._wordnet.senses(phrase), self._wordnet.base_forms(phrase)
        senses, common = set(ranks), {synset for synset, rank in ranks.items() if rank < _COMMON_SENSES}
        main = {synset for synset, rank in ranks.items() if rank == 0}
        heads = {head for head in self._pointed(main, "&") if len(self._pointed({head}, "&")) < _LARGEST_CLUSTER}
        opposed = self._pointed(main | heads, "!")
        return _Entry(
            bases,
            {antonym for base in bases for antonym in self._antonyms.get(base, ())},
            senses,
            common,
            main,
            self._pointed(common, "&"),
            self._pointed(common, "@"),
            opposed | self._pointed(opposed, "&"),
        )

    def _pointed(self, synsets: set[str], symbol: str) -> set[str]:
        return {other for synset in synsets for kind, other, _ in self._wordnet.pointers[synset] if kind == symbol}


def corrected(phrases: pa.Array, paraphrases: pa.Array, relations: pa.Array, wordnet: WordNet) -> pa.Array:
    """The relations, with WordNet's in place of the model's guesses wherever it has one."""
    dictionary = Dictionary(wordnet)

    def correct(phrase: str, paraphrase: str, relation: str) -> str:
        listed = dictionary.relation(phrase, paraphrase)
        if listed == "opposite" and (relation != "spelling" or dictionary.are_antonyms(phrase, paraphrase)):
            return listed
        if listed == "synonym" and relation in ("opposite", "related", "broader", "narrower"):
            return listed
        return listed if listed and relation == "related" else relation

    columns = (column.to_pylist() for column in (phrases, paraphrases, relations))
    return pa.array(list(map(correct, *columns)), pa.string())
