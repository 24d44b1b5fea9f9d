from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from parapivot.core.text import Text
from parapivot.lexicon.substitute.counting import count_usage, factorised
from parapivot.lexicon.substitute.usage import Usage, ngram_words, unit

SENTENCES = st.lists(st.lists(st.sampled_from("abcdE"), max_size=8), min_size=1, max_size=12)


def spelled(usage, name, length):
    keys, counts = usage.ngrams[name]
    rows = zip(*ngram_words(keys, length), strict=True)
    found = {tuple(usage.words[word] for word in row): count for row, count in zip(rows, counts, strict=True)}
    return {words: count for words, count in found.items() if "sentence edge" not in words}


@given(SENTENCES)
def test_counts_are_those_of_a_plain_loop(sentences):
    usage = count_usage([Text.from_lists(sentences)] * 2, "und", 1)
    lowered = [[word.lower() for word in words] for words in sentences] * 2
    for name, length in (("bigrams", 2), ("trigrams", 3)):
        found = (tuple(words[at : at + length]) for words in lowered for at in range(len(words) - length + 1))
        assert spelled(usage, name, length) == Counter(found)
    pairs = ((word, other) for words in lowered for at, word in enumerate(words) for other in words[at + 1 : at + 4])
    company = Counter(tuple(sorted(pair, key=usage.ids.get)) for pair in pairs if pair[0] != pair[1])
    assert spelled(usage, "company", 2) == company


def test_a_capital_counts_only_inside_a_sentence():
    usage = count_usage([Text.from_lists([["Visit", "Paris"], ["Visit", "Paris"], ["We", "visit", "it"]])], "en", 1)
    assert [usage.spelling(word) for word in ("visit", "paris")] == ["visit", "Paris"]
    assert [usage.capitalised[usage.ids[word]] for word in ("visit", "paris")] == [0, 1]


def test_saving_only_rounds(tmp_path):
    words = np.random.default_rng(1).choice(["walk", "walks", "walked", *"abcdefghijklmnopqrstuvwxyz"], (300, 9))
    usage = count_usage([Text.from_lists(words.tolist())], "en", 1)
    usage.save(tmp_path)
    loaded = Usage.load(tmp_path)
    assert loaded.words == usage.words
    for name, (keys, counts) in usage.ngrams.items():
        assert loaded.ngrams[name].keys.tolist() == keys.tolist()
        assert loaded.ngrams[name].counts == pytest.approx(counts, rel=0.19)
    for name, vectors in usage.spaces.items():
        assert unit(loaded.spaces[name]) == pytest.approx(unit(vectors), abs=0.06)


def test_the_factors_multiply_to_a_matrix_of_low_rank():
    draw = np.random.default_rng(1)
    matrix = draw.random((60, 4)) @ draw.random((4, 50))
    rows, columns = factorised(sparse.csr_array(matrix), 4, 1)
    assert rows @ columns.T == pytest.approx(unit(matrix), abs=1e-4)
