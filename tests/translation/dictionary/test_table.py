from collections import Counter, defaultdict
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.keys import phrase_keys
from parapivot.corpus.dictionary.rows import ROWS
from parapivot.translation.dictionary.agreement import Agreement
from parapivot.translation.dictionary.table import dictionary_table
from parapivot.translation.pivot.probability import pivot_pairs
from parapivot.translation.pivot.table import CountTable

TERMS = ["a", "b", "c d", "e"]
CELLS = [TERMS, "xyz", ["de", "fr", "it"], ["other"], ["", "one", "two"]]


def compared(rows, phrases, folder):
    """For each ordered pair of the phrases: equation 4, its languages and its sense."""
    pq.write_table(pa.table(list(map(list, zip(*rows, strict=True))), schema=ROWS), folder / "rows.parquet")
    dictionary_table([folder], None, "en", False, folder)
    phrases = [phrases[row] for row in np.argsort(phrase_keys(phrases))]
    keys, sides = phrase_keys(phrases), np.divmod(np.arange(len(phrases) ** 2, dtype=np.int32), len(phrases))
    counts = CountTable(folder).counts(keys)
    described = [column.to_pylist() for column in Agreement(folder, keys, counts).described(*sides).values()]
    found = zip(pivot_pairs([counts], *sides).forward, *described, strict=True)
    return dict(zip(product(phrases, repeat=2), found, strict=True))


@given(st.lists(st.tuples(*map(st.sampled_from, CELLS)), min_size=1, max_size=25))
def test_each_row_counts_as_a_phrase_pair(tmp_path_factory, rows):
    joint = Counter((term, (language, pivot)) for term, pivot, language, *_ in rows)
    of_terms, of_pivots = (Counter(pair[side] for pair in joint.elements()) for side in (0, 1))
    found = compared(rows, TERMS, tmp_path_factory.mktemp("terms"))
    for (first, second), (bip, languages, part, sense) in found.items():
        shared = [pivot for pivot in of_pivots if joint[first, pivot] and joint[second, pivot]]
        assert bip == pytest.approx(
            sum(joint[second, pivot] / of_pivots[pivot] * joint[first, pivot] / of_terms[first] for pivot in shared)
        )
        assert languages.split() == sorted({language for language, _ in shared})
        senses = defaultdict(set)
        for term, pivot, language, _, name in rows:
            if term == first and name and (language, pivot) in shared:
                senses[name].add((language, pivot))
        assert len(senses.get(sense, ())) == max(map(len, senses.values()), default=0)
        assert (part, sense) in {(None, None), *(row[3:] for row in rows if row[0] == first)}


def test_only_the_same_part_of_speech_and_inflection_share_a_translation(tmp_path):
    rows = [(term, "x", "de", "verb", "") for term in ("lay off", "dismiss")] + [("dismissal", "x", "de", "noun", "")]
    rows += [(term, "y", "de", "noun", "") for term in ("point of view", "angle")] + [("stance", "y", "de", "", "")]
    phrases = [row[0] for row in rows] + ["laid off", "dismissed", "points of view", "angles"]
    found = {pair for pair, (bip, *_) in compared(rows, phrases, tmp_path).items() if bip and pair[0] < pair[1]}
    assert found == {
        ("dismiss", "lay off"),
        ("dismissed", "laid off"),
        ("angle", "point of view"),
        ("angle", "stance"),
        ("point of view", "stance"),
        ("angles", "points of view"),
    }
