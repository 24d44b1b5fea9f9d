"""Fitting the tagger of `substitute` to spaCy's tags."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from parapivot.core.arrays import Floats, offsets_of
from parapivot.language.facts import function_words
from parapivot.substitute.tags import TAGS, Tagger, tag_clues

_AS_OURS = {"VBP": "VB", "NNP": "NN", "NNPS": "NNS", "RP": "RB"}
_FEWEST_USES = 20  # of a clue
_MOST_USES = 1_000  # of a word
_PENALTY = 1.0
_ITERATIONS = 80


def fit_tagger(sentences: Iterable[tuple[list[str], list[str]]]) -> Tagger:
    """Each sentence has its words, in lower case, and their Penn Treebank tags."""
    rows, labels, uses = [], [], Counter[str]()
    for words, tags in sentences:
        for at, (word, tag) in enumerate(zip(words, tags, strict=True)):
            if word.isalpha() and word not in function_words("en") and uses[word] < _MOST_USES:
                uses[word] += 1
                rows.append(tag_clues(words[:at], word, words[at + 1 :]))
                labels.append(TAGS.index(own) if (own := _AS_OURS.get(tag, tag)) in TAGS else len(TAGS) - 1)
    clues = sorted(clue for clue, count in Counter(chain.from_iterable(rows)).items() if count >= _FEWEST_USES)
    numbers = dict(zip(clues, range(len(clues)), strict=True))
    known = [[numbers[clue] for clue in row if clue in numbers] for row in rows]
    columns = np.fromiter(chain.from_iterable(known), np.int32)
    cells = np.ones(len(columns), np.float32), columns, offsets_of(np.array(list(map(len, known))))
    return Tagger(clues, _weights(sparse.csr_array(cells), np.eye(len(TAGS), dtype=np.float32)[labels]))


def _weights(inputs: sparse.csr_array, wanted: Floats) -> Floats:
    scales = (inputs.sum(axis=0)[:, None] / 10 + _PENALTY) ** -0.5  # so that rare clues converge as fast as common ones

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = (flat.reshape(-1, len(TAGS)) * scales).astype(np.float32)
        logs = log_softmax(inputs @ weights, axis=1)
        gradient = inputs.T @ (np.exp(logs) - wanted) + _PENALTY * weights
        value = _PENALTY / 2 * np.sum(weights**2, dtype=float) - np.sum(logs * wanted, dtype=float)
        return value, (gradient * scales).ravel().astype(float)

    start = np.zeros(inputs.shape[1] * len(TAGS))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS}).x
    return best.reshape(-1, len(TAGS)) * scales
