import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from parapivot.translation.pivot.top_k import Columns, Rows, top_k


@given(st.integers(0, 10**6), st.sampled_from([1, 5, 20, 200]), st.sampled_from([0.01, 0.2, 0.9]))
def test_equals_the_top_of_the_dense_product(seed, top, density):
    random = np.random.default_rng(seed)
    phrases, pivots = 700, 12  # so that columns are longer than their heads
    counts = random.zipf(1.7, (phrases, pivots)).clip(max=500) * (random.random((phrases, pivots)) < density)
    left = (counts / counts.sum(axis=1, keepdims=True).clip(min=1)).astype(np.float32)
    right = (counts / counts.sum(axis=0).clip(min=1)).T.astype(np.float32)
    product = left.astype(float) @ right.astype(float)
    np.fill_diagonal(product, 0)

    rows, columns = Rows.of(sparse.csr_array(left)), Columns.of(sparse.csr_array(right))
    found = top_k(rows, columns, np.arange(phrases), 0, phrases, phrases, top)

    scores = np.where(found >= 0, np.take_along_axis(product, found, axis=1), 0)
    np.testing.assert_allclose(scores, -np.sort(-product, axis=1)[:, :top], rtol=1e-6)
    assert all(len(set(ids[ids >= 0])) == np.sum(ids >= 0) for ids in found)
    assert np.all(scores[found >= 0] > 0)
