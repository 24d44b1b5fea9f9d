from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest
from helpers import as_aligned, sharded_table

from parapivot.core.config import Phrases
from parapivot.scores.swap.candidates import candidate_pairs
from parapivot.translation.pivot.table import CountTable

PAIRS = [
    (["in", "spite", "of"], ["malgré"], [(0, 1)]),
    (["despite"], ["malgré"], [(0, 0)]),
    (["start"], ["début"], [(0, 0)]),
    *[(["beginning"], ["début"], [(0, 0)])] * 9,
    (["beginning", "of"], ["début", "de"], [(0, 0), (1, 1)]),
] * 12 + [(["in", "spite", "of"], ["en", "dépit", "de"], [(0, 0), (1, 1), (2, 2)])]


@pytest.mark.parametrize(("language", "expected"), [("en", {("in spite of", "despite", False)}), ("fr", set())])
def test_an_expression_gets_its_cores_candidates_if_it_has_most_of_its_uses(tmp_path, language, expected):
    table = CountTable(sharded_table(as_aligned(PAIRS), Phrases(max_length=4, tight=True), tmp_path, 1))
    no_words = SimpleNamespace(language=language, candidates=lambda _: (np.empty(0, int), pa.array([], "large_string")))
    found = candidate_pairs(pa.array(["beginning of", "in spite of"]), [table], no_words, top=5, min_count=1)
    sides = (found.phrases.take(side).to_pylist() for side in (found.first, found.second))
    assert set(zip(*sides, found.by_pivoting, strict=True)) == expected
