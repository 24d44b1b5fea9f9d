"""What WordNet says of English phrases and of pairs of them. A sense weighs the less the lower WordNet ranks it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, offsets_of
from parapivot.core.matrices import RowProducts, scaled
from parapivot.language.facts import function_words
from parapivot.language.inflection import readings
from parapivot.language.wordnet import WordNet

#: The pointers of each kind. `derived` leads from an adverb to its adjective, and from a verb to its noun.
_POINTERS = {"similar": "&^$", "broader": "@", "narrower": "~", "opposite": "!", "cluster": "&", "derived": "\\+"}
#: Rarer senses make nearly any two common verbs synonyms.
_COMMON_SENSES = 4
#: Larger clusters of adjectives are lists, such as all the ordinals, which WordNet opposes to all the cardinals.
_LARGEST_CLUSTER = 70
_MOST_NARROWER = 12  # a sense with more narrower ones than this is a category, and they are no substitutes
_LONGEST_DEFINITION = 3  # words


class Neighbour(NamedTuple):
    """A word in or beside a synset."""

    kind: str  # synonym, similar, broader, narrower, opposite, or defining: the start of a gloss
    word: str
    synset: str  # its own
    place: int  # among the words there


class Senses:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet, self._ids = wordnet, {synset: number for number, synset in enumerate(wordnet.words)}

    def ranks(self, phrase: str) -> dict[str, int]:
        """Each synset with its rank. Unlike WordNet's own rules, this also finds `give up` for gave up."""
        ranks = self.wordnet.senses(phrase)
        for lemma, tag in readings(phrase, "en") if " " in phrase else ():
            if tag.startswith("VB"):
                ranks |= {synset: rank for synset, rank in self.wordnet.senses(lemma).items() if synset[0] == "v"}
        return ranks

    def weights(self, phrases: Iterable[str]) -> sparse.csr_array:
        """A row for each phrase, and a column for each synset: 1 for the commonest sense, 1/2 for the next."""
        ranks = map(self.ranks, phrases)
        return self._matrix({self._ids[synset]: 1 / (1 + rank) for synset, rank in own.items()} for own in ranks)

    @cached_property
    def steps(self) -> dict[str, sparse.csr_array]:
        """From synset to synset, by each kind of pointer."""
        pointers = self.wordnet.pointers.values()
        return {
            kind: self._matrix({self._ids[to]: 1 for symbol, to, _ in own if symbol in symbols} for own in pointers)
            for kind, symbols in _POINTERS.items()
        }

    def neighbours(self, synset: str) -> Iterator[Neighbour]:
        words, pointers = self.wordnet.words, self.wordnet.pointers[synset]
        linked = {
            kind: [other for symbol, other, _ in pointers if symbol in _POINTERS[kind]]
            for kind in ("similar", "broader", "narrower", "opposite")
        }
        if len(linked["narrower"]) > _MOST_NARROWER:
            del linked["narrower"]
        for kind, others in {"synonym": [synset], **linked}.items():
            yield from (Neighbour(kind, word, to, place) for to in others for place, word in enumerate(words[to]))
        gloss = self.wordnet.glosses[synset].split(" ")
        if len(gloss) <= _LONGEST_DEFINITION or synset[0] != "n":
            defining = (word for word in gloss[:2] if word not in function_words("en"))
            yield from (Neighbour("defining", word, synset, place) for place, word in enumerate(defining))

    def described(self, phrase: str) -> str:
        """The phrase with the synonyms and gloss of its commonest senses, which tell an encoder of rare words."""
        words, glosses = self.wordnet.words, self.wordnet.glosses
        commonest = [synset for synset, rank in self.ranks(phrase).items() if rank == 0][:2]
        return ": ".join([phrase, *(f"{', '.join(words[synset][:4])}, {glosses[synset]}" for synset in commonest)])

    def defined_by(self, phrases: Sequence[str]) -> sparse.csr_array:
        """For each phrase, the synsets whose gloss has its lemma. A short gloss counts for more."""
        lemmas = (min((lemma for lemma, _ in readings(phrase, "en")), key=len, default=phrase) for phrase in phrases)
        return self._matrix({} if word in function_words("en") else self._glosses.get(word, {}) for word in lemmas)

    def are_antonyms(self, phrase: str, paraphrase: str) -> bool:
        """Whether WordNet lists the two words themselves as antonyms, in any inflection."""
        antonyms = {antonym for base in self.wordnet.base_forms(phrase) for antonym in self._antonyms.get(base, ())}
        return bool(antonyms) and not antonyms.isdisjoint(self.wordnet.base_forms(paraphrase))

    @cached_property
    def _antonyms(self) -> dict[str, set[str]]:
        antonyms = defaultdict(set)
        for word, antonym in self.wordnet.antonyms():
            antonyms[word].add(antonym)
            antonyms[antonym].add(word)
        return antonyms

    @cached_property
    def _glosses(self) -> dict[str, dict[int, float]]:
        glosses: dict[str, dict[int, float]] = defaultdict(dict)
        for number, gloss in enumerate(self.wordnet.glosses.values()):
            for word in (words := gloss.replace(",", " ").split()):
                glosses[word][number] = 1 / len(words)
        return glosses

    def _matrix(self, rows: Iterable[dict[int, float]]) -> sparse.csr_array:
        rows = list(rows)
        columns = np.fromiter((column for row in rows for column in row), np.int32)
        values = np.fromiter((value for row in rows for value in row.values()), np.float32)
        return sparse.csr_array((values, columns, offsets_of(np.array([*map(len, rows)]))), (len(rows), len(self._ids)))


