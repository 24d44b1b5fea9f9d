"""Link posteriors of one sentence in one direction, under Model 1 or the HMM.

Each word of one side (a *step*) is emitted by a word of the other (a *state*) or by null. State 0 is the
start of the sentence and the words are states 1 to `states`. Null remembers the last state (Och & Ney 2003).
A lattice is a flat array with one row a step, padded with zeros to whole vectors.
"""

from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, inner_kernel, kernel
from parapivot.core.intrinsics import LANES, lane_sum, load, spread, store


class Jumps(NamedTuple):
    """Unnormalised weights of the jump widths; width 0 is in the middle."""

    weights: Floats
    mirrored: Floats
    cumulative: Floats


class Lattice(NamedTuple):
    """Working space for one direction."""

    emission: Floats
    null_emission: Floats
    posterior: Floats
    null_posterior: Floats
    departures: Floats  # forward mass before each step, divided by its state's total jump weight
    scales: Floats
    vectors: Floats  # four rows of scratch


def make_jumps(weights: Floats) -> Jumps:
    weights = weights.astype(np.float32)
    return Jumps(weights, weights[::-1].copy(), np.cumsum(weights, dtype=np.float64))


def make_lattice(longest: int) -> Lattice:
    width = row_width(longest)
    grid = longest * width
    return Lattice(*(np.zeros(size, np.float32) for size in (grid, width, grid, width, grid, width, 4 * width)))


@kernel
def row_width(states: int) -> int:
    return (states + LANES) // LANES * LANES


@inner_kernel
def model1_posteriors(lattice: Lattice, steps: int, states: int, null_probability: float) -> None:
    width = row_width(states)
    emission, posterior = lattice.emission, lattice.posterior
    for step in range(steps):
        row = step * width
        total = spread(0)
        for state in range(0, width, LANES):
            total = total + load(emission, row + state)
        null = lattice.null_emission[step] * states * null_probability / (1 - null_probability)
        scale = 1 / (lane_sum(total) + null)
        lattice.null_posterior[step] = null * scale
        for state in range(0, width, LANES):
            store(posterior, row + state, load(emission, row + state) * spread(scale))


@inner_kernel
def hmm_posteriors(
    lattice: Lattice, steps: int, states: int, null_probability: float, jumps: Jumps, jump_counts: Floats
) -> None:
    """Forward-backward. Expected jumps are added to `jump_counts`, unless it is empty."""
    emission, posterior, departures, vectors = (
        lattice.emission,
        lattice.posterior,
        lattice.departures,
        lattice.vectors,
    )
    weights, mirrored = jumps.weights, jumps.mirrored
    width, stay = row_width(states), len(weights) // 2
    forward, backward, arrivals, leaving = 0, width, 2 * width, 3 * width  # rows of `vectors`
    vectors[: 4 * width] = 0
    vectors[forward] = 1
    for state in range(states + 1):
        reachable = jumps.cumulative[stay + states - state] - jumps.cumulative[stay - state]
        vectors[leaving + state] = (1 - null_probability) / reachable

    scale = np.float32(1)
    for step in range(steps):
        row = step * width
        null = spread(null_probability * lattice.null_emission[step] * scale)
        for state in range(0, width, LANES):
            mass = load(vectors, forward + state) * spread(scale)
            store(departures, row + state, mass * load(vectors, leaving + state))
        total = spread(0)
        for state in range(0, width, LANES):
            even = odd = spread(0)  # two sums, so that neither waits for the other
            for origin in range(0, states + 1, 2):
                jump = stay + state - origin
                even = even + spread(departures[np.uint64(row + origin)]) * load(weights, jump)
                odd = odd + spread(departures[np.uint64(row + origin + 1)]) * load(weights, jump - 1)
            linked = (even + odd) * load(emission, row + state)
            mass = linked + null * load(vectors, forward + state)
            store(posterior, row + state, linked)
            store(vectors, forward + state, mass)
            total = total + mass
        scale = lattice.scales[step] = np.float32(1) / lane_sum(total)

    ending = 0.0  # the last jump goes to the end of the sentence
    for state in range(states + 1):
        ending += vectors[forward + state] * scale * weights[stay + states + 1 - state]
    for state in range(states + 1):
        vectors[backward + state] = weights[stay + states + 1 - state] / ending

    for step in range(steps - 1, -1, -1):
        row = step * width
        scale = lattice.scales[step]
        total = spread(0)
        for state in range(0, width, LANES):
            future = load(vectors, backward + state) * spread(scale)
            linked = load(posterior, row + state) * future
            store(posterior, row + state, linked)
            store(vectors, arrivals + state, load(emission, row + state) * future)
            total = total + linked
        lattice.null_posterior[step] = max(0, 1 - lane_sum(total))
        null = spread(null_probability * lattice.null_emission[step] * scale)
        for state in range(0, width, LANES):
            even = odd = spread(0)
            for goal in range(0, states + 1, 2):
                jump = stay + state - goal
                even = even + spread(vectors[np.uint64(arrivals + goal)]) * load(mirrored, jump)
                odd = odd + spread(vectors[np.uint64(arrivals + goal + 1)]) * load(mirrored, jump - 1)
            future = (even + odd) * load(vectors, leaving + state) + null * load(vectors, backward + state)
            store(vectors, backward + state, future)
        if len(jump_counts):
            for origin in range(states + 1):
                for state in range(0, width, LANES):
                    jump = stay + state - origin
                    flow = spread(departures[row + origin]) * load(vectors, arrivals + state)
                    store(jump_counts, jump, load(jump_counts, jump) + flow * load(weights, jump))
