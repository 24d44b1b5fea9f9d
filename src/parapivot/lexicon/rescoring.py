"""Scoring any pairs from the tables that a whole lexicon keeps."""

import logging
from collections.abc import Sequence

import numpy as np
from pydantic import ValidationError

from parapivot.core.arrays import Floats
from parapivot.core.columns import numpy_scores
from parapivot.core.errors import ParapivotError
from parapivot.core.output import require_utf8_path
from parapivot.corpus.datasets.pretrained import ENCODER, fetch
from parapivot.lexicon.layout import DESCRIPTION, REBUILD
from parapivot.lexicon.lookup import rounded_scores
from parapivot.lexicon.sorted_table import naming_damage
from parapivot.lexicon.stored import StoredLexicon
from parapivot.lexicon.trust import refused_scorers
from parapivot.scores.models import RANKERS
from parapivot.scores.pairs import Pairs
from parapivot.scores.rankers import score_and_rank
from parapivot.scores.sources import Scoring, Sources


def score_pairs(
    stored: StoredLexicon, texts: Sequence[tuple[str, str]], threads: int, trust: bool
) -> list[dict[str, float | None]]:
    """A scorer that may not be run gives None."""
    stored = stored.require_whole()
    sources, scoring = _stored_scoring(stored)
    methods, refused = stored.description.methods, refused_scorers(stored, trust)
    phrases, paraphrases = ([stored.normalise(pair[side]) for pair in texts] for side in (0, 1))
    scores = {name: np.full(len(texts), np.nan) for name in refused}
    if "profile" not in sources.model_fields_set:
        rankers = [name for name in methods if name in RANKERS and name not in scoring.scorers]
        scores |= _listed_scores(stored, phrases, paraphrases, rankers)
    allowed = {name: scorer for name, scorer in scoring.scorers.items() if name not in refused}
    scoring = scoring.model_copy(update={"scorers": allowed})  # so that no other scorer's `needs` can reach it
    with naming_damage(stored.folder):
        pairs = Pairs.of(phrases, paraphrases, sources, scoring, threads)
        scores |= score_and_rank(pairs, [name for name in methods if name not in scores])
    as_stored = np.column_stack([scores[name] for name in methods]).astype(np.float32)
    return rounded_scores(as_stored.astype(np.float64), methods)


def _listed_scores(stored: StoredLexicon, phrases: list[str], others: list[str], names: list[str]) -> dict[str, Floats]:
    """Without the profile that they read, the rankers have only the scores that the lexicon lists."""
    entries = stored.entries(phrases)
    listed = zip(entries["phrase"].to_pylist(), entries["paraphrase"].to_pylist(), strict=True)
    places = {pair: row for row, pair in enumerate(listed)}
    rows = [places.get(pair, -1) for pair in zip(phrases, others, strict=True)]
    if names and -1 in rows:
        logging.getLogger("parapivot").warning(
            f"warning: {' and '.join(names)} are left empty for the {rows.count(-1):,} pairs that this lexicon "
            "does not list, since an earlier parapivot ranked it. Build it again to score any pair."
        )
    return {name: np.append(numpy_scores(entries[name]), np.nan)[rows] for name in names}


def _stored_scoring(stored: StoredLexicon) -> tuple[Sources, Scoring]:
    require_utf8_path(stored.root)
    try:
        sources, scoring = Sources.model_validate(stored.inputs()), Scoring.model_validate(stored.description.settings)
    except ValidationError as error:
        raise _wrong_value(".".join(map(str, error.errors()[0]["loc"])), stored) from None
    if "monods" in scoring.methods and not scoring.monods:
        raise _wrong_value("monods", stored)
    if "wordnet" in sources.model_fields_set:
        encoder = fetch(ENCODER, "build the lexicon without swap.pretrained and learned.pretrained")
        sources = sources.model_copy(update={"encoder": encoder})
    return sources, scoring


def _wrong_value(name: str, stored: StoredLexicon) -> ParapivotError:
    cause = f"is damaged (`{name}` is missing or has a wrong value)."
    return ParapivotError(cause, REBUILD, path=stored.root / DESCRIPTION)
