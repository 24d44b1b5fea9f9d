"""What `learned` alone asks of the encoder: vectors of whole phrases, which take too long for a large lexicon."""

import operator
from itertools import takewhile

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.language.senses import wordnet_senses
from parapivot.scores.encoder import encode
from parapivot.scores.features.knowledge import Columns
from parapivot.scores.sources import Sources

#: For each way of encoding the pairs, the unit vectors of their two sides.
Views = dict[str, Floats]


def cores(phrase: str, paraphrase: str) -> tuple[str, str]:
    """The two without the words that both start or end with, unless nothing would be left of one."""
    first, second = phrase.split(), paraphrase.split()
    start = _common_start(first, second)
    end = _common_start(first[start:][::-1], second[start:][::-1])
    rests = " ".join(first[start : len(first) - end]), " ".join(second[start : len(second) - end])
    return rests if all(rests) else (phrase, paraphrase)


def _common_start(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(operator.eq, first, second)))


def encoded_views(phrases: list[str], paraphrases: list[str], sources: Sources, threads: int) -> Views:
    describe, whole = wordnet_senses(sources.wordnet).described, list(zip(phrases, paraphrases, strict=True))
    differing = [cores(*pair) for pair in whole]
    described = [(describe(first), describe(second)) for first, second in differing]
    views = {"whole": whole, "core": differing, "described": described}
    texts = sorted({text for view in views.values() for pair in view for text in pair})
    vectors, rows = encode(texts, sources.encoder, threads), {text: row for row, text in enumerate(texts)}
    return {name: vectors[[[rows[pair[side]] for pair in view] for side in (0, 1)]] for name, view in views.items()}


def head_inputs(view: Floats) -> Floats:
    first, second = view
    return np.hstack([20 * first * second, np.abs(first - second), (first + second) / 2])


def view_features(views: Views, heads: dict[str, Floats]) -> Columns:
    """Each view's cosine, and the sum that a linear head makes of it."""
    cosines = {f"views.{name}_cosine": np.einsum("pd,pd->p", *view) for name, view in views.items()}
    sums = {f"views.{name}_head": np.einsum("pd,d->p", head_inputs(views[name]), own) for name, own in heads.items()}
    return cosines | sums
