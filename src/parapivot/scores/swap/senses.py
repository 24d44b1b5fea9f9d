"""What WordNet adds to `swap` for English: more candidates, and how two phrases' senses are related."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, find
from parapivot.core.keys import phrase_keys
from parapivot.core.morphology import english_readings
from parapivot.corpus.datasets.wordnet import WordNet
from parapivot.monolingual.contexts.matrix import ContextMatrix
from parapivot.scores.learned.relations import wordnet_relations
from parapivot.scores.swap.vocabulary import Vocabulary

_SENSES = 4  # of each part of speech, give their synonyms as candidates
_NEAR_SENSES = 2  # also give the commonest words of broader and similar synsets
_MIN_COUNT = 10  # of a candidate's lemma, in the monolingual text
_POINTERS = {"broader": "@", "similar": "&^$", "opposite": "!"}


def senses_of(phrase: str, wordnet: WordNet) -> dict[str, int]:
    """Each synset with its rank. Unlike WordNet's own rules, this also finds `give up` for gave up."""
    first, _, rest = phrase.partition(" ")
    senses = wordnet.senses(phrase)
    for lemma, tag in english_readings(first) if rest else ():
        if tag.startswith("VB"):
            senses |= {synset: rank for synset, rank in wordnet.senses(f"{lemma} {rest}").items() if synset[0] == "v"}
    return senses


def wordnet_lemmas(vocabulary: Vocabulary, folder: Path) -> sparse.csr_array:
    """For each lemma, the others that WordNet puts in or beside its commoner senses."""
    wordnet, rows = wordnet_relations(folder).wordnet, np.flatnonzero(vocabulary.is_content)
    words = vocabulary.words.take(rows).to_pylist()
    pairs = [(row, other) for row, word in zip(rows, words, strict=True) for other in _near_words(wordnet, word)]
    others = find(vocabulary.keys, phrase_keys([other for _, other in pairs]))
    firsts, seconds = vocabulary.lemma_ids[[row for row, _ in pairs]], vocabulary.lemma_ids[others]
    kept = (others >= 0) & (firsts != seconds) & (vocabulary.by_lemma(vocabulary.counts)[seconds] >= _MIN_COUNT)
    shape = vocabulary.lemma_count, vocabulary.lemma_count
    return sparse.csr_array((np.ones(kept.sum(), np.float32), (firsts[kept], seconds[kept])), shape)


def _near_words(wordnet: WordNet, word: str) -> Iterator[str]:
    for synset, rank in wordnet.senses(word).items():
        if rank < _SENSES and word in wordnet.words[synset]:
            yield from wordnet.words[synset]
            for symbol, other, _ in wordnet.pointers[synset] if rank < _NEAR_SENSES else ():
                if symbol in _POINTERS["broader"] + _POINTERS["similar"]:
                    yield from wordnet.words[other][:2]


class SenseComparer:
    """For a fixed list of phrases. A sense weighs the less the lower WordNet ranks it."""

    def __init__(self, phrases: list[str], folder: Path) -> None:
        wordnet = wordnet_relations(folder).wordnet
        ids = {synset: number for number, synset in enumerate(wordnet.words)}
        senses = [senses_of(phrase, wordnet) for phrase in phrases]
        weights = _matrix(({ids[synset]: 1 / (1 + rank) for synset, rank in each.items()} for each in senses), len(ids))
        steps = {name: _steps(wordnet, ids, symbols) for name, symbols in _POINTERS.items()}
        shares = sparse.diags_array(1 / weights.power(2).sum(axis=1).clip(min=1)) @ weights.power(2)
        similar = shares @ steps["similar"]
        views = {
            "shares": shares,
            "all": weights.sign(),
            "broader": shares @ steps["broader"],
            "similar": similar,
            "opposite": (weights + similar) @ steps["opposite"],
            "wide": shares + similar,
            "defined": _defined_by(wordnet, ids, phrases, senses),
        }
        self._starts = {name: place * len(phrases) for place, name in enumerate(views)}
        self._views = ContextMatrix.from_sparse(sparse.vstack(list(views.values()), format="csr"))
        self._counts = np.diff(weights.indptr)

    def features(self, firsts: Ints, seconds: Ints) -> dict[str, Floats]:
        """NaN unless WordNet has both phrases."""

        def product(first_view: str, second_view: str) -> Floats:
            return self._views.dot_products(firsts + self._starts[first_view], seconds + self._starts[second_view])

        features = {
            "synonym": product("shares", "shares"),
            "first_synonym": product("shares", "all"),
            "second_synonym": product("all", "shares"),
            "shared_senses": product("all", "all"),
            "broader": product("broader", "shares"),
            "narrower": product("shares", "broader"),
            "sibling": product("broader", "broader"),
            "near": product("similar", "shares"),
            "wide": product("wide", "wide"),
            "opposite": product("opposite", "wide"),
            "defines_first": product("shares", "defined"),
            "defines_second": product("defined", "shares"),
        }
        known = (self._counts[firsts] > 0) & (self._counts[seconds] > 0)
        counts = {"first_senses": self._counts[firsts], "second_senses": self._counts[seconds]}
        return {name: np.where(known, column, np.nan) for name, column in features.items()} | counts


def _steps(wordnet: WordNet, ids: dict[str, int], symbols: str) -> sparse.csr_array:
    rows = ({ids[other]: 1.0 for symbol, other, _ in wordnet.pointers[synset] if symbol in symbols} for synset in ids)
    return _matrix(rows, len(ids))


def _defined_by(
    wordnet: WordNet, ids: dict[str, int], phrases: list[str], senses: list[dict[str, int]]
) -> sparse.csr_array:
    """For each phrase, the synsets whose gloss has its lemma. A short gloss counts for more."""
    glosses: dict[str, dict[int, float]] = {}
    for synset, number in ids.items():
        words = wordnet.glosses[synset].replace(",", " ").split()
        for word in words:
            glosses.setdefault(word, {})[number] = 1 / len(words)
    lemmas = (min((lemma for lemma, _ in english_readings(phrase)), key=len, default=phrase) for phrase in phrases)
    return _matrix((glosses.get(lemma, {}) if own else {} for lemma, own in zip(lemmas, senses, strict=True)), len(ids))


def _matrix(rows: Iterable[dict[int, float]], width: int) -> sparse.csr_array:
    columns: list[int] = []
    values: list[float] = []
    offsets = [0]
    for row in rows:
        columns += row
        values += row.values()
        offsets.append(len(columns))
    return sparse.csr_array(
        (np.array(values, np.float32), np.array(columns, np.int32), offsets), (len(offsets) - 1, width)
    )
