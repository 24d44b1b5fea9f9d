import numpy as np
import pyarrow as pa
import pytest
from helpers import as_aligned, sharded_table

from parapivot.core.config import Phrases
from parapivot.scores.rankers import rank
from parapivot.scores.swap.candidates import candidate_pairs, pivoted
from parapivot.translation.pivot.table import CountTable

#: In either language, only the middle word of the expression is linked.
EXPRESSIONS = {"in spite of": "despite", "en dépit de": "malgré"}


@pytest.mark.parametrize(("expression", "word"), EXPRESSIONS.items())
@pytest.mark.parametrize("tight", [True, "pivot"])
def test_loose_edges_give_an_expression_the_translations_of_its_linked_word(tmp_path, expression, word, tight):
    pairs = [(expression.split(), ["trotz"], [(0, 1)])] * 2 + [([word], ["trotz"], [(0, 0)])]
    tables = [CountTable(sharded_table(as_aligned(pairs), Phrases(max_length=4, tight=tight), tmp_path, 1))]
    entries = pa.array([expression])
    found = candidate_pairs(entries, [pivoted(entries, tables, top=2, deep=np.array([True]), min_count=1, threads=1)])
    by_pivoting = dict(zip(found.phrases.take(found.second).to_pylist(), found.by_pivoting, strict=True))
    assert by_pivoting.get(word) == (None if tight is True else False)  # its own pieces come before it


def test_a_word_is_never_replaced_in_another_number(features_in):
    nouns = ["doctor", "doctors", "physician", "physicians", "sheep"]
    bitext = [(f"the {noun} came", "le médecin vint") for noun in nouns] * 3
    agree = [("doctor", "physician"), ("doctors", "physicians"), ("doctor", "sheep"), ("doctors", "sheep")]
    differ = [("doctor", "physicians"), ("doctors", "physician"), ("doctor", "family physicians")]
    swaps = rank(features_in(bitext, agree + differ), "swap")
    assert (swaps > 0).tolist() == [True] * len(agree) + [False] * len(differ)
