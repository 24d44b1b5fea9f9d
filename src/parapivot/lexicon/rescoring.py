"""Scoring any pairs from the tables that a full lexicon keeps."""

from collections.abc import Sequence

import numpy as np

from parapivot.lexicon.lookup import rounded_scores
from parapivot.lexicon.sorted_table import naming_damage
from parapivot.lexicon.stored import StoredLexicon
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score


def score_pairs(
    stored: StoredLexicon, texts: Sequence[tuple[str, str]], threads: int, trust: bool
) -> list[dict[str, float | None]]:
    inputs, methods = stored.inputs(), stored.description.methods
    phrases, paraphrases = ([stored.normalise(pair[side]) for pair in texts] for side in (0, 1))
    with naming_damage(stored.folder):
        scores = score(Pairs.of(phrases, paraphrases, inputs, stored.description.settings, threads), methods)
    columns = [scores[name].astype(np.float32) for name in methods]  # as the entries store them
    return rounded_scores(np.column_stack(columns).astype(np.float64), methods)
