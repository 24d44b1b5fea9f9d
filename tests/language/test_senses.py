import numpy as np
import pytest

from parapivot.corpus.datasets.catalogue import DEBIAN_WORDNET
from parapivot.language.senses import SenseComparer, wordnet_senses
from parapivot.scores.relations.labels import corrected


@pytest.fixture(scope="module")
def compared():
    """Gives a comparer for some pairs, and their two sides."""
    if not DEBIAN_WORDNET.is_dir():
        pytest.skip("needs Debian's wordnet-base")

    def compare(pairs):
        phrases = [phrase for pair in pairs for phrase in pair[:2]]
        return SenseComparer(wordnet_senses(DEBIAN_WORDNET), phrases), *np.arange(len(phrases)).reshape(-1, 2).T

    return compare


def test_relations_in_any_inflection(compared):
    expected = {
        ("bought", "sells"): "opposite",
        ("huge", "small"): "opposite",  # by way of large
        ("cars", "automobiles"): "synonym",
        ("oak", "trees"): "broader",
        ("tree", "oak"): "narrower",
        ("car", "winter"): "",
        ("gave up", "quit"): "synonym",
    }
    comparer, *sides = compared(expected)
    assert comparer.relations(*sides).tolist() == list(expected.values())


def test_wordnet_corrects_guesses_but_not_forms(compared):
    rows = [
        ("cheaper", "expensive", "synonym", "opposite"),
        ("employer", "employee", "form", "opposite"),
        ("aim", "objective", "opposite", "synonym"),
        ("car", "cars", "form", "form"),
        ("oak", "tree", "related", "broader"),
        ("in order to", "so as to", "synonym", "synonym"),
    ]
    *_, guesses, expected = zip(*rows, strict=True)
    assert tuple(corrected(np.array(guesses, object), *compared(rows))) == expected
