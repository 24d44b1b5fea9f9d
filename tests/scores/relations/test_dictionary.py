import pyarrow as pa
import pytest

from parapivot.corpus.datasets.catalogue import DEBIAN_WORDNET
from parapivot.corpus.datasets.wordnet import WordNet
from parapivot.scores.relations.dictionary import Dictionary, corrected


@pytest.fixture(scope="module")
def wordnet():
    if not DEBIAN_WORDNET.is_dir():
        pytest.skip("needs Debian's wordnet-base")
    return WordNet(DEBIAN_WORDNET)


def test_relations_in_any_inflection(wordnet):
    expected = {
        ("bought", "sells"): "opposite",
        ("huge", "small"): "opposite",  # by way of large
        ("cars", "automobiles"): "synonym",
        ("oak", "trees"): "broader",
        ("tree", "oak"): "narrower",
        ("car", "winter"): None,
    }
    dictionary = Dictionary(wordnet)
    assert {pair: dictionary.relation(*pair) for pair in expected} == expected


def test_wordnet_corrects_guesses_but_not_forms(wordnet):
    rows = [
        ("cheaper", "expensive", "synonym", "opposite"),
        ("employer", "employee", "form", "opposite"),
        ("aim", "objective", "opposite", "synonym"),
        ("car", "cars", "form", "form"),
        ("oak", "tree", "related", "broader"),
        ("in order to", "so as to", "synonym", "synonym"),
    ]
    *columns, expected = map(pa.array, zip(*rows, strict=True))
    assert corrected(*columns, wordnet) == expected