@cache
def wordnet_senses(folder: Path) -> Senses:
    return Senses(WordNet(folder))


class SenseComparer:
    """For pairs from a fixed list of phrases. Each view is a set of weighted synsets for each phrase."""

    def __init__(self, senses: Senses, phrases: list[str]) -> None:
        self._senses, self._phrases, weights, steps = senses, phrases, senses.weights(phrases), senses.steps
        shares = scaled(weights.power(2), 1 / weights.power(2).sum(axis=1).clip(min=1))
        common, main, similar = weights >= 1 / _COMMON_SENSES, weights >= 1, shares @ steps["similar"]
        is_head = np.diff(steps["cluster"].indptr) < _LARGEST_CLUSTER
        opposed = (main + main @ steps["cluster"] @ sparse.diags_array(is_head.astype(np.float32))) @ steps["opposite"]
        views = {
            "all": weights.sign(),
            "shares": shares,
            "similar": similar,
            "wide": shares + similar,
            "broader": shares @ steps["broader"],
            "derived": shares + shares @ steps["derived"],
            "opposite": (weights + similar) @ steps["opposite"],
            "defined": senses.defined_by(phrases),
            "main": main,
            "common": common,
            "common cluster": common + common @ steps["cluster"],
            "common broader": common @ steps["broader"],
            "opposed cluster": opposed + opposed @ steps["cluster"],
            "near": weights + common @ steps["cluster"],
        }
        self._starts = {name: place * len(phrases) for place, name in enumerate(views)}
        self._views = RowProducts(sparse.vstack(list(views.values()), format="csr", dtype=np.float32))
        self.sense_counts = np.diff(weights.indptr)

    def product(self, first_view: str, second_view: str, firsts: Ints, seconds: Ints) -> Floats:
        return self._views.between(firsts + self._starts[first_view], seconds + self._starts[second_view])

    def antonyms(self, firsts: Ints, seconds: Ints) -> np.ndarray:
        found, phrases = self.product("opposite", "all", firsts, seconds) > 0, self._phrases
        pairs = zip(firsts[found], seconds[found], strict=True)
        found[found] = [self._senses.are_antonyms(phrases[first], phrases[second]) for first, second in pairs]
        return found

    def relations(self, firsts: Ints, seconds: Ints) -> np.ndarray:
        """`synonym`, `broader`, `narrower` or `opposite`; or the empty string, where WordNet links no common senses."""

        def meet(first_view: str, second_view: str) -> np.ndarray:
            return self.product(first_view, second_view, firsts, seconds) > 0

        rules = [
            ("opposite", self.antonyms(firsts, seconds)),
            ("synonym", meet("common", "common cluster")),
            ("opposite", meet("opposed cluster", "main") & ~meet("all", "near")),
            ("broader", meet("common broader", "common")),
            ("narrower", meet("common", "common broader")),
        ]
        return np.select([holds for _, holds in rules], [name for name, _ in rules], "")
