import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.text import Text
from parapivot.experiments.mipa2017.sts import alignment_similarity, read_sts

words = st.sampled_from("abcde")
sentence = st.lists(words, min_size=1, max_size=5)


@given(st.lists(st.tuples(sentence, sentence), min_size=1, max_size=4), st.lists(st.tuples(words, words), max_size=3))
def test_pas_follows_the_slides(pairs, lexicon):
    def aligned(own, other):
        return sum(any(x == y or (x, y) in lexicon or (y, x) in lexicon for y in other) for x in own)

    text = Text.from_lists([pair[side] for side in (0, 1) for pair in pairs])
    known = text.vocabulary.to_pylist()
    ids = np.array([[known.index(word) for word in pair] for pair in lexicon if {*pair} <= {*known}], int).reshape(
        -1, 2
    )
    expected = [(aligned(x, y) + aligned(y, x)) / (len(x) + len(y)) for x, y in pairs]
    assert alignment_similarity(text, *ids.T) == pytest.approx(expected)


def test_every_scored_pair_is_read(shared):
    folder = shared / "data" / "sts"
    scored = sum(len(path.read_text().split()) for path in folder.glob("*/STS*.gs.*.txt"))
    assert len(read_sts(folder)) == scored > 10_000
