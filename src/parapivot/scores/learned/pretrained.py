"""The ranker's features that come from WordNet and the sentence encoder."""

import operator
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.scores.learned.encoder import encode
from parapivot.scores.learned.relations import NAMES, wordnet_relations
from parapivot.scores.pairs import Pairs


class Encoded(NamedTuple):
    features: dict[str, Floats]
    views: dict[str, Floats]  # for each way of encoding a pair, the inputs of a linear head


def cores(phrase: str, paraphrase: str) -> tuple[str, str]:
    """The two without the words that both start or end with, unless nothing would be left of one."""
    first, second = phrase.split(), paraphrase.split()
    start = _common_start(first, second)
    end = _common_start(first[start:][::-1], second[start:][::-1])
    rests = " ".join(first[start : len(first) - end]), " ".join(second[start : len(second) - end])
    return rests if all(rests) else (phrase, paraphrase)


def _common_start(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(operator.eq, first, second)))


def encode_pairs(phrases: Sequence[str], paraphrases: Sequence[str], wordnet: Path, threads: int = 1) -> Encoded:
    relations, whole = wordnet_relations(wordnet), list(zip(phrases, paraphrases, strict=True))
    differing = [cores(*pair) for pair in whole]
    described = [(relations.described(first), relations.described(second)) for first, second in differing]
    views = {"whole": whole, "core": differing, "described": described}
    texts = {
        text: row
        for row, text in enumerate(sorted({text for view in views.values() for pair in view for text in pair}))
    }
    vectors = encode(list(texts), threads)

    related = np.array([relations.between(*pair) for pair in differing], np.float32).reshape(-1, len(NAMES))
    encoded = Encoded({f"wordnet.{name}": column for name, column in zip(NAMES, related.T, strict=True)}, {})
    for name, view in views.items():
        first, second = (vectors[[texts[pair[side]] for pair in view]] for side in (0, 1))
        encoded.features[f"encoder.{name}_cosine"] = np.sum(first * second, axis=1)
        encoded.views[name] = np.hstack([20 * first * second, np.abs(first - second), (first + second) / 2])
    return encoded


def head_features(views: dict[str, Floats], heads: dict[str, Floats]) -> dict[str, Floats]:
    return {f"encoder.{name}_head": np.einsum("pd,d->p", views[name], weights) for name, weights in heads.items()}


def pretrained_features(pairs: Pairs, heads: dict[str, Floats]) -> dict[str, Floats]:
    phrases, paraphrases = (texts.to_pylist() for texts in pairs.texts())
    encoded = encode_pairs(phrases, paraphrases, pairs.evidence.sources.wordnet, pairs.evidence.threads)
    return encoded.features | head_features(encoded.views, heads)
