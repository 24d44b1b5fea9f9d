"""A vector for each lemma, from the truncated SVD of its neighbours' PPMI (Levy, Goldberg & Dagan 2015).

Counts pooled over a lemma's forms say something even in a text that is far too small to train CBOW on.
"""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, row_numbers
from parapivot.core.text import Text
from parapivot.scores.swap.vocabulary import Vocabulary

_DIMENSIONS = 128
_CONTEXT_LEMMAS = 6000  # the most frequent
_CONTEXT_SMOOTHING = 0.75
_POWER_ITERATIONS = 2
_MIN_COUNT = 3
_STEPS = 127  # a stored coordinate is one byte, which also rounds away a processor's last digits


def lemma_vectors(texts: Iterable[Text], vocabulary: Vocabulary) -> Ints:
    """The texts' tokens are rows of the vocabulary. A lemma that is too rare has zeros."""
    vectors = unit(_truncated_svd(_ppmi(_neighbour_counts(texts, vocabulary))))
    known = vocabulary.by_lemma(vocabulary.counts) >= _MIN_COUNT
    centre = vectors[known].sum(axis=0) / max(known.sum(), 1)
    return np.round(_STEPS * unit((vectors - centre) * known[:, None])).astype(np.int8)


def unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)


def _neighbour_counts(texts: Iterable[Text], vocabulary: Vocabulary) -> sparse.csr_array:
    """Side by side: the lemma on the left, the one on the right, and the two nearest content lemmas each way."""
    size = vocabulary.lemma_count
    contexts = np.sort(np.argsort(-vocabulary.by_lemma(vocabulary.counts), kind="stable")[:_CONTEXT_LEMMAS])
    following, nearby = (sparse.csr_array((size, size), dtype=np.int32) for _ in range(2))
    for text in texts:
        lemma_ids, sentence_ids = vocabulary.lemma_ids[text.tokens], row_numbers(text.offsets)
        following += successions(lemma_ids, sentence_ids, 1, size)
        is_content = vocabulary.is_content[text.tokens]
        for distance in 1, 2:
            nearby += successions(lemma_ids[is_content], sentence_ids[is_content], distance, size)
    parts = following.T.tocsr(), following, nearby + nearby.T
    return sparse.hstack([part[:, contexts] for part in parts], format="csr")


def successions(ids: Ints, groups: Ints, distance: int, size: int) -> sparse.csr_array:
    """How often the column's id stands `distance` places after the row's, within one group."""
    together = groups[:-distance] == groups[distance:]
    cells = ids[:-distance][together], ids[distance:][together]
    return sparse.csr_array((np.ones(together.sum(), np.int32), cells), (size, size))


def _ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    context_shares = counts.sum(axis=0) ** _CONTEXT_SMOOTHING
    context_shares /= max(context_shares.sum(), 1)
    expected = counts.sum(axis=1)[row_numbers(counts.indptr)] * context_shares[counts.indices]
    weights = counts.astype(np.float32)
    weights.data = np.log(counts.data / expected, dtype=np.float32).clip(min=0)
    weights.eliminate_zeros()
    return weights


def _truncated_svd(matrix: sparse.csr_array) -> Floats:
    """U times the root of the singular values, by subspace iteration (Halko, Martinsson & Tropp 2011)."""
    basis = np.random.RandomState(0).standard_normal((matrix.shape[1], _DIMENSIONS)).astype(np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = _rescaled(matrix.T @ (matrix @ basis), 0)
    return _rescaled(matrix @ basis, 0.5)


def _rescaled(vectors: Floats, power: float) -> Floats:
    """With the singular values raised to a power. The power 0 makes the columns orthonormal."""
    squares, axes = np.linalg.eigh(vectors.T.astype(float) @ vectors)
    scales = squares.clip(min=1e-9 * max(squares[-1], 1)) ** ((power - 1) / 2)
    return vectors @ ((axes * scales) @ axes.T).astype(np.float32)
