import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.arrays import pack
from parapivot.core.keys import mix, phrase_keys
from parapivot.experiments.chan2011.lsh_error import expected_error
from parapivot.monolingual.signatures.lsh import Batch, Projection, Signatures, sign

FEATURES = phrase_keys([f"feature{n}" for n in range(500)])


def events_of(vectors):
    rows, columns = np.nonzero(vectors)
    return Batch(pack(rows, columns), vectors[rows, columns], FEATURES)


def random_vectors(seed, count, features):
    """Mixtures of one shared vector and their own, so that their cosines range widely."""
    random = np.random.default_rng(seed)
    own = random.poisson(0.1, (count, features)) * 9
    return own + random.integers(0, 20, (count, 1)) * random.poisson(0.1, features)


@given(st.integers(0, 10**6), st.sampled_from([1, 2**14, 2**33]))
def test_bits_are_the_signs_of_the_projection_in_any_batches(seed, scale):
    vectors, projection = np.zeros((5, len(FEATURES)), np.int64), Projection.draw(16, 100, seed)
    used = np.r_[0:20, 480:500]
    vectors[:4, used] = random_vectors(seed, 4, 40) * scale
    hashed = [
        [(int(mix(key)) * int(salt) % 2**64 >> 32) * 100 >> 32 for salt in projection.salts] for key in FEATURES[used]
    ]
    expected = vectors[:, used] @ projection.pool[hashed].astype(np.int64) >= 0

    signatures = sign([events_of(vectors // 2), events_of(vectors - vectors // 2)], range(5), projection)
    assert np.array_equal(np.unpackbits(signatures.bits, axis=1), expected)
    assert signatures.signed.tolist() == vectors.any(axis=1).tolist()


@pytest.mark.parametrize("bits", [64, 512])
def test_the_error_against_exact_cosine_is_what_theory_says(bits):
    errors, theory = [], []
    for seed in range(30):
        vectors = random_vectors(seed, 12, 500)
        units, pairs = vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.triu_indices(12, 1)
        signatures = sign([events_of(vectors)], range(12), Projection.draw(bits, 10_000, seed))
        errors += list(np.abs(signatures.cosine(*pairs) - (units @ units.T)[pairs]))
        theory += list(expected_error((units @ units.T)[pairs], bits))
    assert np.mean(errors) == pytest.approx(np.mean(theory), rel=0.15)


def test_the_theory_has_its_closed_form_at_a_right_angle():
    assert expected_error(np.zeros(1), 512)[0] == pytest.approx(np.sqrt(np.pi / 2 / 512), rel=0.01)


def test_no_context_means_no_score_also_after_saving(tmp_path):
    vectors = np.array([[1, 2], [0, 0], [2, 4]])
    signed = sign([events_of(vectors)], range(3), Projection.draw(64, 100, 1))
    signed.save(tmp_path / "signatures", FEATURES[:3], {})
    scores = Signatures.load(tmp_path / "signatures").cosine(np.array([0, 0]), np.array([1, 2]))
    np.testing.assert_array_equal(scores, [np.nan, 1])
