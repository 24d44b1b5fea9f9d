"""Making the bundled lexicon's thesaurus, from WordNet and the training sets."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats
from parapivot.core.matrices import factorised, unit
from parapivot.experiments.substitutes.targets import Target
from parapivot.language.facts import function_words
from parapivot.language.morphology import stems
from parapivot.language.senses import Senses
from parapivot.scores.encoder import encode
from parapivot.substitute.language_model import LanguageModel
from parapivot.substitute.thesaurus import KINDS, Link, Thesaurus

Links = dict[str, dict[str, Link]]
_LETTERS = {"n": "N", "v": "V", "a": "J", "r": "R"}
_TARGETS_A_PASSAGE = 500
_FEWEST_HOLDERS = 5
_DEFINED_DIMENSIONS, _DIMENSIONS = 128, 96
_DEFINED_WEIGHT = 0.7


def wordnet_links(senses: Senses, vocabulary: Collection[str]) -> Links:
    """Each pair's closest link. Substitutes are made of the vocabulary's words; a rarer word gets its first senses'."""
    wordnet = senses.wordnet
    ranks = {word: wordnet.senses(word) for words in wordnet.words.values() for word in words}
    links: Links = defaultdict(dict)
    for synset, words in wordnet.words.items():
        related = [
            (KINDS.index(kind), other, min(ranks.get(other, {}).get(where, 9), 9))
            for kind, other, where, _ in senses.neighbours(synset)
            if all(part in vocabulary for part in other.split(" "))
        ]
        for word in words:
            is_common, sense = word in vocabulary, min(ranks[word].get(synset, 9), 9)
            for kind, other, other_sense in related:
                if other != word and (is_common or _suits_rare_word(word, synset, KINDS[kind], sense)):
                    row, link = links[f"{word}.{_LETTERS[synset[0]]}"], Link(kind, sense, other_sense)
                    row[other] = min(row.get(other, link), link, key=_distance)
    return links


def meaning_vectors(senses: Senses, words: list[str], encoder: dict[str, Path], model: dict[str, Path]) -> Floats:
    """The principal components of each word's vectors from WordNet, from the encoder and from the language model."""
    views = [_defined_vectors(senses, words), encode(words, encoder), LanguageModel.load(model).word_vectors(words)]
    centred = [unit(unit(view) - unit(view).mean(axis=0)) * np.any(view, axis=1, keepdims=True) for view in views]
    joined = np.hstack([_DEFINED_WEIGHT * centred[0], *centred[1:]])
    return joined @ np.linalg.eigh(joined.T @ joined).eigenvectors[:, : -_DIMENSIONS - 1 : -1]


def _defined_vectors(senses: Senses, words: list[str]) -> Floats:
    """A vector for each word from the definitions and the neighbours of its senses, the first senses counting most."""
    wordnet, small = senses.wordnet, function_words("en")
    clues: dict[str, int] = {}
    mentions = []
    for row, (synset, members) in enumerate(wordnet.words.items()):
        defining = [word for word in re.findall("[a-z]+", wordnet.glosses[synset]) if word not in small]
        for place, stem in enumerate(stems([*members, *defining], "en")):
            mentions.append((1 if place < len(members) else 0.5, row, clues.setdefault(stem, len(clues))))
    weights, *cells = zip(*mentions, strict=True)
    own = senses.weights("" if word in small else word for word in words)
    near = own + own @ (senses.steps["similar"] + senses.steps["broader"] + senses.steps["derived"]) / 2
    matrix = (near @ sparse.csr_array((weights, tuple(cells)))).sqrt()
    holders = np.bincount(matrix.indices, minlength=len(clues))
    shared = np.flatnonzero(holders >= _FEWEST_HOLDERS)
    rarity = sparse.diags_array(np.log(len(words) / holders[shared]))
    return factorised(matrix[:, shared] @ rarity, _DEFINED_DIMENSIONS)[0]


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


def _suits_rare_word(word: str, synset: str, kind: str, sense: int) -> bool:
    if " " in word and synset[0] == "n":
        return kind == "synonym"
    return kind != "narrower" and sense < 2


def _distance(link: Link) -> float:
    return -1 if KINDS[int(link.kind)] == "opposite" else 1.5 * link.kind + link.sense + link.other_sense / 2
