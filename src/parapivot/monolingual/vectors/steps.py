"""CBOW's gradient steps with negative sampling (Mikolov et al. 2013, equation 4), as kernels over rows of weights.

They add, multiply and divide in a fixed order and call no library, so every processor rounds alike.
Tables of weights are flat, and `width`, the length of a row, is a whole number of lanes.
"""

from decimal import Decimal

import numpy as np

from parapivot.core.arrays import Floats, Ints, inner_kernel
from parapivot.core.intrinsics import LANES, lane_sum, load, prefetch, spread, store
from parapivot.monolingual.vectors.examples import NEGATIVES

_ROWS_AHEAD = 4  # for prefetching
#: The sum of learning rates over which a row moves half of the way to where one block would have it.
_HALF_WAY = 4.0
_MAX_LOGIT, _STEPS_A_LOGIT = 8, 32
#: At the middle of each step. Unlike the machine's exp, Decimal's is the same everywhere.
_SIGMOID = np.array(
    [
        1 / (1 + Decimal(-(step + 0.5) / _STEPS_A_LOGIT).exp())
        for step in range(-_MAX_LOGIT * _STEPS_A_LOGIT, _MAX_LOGIT * _STEPS_A_LOGIT)
    ],
    np.float32,
)


@inner_kernel
def copy_rows(weights: Floats, wanted: Ints, rows: Ints, places: Ints, values: Floats, width: int) -> int:
    """Copy each wanted row once into `values`, and list it in `rows`. Returns how many there are.

    `wanted` then names the copies. `places` is room for a number a row of the weights, and needs no clearing.
    """
    count = 0
    for number in range(len(wanted)):
        row = wanted[number]
        if places[row] >= count or rows[places[row]] != row:
            rows[count], places[row] = row, count
            count += 1
        wanted[number] = places[row]
    for copy in range(count):
        coming = rows[min(copy + _ROWS_AHEAD, count - 1)]
        for lane in range(0, width, LANES):
            prefetch(weights, coming * width + lane)
            store(values, copy * width + lane, load(weights, rows[copy] * width + lane))
    return count


@inner_kernel
def descend(
    weights: Floats, rows: Ints, starts: Ints, ends: Ints, rate: float, hidden: Floats, gradients: Floats
) -> None:
    """One step for each of the `Examples`. `hidden` is room for a row, and `gradients` for a number an output."""
    inputs, outputs, negatives = rows[: len(starts)], rows[len(starts) :], rows[2 * len(starts) :]
    width = len(hidden)
    for word in range(len(inputs)):
        start, end = starts[word], ends[word]
        if end - start < 2:
            continue
        share = spread(1 / (end - start - 1))
        coming = min(word + 2 * _ROWS_AHEAD, len(inputs) - 1)
        for lane in range(0, width, LANES):
            prefetch(weights, inputs[coming] * width + lane)
            total = spread(0)
            for neighbour in range(start, end):
                if neighbour != word:
                    total = total + load(weights, inputs[neighbour] * width + lane)
            store(hidden, lane, total * share)

        first = word % (len(negatives) - NEGATIVES + 1)  # a window moves over the pool
        for sample in range(1 + NEGATIVES):
            row = outputs[word] if sample == NEGATIVES else negatives[first + sample]
            product = spread(0)
            for lane in range(0, width, LANES):
                product = product + load(hidden, lane) * load(weights, row * width + lane)
            step = int((lane_sum(product) + _MAX_LOGIT) * _STEPS_A_LOGIT)
            predicted = _SIGMOID[min(max(step, 0), len(_SIGMOID) - 1)]
            if sample == NEGATIVES:
                gradients[sample] = rate * (1 - predicted)
            elif row == outputs[word]:
                gradients[sample] = 0
            else:
                gradients[sample] = -rate * predicted

        for lane in range(0, width, LANES):
            prefetch(weights, outputs[coming] * width + lane)
            context, error = load(hidden, lane), spread(0)
            for sample in range(1 + NEGATIVES):
                row = outputs[word] if sample == NEGATIVES else negatives[first + sample]
                output, gradient = load(weights, row * width + lane), spread(gradients[sample])
                error = error + gradient * output
                store(weights, row * width + lane, output + gradient * context)
            for neighbour in range(start, end):  # as in word2vec, each gets the whole error, not its share
                if neighbour != word:
                    place = inputs[neighbour] * width + lane
                    store(weights, place, load(weights, place) + error)


@inner_kernel
def keep_changes(
    weights: Floats, rows: Ints, values: Floats, steps: Floats, rate: float, peers: int, width: int
) -> None:
    """Turn each trained copy into its share of how far it has moved, given the `steps` that a block takes on a row.

    The changes to a rare word's row add up. A frequent word's are averaged with those of the block's `peers`, as
    each alone goes all the way.
    """
    for copy in range(len(rows)):
        effort = rate * steps[rows[copy]]
        share = spread(1 / (1 + peers * effort / (effort + _HALF_WAY)))
        coming = rows[min(copy + _ROWS_AHEAD, len(rows) - 1)]
        for lane in range(0, width, LANES):
            prefetch(weights, coming * width + lane)
            change = load(values, copy * width + lane) + spread(-1) * load(weights, rows[copy] * width + lane)
            store(values, copy * width + lane, share * change)


@inner_kernel
def add_changes(weights: Floats, rows: Ints, values: Floats, part: int, parts: int, width: int) -> None:
    """Add to one part of the rows, so that threads can each take a part."""
    for change in range(len(rows)):
        if rows[change] % parts == part:
            for lane in range(0, width, LANES):
                place = rows[change] * width + lane
                store(weights, place, load(weights, place) + load(values, change * width + lane))
