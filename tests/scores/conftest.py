from functools import cache

import pytest
from helpers import as_aligned, sharded_table

from parapivot.core.config import Phrases
from parapivot.core.shipped import PAIR_MODELS
from parapivot.core.text import Text
from parapivot.monolingual.contexts.unigrams import count_unigrams
from parapivot.profile.stages import profile_text, profile_translations
from parapivot.scores.features.named import Features
from parapivot.scores.pairs import Pairs
from parapivot.scores.sources import Scoring, Sources


@pytest.fixture(scope="session")
def features_in(tmp_path_factory):
    """Gives pairs their features under a synthetic bitext of (sentence, translation), linked word for word."""

    @cache
    def stages(bitext, language):
        folder, sides = tmp_path_factory.mktemp("bitext"), [(one.split(), other.split()) for one, other in bitext]
        linked = [([*map(str.lower, one)], other, {(n, n) for n in range(len(one))}) for one, other in sides]
        phrases = sharded_table(as_aligned(linked), Phrases(max_length=3, tight=True), folder / "tables", 1)
        Text.from_lists([one for one, _ in sides]).save(folder / "target")
        count_unigrams([folder], folder)
        profile = {"profile": folder / "profile", "translations": folder / "translations"}
        profile_text([[folder]], [], None, language, profile["profile"])
        profile_translations(
            profile["profile"], [folder / "tables" / "0"], [phrases], None, [""], profile["translations"]
        )
        return Sources(phrases=[phrases], text=[folder], unigrams=folder, models=PAIR_MODELS, **profile)

    def make(bitext, pairs, language="en"):
        scoring = Scoring(
            methods=[], language=language, tokenized=True, smoothing=False, models={"swap": "corpus-only"}
        )
        return Features(Pairs.of(*zip(*pairs, strict=True), stages(tuple(bitext), language), scoring))

    return make
