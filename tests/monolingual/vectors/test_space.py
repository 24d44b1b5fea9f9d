import numpy as np
import pytest
from helpers import write_lines
from parapivot.core.job import Job

from parapivot.core.errors import ParapivotError
from parapivot.core.text import Text
from parapivot.monolingual.vectors.jobs import import_vectors
from parapivot.monolingual.vectors.space import WordVectors, phrase_cosines

LINES = ["Big 3 0", "NA 0 5", "big 9 9", "large 1 1"]
UNTIDY = ["Big\t3\t0\r", "", " NA  0 5 ", "big 9 9", "large 1 1", " "]


@pytest.mark.parametrize(
    "lines",
    [LINES, ["4 2", *LINES], [f"\ufeff{UNTIDY[0]}", *UNTIDY[1:]], ["\ufeff4 2", *UNTIDY]],
    ids=["GloVe", "word2vec", "untidy GloVe", "untidy word2vec"],
)
def test_a_phrase_is_the_mean_of_its_unit_vectors(tmp_path, lines):
    import_vectors(Job({}, {"file": write_lines(tmp_path / "vectors.txt", lines)}, tmp_path, tmp_path))
    space, text = WordVectors.load(tmp_path), Text.from_lists([["large"], ["big"], ["big", "na"], ["big", "unknown"]])
    cosines = phrase_cosines(space.vectors, space.rows(text), text.offsets, np.zeros(3, int), np.arange(1, 4))
    np.testing.assert_allclose(cosines, [0.5**0.5, 1, np.nan], rtol=1e-6)


def test_other_text_is_refused(tmp_path):
    with pytest.raises(ParapivotError, match="does not hold word vectors"):
        import_vectors(Job({}, {"file": write_lines(tmp_path / "text", ["not a vector"])}, tmp_path, tmp_path))
