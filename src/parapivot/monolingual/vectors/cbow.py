"""CBOW (Mikolov et al. 2013) on many cores, with the same result on any number of them.

word2vec's threads race to update one table. Here training goes in rounds: each of a fixed number of blocks of
text trains its own copy of the rows that it touches, and then their changes are added in the blocks' order.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Floats, Ints
from parapivot.core.intrinsics import LANES
from parapivot.core.parallel import blocks, thread_map
from parapivot.monolingual.vectors.examples import NEGATIVES, Sampling, draw_examples, most_rows
from parapivot.monolingual.vectors.steps import add_changes, copy_rows, descend, keep_changes

_FIRST_RATE, _LAST_RATE = 0.05, 0.0001  # word2vec's for CBOW
_BLOCKS_A_ROUND = 16  # and so the most threads that help
#: Longer blocks copy fewer rows a word, but learn from each other later. At 30,000 words, training diverges.
_MIN_BLOCK, _MAX_BLOCK = 256, 8192
_ENOUGH_ROUNDS = 100
#: An input row moves about this much less in a step than an output row.
_INPUT_PACE = 0.2


def train_cbow(
    stream: Ints, counts: Ints, *, dimensions: int, window: int, epochs: int, seed: int, threads: int
) -> Floats:
    """The input vector of each word. `counts` says how often each id is in the stream."""
    block_size = min(max(epochs * len(stream) // (_ENOUGH_ROUNDS * _BLOCKS_A_ROUND), _MIN_BLOCK), _MAX_BLOCK)
    random, spans = np.random.default_rng(seed), blocks(len(stream), block_size)
    order = np.concatenate([random.permutation(len(spans)) for _ in range(epochs)])
    model = _new_model(counts, dimensions, window, min(block_size / len(stream), 1), random)
    learners = [_Learner(model, block_size, own) for own in random.spawn(_BLOCKS_A_ROUND)]

    def train_round(numbers: slice) -> None:
        rate = _FIRST_RATE - (_FIRST_RATE - _LAST_RATE) * numbers.start / len(order)
        texts = [stream[spans[block]] for block in order[numbers]]
        changes = list(pool.map(lambda learner, text: learner.changes_from(text, rate), learners, texts))
        list(pool.map(partial(_add, model, changes, threads), range(threads)))

    with ThreadPoolExecutor(threads) as pool:
        list(thread_map(train_round, blocks(len(order), _BLOCKS_A_ROUND), 1, "training word vectors"))
    return model.weights.reshape(-1, model.width)[: len(counts), :dimensions]


class _Model(NamedTuple):
    weights: Floats  # flat: every word's input vector, and then every word's output vector
    width: int
    sampling: Sampling
    steps: Floats  # by row: how many a block is expected to take


class _Changes(NamedTuple):
    rows: Ints
    values: Floats


def _new_model(counts: Ints, dimensions: int, window: int, block_share: float, random: np.random.Generator) -> _Model:
    width = dimensions + -dimensions % LANES
    weights = _aligned_zeros(2 * len(counts) * width)
    inputs = weights.reshape(-1, width)[: len(counts), :dimensions]
    inputs[:] = (2 * random.random(inputs.shape, np.float32) - 1) / dimensions

    sampling = Sampling.from_counts(counts, window)
    kept = counts * sampling.keep_chances * block_share
    drawn = NEGATIVES * math.fsum(kept) * np.bincount(sampling.noise, minlength=len(counts)) / len(sampling.noise)
    return _Model(weights, width, sampling, np.concatenate([_INPUT_PACE * (window + 1) * kept, kept + drawn]))


class _Learner:
    """Takes one block of each round, and has room for a copy of the rows that it touches."""

    def __init__(self, model: _Model, block_size: int, random: np.random.Generator) -> None:
        self.model, self.random = model, random
        self.rows = np.empty(min(most_rows(block_size), len(model.steps)), np.int32)
        self.places = np.zeros(len(model.steps), np.int32)
        self.copies = _aligned_zeros(len(self.rows) * model.width)
        self.hidden, self.gradients = _aligned_zeros(model.width), _aligned_zeros(1 + NEGATIVES)

    def changes_from(self, text: Ints, rate: float) -> _Changes:
        weights, width, sampling, steps = self.model
        examples = draw_examples(text, sampling, self.random)
        rows = self.rows[: copy_rows(weights, examples.rows, self.rows, self.places, self.copies, width)]
        descend(self.copies, *examples, rate, self.hidden, self.gradients)
        keep_changes(weights, rows, self.copies, steps, rate, _BLOCKS_A_ROUND - 1, width)
        return _Changes(rows, self.copies)


def _add(model: _Model, changes: list[_Changes], parts: int, part: int) -> None:
    for rows, values in changes:
        add_changes(model.weights, rows, values, part, parts, model.width)


def _aligned_zeros(count: int) -> Floats:
    """Arrow's memory starts on a cache line, so no load of lanes straddles two."""
    values = np.frombuffer(pa.allocate_buffer(4 * count), np.float32)
    values[:] = 0
    return values
