from collections import Counter

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core import arrays
from parapivot.core.keys import phrase_keys
from parapivot.core.text import Text

small = st.lists(st.integers(0, 9))


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5))), st.sampled_from([1, 2**14, 2**28]))
def test_sort_order_sorts_rows_whatever_their_width(rows, scale):
    table = np.array(rows, np.int64).reshape(-1, 2) * scale
    assert table[arrays.sort_order(*table.T)].tolist() == sorted(table.tolist())


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 40))))
def test_keys_are_sorted_also_where_their_top_bits_agree(parts):
    keys = np.array([top << 62 | low for top, low in parts], np.uint64)
    order, ordered = arrays.in_order(keys)
    assert ordered.tolist() == keys[order].tolist() == sorted(keys.tolist()) and len(set(order)) == len(keys)


@given(small)
def test_sum_by_counts(values):
    keys = np.array(values, np.int64)
    assert dict(zip(*arrays.sum_by(keys), strict=True)) == Counter(values)
    assert dict(zip(*arrays.sum_by(keys, keys), strict=True)) == {v: v * n for v, n in Counter(values).items()}


@given(small, small)
def test_find_gives_the_index_or_minus_one(values, wanted):
    ordered = sorted(set(values))
    found = arrays.find(np.array(ordered, np.int64), np.array(wanted, np.int64))
    assert found.tolist() == [ordered.index(value) if value in ordered else -1 for value in wanted]


@given(st.lists(st.integers(0, 99), max_size=80), st.integers(0, 100))
def test_seek_is_a_binary_search(values, wanted):
    ordered = np.sort(np.array(values, np.int32))
    assert arrays.seek(ordered, 0, len(ordered), wanted) == np.searchsorted(ordered, wanted)


@given(st.lists(st.lists(st.sampled_from(["a", "b", "ab", "é"]), max_size=5), max_size=4))
def test_a_spans_key_is_that_of_its_text(sentences):
    text = Text.from_lists(sentences)
    starts, lengths = text.ngrams(3)
    expected = [" ".join(s[i : i + n]) for s in sentences for i in range(len(s)) for n in (1, 2, 3) if i + n <= len(s)]
    assert text.phrases(starts, lengths).to_pylist() == expected
    assert text.keys(starts, lengths).tolist() == phrase_keys(expected).tolist()
    assert len(set(phrase_keys(expected).tolist())) == len(set(expected))


def test_keys_never_change():
    """Stored lexicons, signatures and frozen samples hold them. This is the definition, in plain Python."""

    def mix(key):
        key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        key = (key ^ key >> 27) * 0x94D049BB133111EB % 2**64
        return key ^ key >> 31

    phrase_key = 0
    for word in ["déjà", "vu"]:
        word_key = 1
        for byte in word.encode():
            word_key = mix((word_key * 257 + byte) % 2**64)
        phrase_key = (mix(phrase_key) + word_key) % 2**64
    assert phrase_keys(["déjà vu"]).tolist() == [phrase_key]


def test_phrases_have_the_same_keys_in_chunks():
    chunks = [["a b", "é"], [], ["c"]]
    assert phrase_keys(pa.chunked_array(chunks, pa.string())).tolist() == phrase_keys(["a b", "é", "c"]).tolist()
    assert not len(phrase_keys(pa.chunked_array([], pa.string())))
