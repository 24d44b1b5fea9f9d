"""Scoring any pairs from the tables that a whole lexicon keeps."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from parapivot.core.errors import ParapivotError
from parapivot.core.output import require_utf8_path
from parapivot.lexicon.layout import DESCRIPTION, REBUILD
from parapivot.lexicon.lookup import rounded_scores
from parapivot.lexicon.sorted_table import naming_damage
from parapivot.lexicon.stored import StoredLexicon
from parapivot.lexicon.trust import refused_scorers
from parapivot.scores.learned import MODELS
from parapivot.scores.pairs import Pairs
from parapivot.scores.scoring import score
from parapivot.scores.sources import Scoring, Sources


def score_pairs(
    stored: StoredLexicon, texts: Sequence[tuple[str, str]], threads: int, trust: bool
) -> list[dict[str, float | None]]:
    """A scorer that may not be run gives None."""
    stored = stored.require_whole()
    sources, scoring = _stored_scoring(stored)
    methods, refused = stored.description.methods, refused_scorers(stored, trust)
    allowed = {name: scorer for name, scorer in scoring.scorers.items() if name not in refused}
    scoring = scoring.model_copy(update={"scorers": allowed})  # so that no other scorer's `needs` can reach it
    phrases, paraphrases = ([stored.normalise(pair[side]) for pair in texts] for side in (0, 1))
    with naming_damage(stored.folder):
        pairs = Pairs.of(phrases, paraphrases, sources, scoring, threads)
        scores = score(pairs, [name for name in methods if name not in refused])
    columns = [scores.get(name, np.full(len(texts), np.nan)) for name in methods]
    as_stored = np.column_stack(columns).astype(np.float32)
    return rounded_scores(as_stored.astype(np.float64), methods)


def _stored_scoring(stored: StoredLexicon) -> tuple[Sources, Scoring]:
    require_utf8_path(stored.root)
    try:
        sources, scoring = Sources.model_validate(stored.inputs()), Scoring.model_validate(stored.description.settings)
    except ValidationError as error:
        raise _wrong_value(".".join(map(str, error.errors()[0]["loc"])), stored) from None
    if "monods" in scoring.methods and not scoring.monods:
        raise _wrong_value("monods", stored)
    if scoring.model and "ranker" not in sources.model_fields_set:
        sources = sources.model_copy(update={"ranker": _installed_ranker(scoring.model, stored)})
    return sources, scoring


def _wrong_value(name: str, stored: StoredLexicon) -> ParapivotError:
    cause = f"is damaged (`{name}` is missing or has a wrong value)."
    return ParapivotError(cause, REBUILD, path=stored.root / DESCRIPTION)


def _installed_ranker(model: dict[str, str], stored: StoredLexicon) -> Path:
    """A lexicon of format 1 does not hold its model, but says which it was. So those models stay in the package."""
    for path in MODELS.rglob("*.json"):
        if hashlib.sha256(path.read_bytes()).hexdigest() == model.get("checksum"):
            return path
    cause = "was ranked by a `learned` model that this parapivot does not have."
    raise ParapivotError(cause, "Build it again, and it will hold its own.", path=stored.root)
