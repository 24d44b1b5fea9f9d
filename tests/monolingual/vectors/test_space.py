import numpy as np

from parapivot.core.text import Text
from parapivot.monolingual.vectors.space import WordVectors, phrase_cosines


def test_a_phrase_is_the_mean_of_its_unit_vectors(tmp_path):
    WordVectors.save(tmp_path, ["Big", "NA", "big", "large"], np.array([[3, 0], [0, 5], [9, 9], [1, 1]], np.float32))
    space, text = WordVectors.load(tmp_path), Text.from_lists([["large"], ["big"], ["big", "na"], ["big", "unknown"]])
    cosines = phrase_cosines(space.vectors, space.rows(text), text.offsets, np.zeros(3, int), np.arange(1, 4))
    np.testing.assert_allclose(cosines, [0.5**0.5, 1, np.nan], rtol=1e-6)
