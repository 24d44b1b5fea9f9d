"""Scoring any pairs from the tables that a full lexicon keeps."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from parapivot.core.errors import ParapivotError
from parapivot.lexicon.lookup import rounded_scores
from parapivot.lexicon.sorted_table import naming_damage
from parapivot.lexicon.stored import StoredLexicon
from parapivot.scores.learned import MODELS
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score
from parapivot.scores.sources import Scoring, Sources


def score_pairs(
    stored: StoredLexicon, texts: Sequence[tuple[str, str]], threads: int, trust: bool
) -> list[dict[str, float | None]]:
    methods, scoring = stored.description.methods, Scoring.model_validate(stored.description.settings)
    sources = Sources.model_validate(stored.inputs())
    if scoring.model and stored.description.format_version == 1:
        sources = sources.model_copy(update={"ranker": _installed_ranker(scoring.model, stored)})
    phrases, paraphrases = ([stored.normalise(pair[side]) for pair in texts] for side in (0, 1))
    with naming_damage(stored.folder):
        scores = score(Pairs.of(phrases, paraphrases, sources, scoring, threads), methods)
    columns = [scores[name].astype(np.float32) for name in methods]  # as the entries store them
    return rounded_scores(np.column_stack(columns).astype(np.float64), methods)


def _installed_ranker(model: dict[str, str], stored: StoredLexicon) -> Path:
    """A lexicon of format 1 does not hold its model, but says which it was."""
    for path in MODELS.glob("*.json"):
        if hashlib.sha256(path.read_bytes()).hexdigest() == model.get("checksum"):
            return path
    cause = "was ranked by a `learned` model that this parapivot does not have."
    raise ParapivotError(cause, "Build it again, and it will hold its own.", path=stored.root)
