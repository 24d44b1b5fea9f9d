"""Forward-backward against a sum over every alignment."""

from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from parapivot.translation.align.hmm import hmm_posteriors, make_jumps, make_lattice, model1_posteriors, row_width

NULL = 0.2
REACH = 40


def random_lattice(seed, steps, states):
    random = np.random.default_rng(seed)
    lattice = make_lattice(max(steps, states))
    emission = lattice.emission[: steps * row_width(states)].reshape(steps, -1)
    emission[:, 1 : states + 1] = random.uniform(0.01, 1, (steps, states))
    lattice.null_emission[:steps] = random.uniform(0.01, 1, steps)
    return lattice, emission, random.uniform(0.01, 1, 2 * REACH + 1)


def enumerate_alignments(emission, null_emission, weights, states):
    """State 0 stands for null here."""
    posterior, jumps = np.zeros((len(emission), states + 1)), np.zeros(len(weights))
    for alignment in product(range(states + 1), repeat=len(emission)):
        probability, position, widths = 1.0, 0, []
        for step, state in enumerate(alignment):
            if state == 0:
                probability *= NULL * null_emission[step]
                continue
            total = sum(weights[REACH + other - position] for other in range(1, states + 1))
            probability *= (1 - NULL) * weights[REACH + state - position] / total * emission[step, state]
            widths.append(REACH + state - position)
            position = state
        probability *= weights[REACH + states + 1 - position]
        posterior[np.arange(len(alignment)), alignment] += probability
        np.add.at(jumps, widths, probability)
    return posterior / posterior[0].sum(), jumps / posterior[0].sum()


@given(st.integers(0, 10**6), st.sampled_from([(1, 1), (4, 3), (3, 5), (2, 15), (2, 16), (2, 19)]))
def test_hmm(seed, shape):
    steps, states = shape
    lattice, emission, weights = random_lattice(seed, steps, states)
    jump_counts = np.zeros(len(weights), np.float32)
    hmm_posteriors(lattice, steps, states, NULL, make_jumps(weights), jump_counts)

    posterior, jumps = enumerate_alignments(emission, lattice.null_emission, weights, states)
    found = lattice.posterior[: emission.size].reshape(emission.shape)
    np.testing.assert_allclose(found[:, 1 : states + 1], posterior[:, 1:], atol=1e-5)
    np.testing.assert_allclose(lattice.null_posterior[:steps], posterior[:, 0], atol=1e-5)
    np.testing.assert_allclose(jump_counts, jumps, atol=1e-5)


@given(st.integers(0, 10**6), st.integers(1, 20))
def test_model1(seed, states):
    lattice, emission, _ = random_lattice(seed, 3, states)
    model1_posteriors(lattice, 3, states, NULL)
    joint = emission * (1 - NULL) / states
    expected = joint / (joint.sum(axis=1) + NULL * lattice.null_emission[:3])[:, None]
    np.testing.assert_allclose(lattice.posterior[: emission.size].reshape(emission.shape), expected, atol=1e-6)
