from functools import cache

import pytest
from helpers import as_aligned, sharded_table

from parapivot.core.config import Phrases
from parapivot.core.text import Text
from parapivot.monolingual.contexts.unigrams import count_unigrams
from parapivot.scores.pairs import Pairs
from parapivot.scores.sources import Scoring, Sources


@pytest.fixture(scope="session")
def pairs_in(tmp_path_factory):
    """Makes pairs under a synthetic bitext, given as (sentence, translation) and linked word for word."""

    @cache
    def stages(bitext):
        folder, sides = tmp_path_factory.mktemp("bitext"), [(one.split(), other.split()) for one, other in bitext]
        linked = [([*map(str.lower, one)], other, {(n, n) for n in range(len(one))}) for one, other in sides]
        phrases = sharded_table(as_aligned(linked), Phrases(max_length=3, tight=True), folder / "tables", 1)
        Text.from_lists([one for one, _ in sides]).save(folder / "target")
        count_unigrams([folder], folder)
        return Sources(phrases=[phrases], words=[folder / "tables" / "0"], text=[folder], unigrams=folder)

    def make(bitext, pairs, language="en"):
        scoring = Scoring(methods=[], language=language, tokenized=True, smoothing=False)
        return Pairs.of(*zip(*pairs, strict=True), stages(tuple(bitext)), scoring)

    return make
