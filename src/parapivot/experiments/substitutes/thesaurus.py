"""Making the bundled lexicon's thesaurus, from WordNet and the training sets."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats
from parapivot.core.morphology import stems
from parapivot.core.stop_words import stop_words
from parapivot.corpus.datasets.wordnet import WordNet
from parapivot.experiments.substitutes.targets import Target
from parapivot.lexicon.substitute.counting import factorised
from parapivot.lexicon.substitute.thesaurus import KINDS, Link, Thesaurus

Links = dict[str, dict[str, Link]]
_LETTERS = {"n": "N", "v": "V", "a": "J", "r": "R"}
_POINTERS = {"&": "similar", "^": "similar", "$": "similar", "@": "broader", "~": "narrower", "!": "opposite"}
_NEAR_POINTERS = ("&", "^", "$", "@", "\\")  # the last leads from an adverb to its adjective
_TARGETS_A_PASSAGE = 500
_FEWEST_HOLDERS = 5
_DIMENSIONS = 128
_MOST_NARROWER = 12  # a sense with more narrower ones than this is a category, and they are no substitutes
_LONGEST_DEFINITION = 3  # words


def wordnet_links(wordnet: WordNet, vocabulary: Collection[str]) -> Links:
    """Each pair's closest link. Substitutes are made of the vocabulary's words; a rarer word gets its first senses'."""
    ranks = {word: wordnet.senses(word) for words in wordnet.words.values() for word in words}
    links: Links = defaultdict(dict)
    for synset, words in wordnet.words.items():
        related = [
            (KINDS.index(kind), other, min(ranks.get(other, {}).get(where, 9), 9))
            for kind, where, other in _related(wordnet, synset)
            if all(part in vocabulary for part in other.split(" "))
        ]
        for word in words:
            is_common, sense = word in vocabulary, min(ranks[word].get(synset, 9), 9)
            for kind, other, other_sense in related:
                if other != word and (is_common or _suits_rare_word(word, synset, KINDS[kind], sense)):
                    row, link = links[f"{word}.{_LETTERS[synset[0]]}"], Link(kind, sense, other_sense)
                    row[other] = min(row.get(other, link), link, key=_distance)
    return links


def meaning_vectors(wordnet: WordNet, words: list[str], seed: int) -> Floats:
    """A vector for each word from the definitions and the neighbours of its senses, the first senses counting most."""
    synsets = {synset: row for row, synset in enumerate(wordnet.words)}
    senses = [
        (row, synsets[synset], 1 / (1 + rank))
        for row, word in enumerate(words)
        if word not in stop_words("en")
        for synset, rank in wordnet.senses(word).items()
    ]
    clues: dict[str, int] = {}
    mentions = []
    for synset, row in synsets.items():
        defining = [word for word in re.findall("[a-z]+", wordnet.glosses[synset]) if word not in stop_words("en")]
        texts, weights = [*wordnet.words[synset], *defining], [1.0] * len(wordnet.words[synset]) + [0.5] * len(defining)
        for stem, weight in zip(stems(texts, "en"), weights, strict=True):
            mentions.append((row, clues.setdefault(stem, len(clues)), weight))
    near = [(row, row, 1.0) for row in synsets.values()]
    near += [
        (row, synsets[other], 0.5)
        for synset, row in synsets.items()
        for symbol, other, _ in wordnet.pointers[synset]
        if symbol in _NEAR_POINTERS
    ]
    matrix = _matrix(senses, len(words), len(synsets)) @ _matrix(near, len(synsets), len(synsets))
    matrix = (matrix @ _matrix(mentions, len(synsets), len(clues))).sqrt()
    holders = np.bincount(matrix.indices, minlength=len(clues))
    shared = np.flatnonzero(holders >= _FEWEST_HOLDERS)
    rarity = sparse.diags_array(np.log(len(words) / holders[shared]))
    return factorised(matrix[:, shared] @ rarity, _DIMENSIONS, seed)[0]


def _matrix(cells: list[tuple[int, int, float]], *shape: int) -> sparse.csr_array:
    rows, columns, values = zip(*cells, strict=True)
    return sparse.csr_array((values, (rows, columns)), shape)


def passage(target: Target) -> int:
    """CoInCo numbers its targets in the order of its documents."""
    return int(target.item) // _TARGETS_A_PASSAGE


def count_given(targets: Iterable[Target]) -> tuple[Counter[str], dict[tuple[str, str, str], float]]:
    """The number of passages by headword, and by lemma, the letter of its tag and a substitute that people gave.

    A word keeps its sense within a passage, so its targets there share one vote. One person's word is half of that.
    """
    groups = defaultdict(list)
    for target in targets:
        groups[*target.headword, passage(target)].append(target)
    asked: Counter[str] = Counter()
    given: dict[tuple[str, str, str], float] = defaultdict(float)
    for (word, letter, _), group in groups.items():
        asked[f"{word}.{letter}"] += 1
        for target in group:
            for substitute, people in target.given.items():
                given[word, letter, substitute] += min(people / 2, 1) / len(group)
    return asked, given


def with_given(links: Links, targets: Iterable[Target]) -> Thesaurus:
    """The links, and the substitutes that people gave for the targets."""
    asked, given = count_given(targets)
    joined = defaultdict(dict, {head: dict(row) for head, row in links.items()})
    for word, letter, substitute in list(given):
        for first, second in ((word, substitute), (substitute, word)):
            row = joined[f"{first}.{letter}"]
            link = row.get(second, Link(KINDS.index("none")))
            row[second] = link._replace(given=given[first, letter, second], given_back=given[second, letter, first])
    return Thesaurus.of(joined, asked)


def _related(wordnet: WordNet, synset: str) -> Iterator[tuple[str, str, str]]:
    """The kind of link, the synset that it leads to, and a word of that."""
    pointers = [(_POINTERS[symbol], other) for symbol, other, _ in wordnet.pointers[synset] if symbol in _POINTERS]
    is_category = sum(kind == "narrower" for kind, _ in pointers) > _MOST_NARROWER
    for kind, other in [("synonym", synset), *pointers]:
        if kind != "narrower" or not is_category:
            yield from ((kind, other, word) for word in wordnet.words[other])
    definition = wordnet.glosses[synset].split(" ")
    if len(definition) <= _LONGEST_DEFINITION or synset[0] != "n":
        yield from (("defining", synset, word) for word in definition[:2] if word not in stop_words("en"))


def _suits_rare_word(word: str, synset: str, kind: str, sense: int) -> bool:
    if " " in word and synset[0] == "n":
        return kind == "synonym"
    return kind != "narrower" and sense < 2


def _distance(link: Link) -> float:
    return -1 if KINDS[int(link.kind)] == "opposite" else 1.5 * link.kind + link.sense + link.other_sense / 2
