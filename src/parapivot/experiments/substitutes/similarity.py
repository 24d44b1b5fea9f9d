"""The workflow's step that correlates every method with Multi-SimLex, in the config's language."""

from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.core.errors import ParapivotError
from parapivot.core.languages import base_language
from parapivot.corpus.tokenise.rules import normalise
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.statistics.results import write_table
from parapivot.scores.lists import PairScorer
from parapivot.scores.rankers import score_and_rank
from parapivot.scores.sources import Scoring, Sources

#: The name of each language's columns.
_COLUMNS = {
    **{"ar": "ARA", "cy": "CYM", "en": "ENG", "es": "SPA", "et": "EST", "fi": "FIN", "fr": "FRA"},
    **{"he": "HEB", "pl": "POL", "ru": "RUS", "sw": "SWA", "yue": "YUE", "zh": "CMN"},
}


def read_similarities(files: dict[str, Path], language: str) -> pd.DataFrame:
    """Rows of `phrase`, `candidate` and `rating`, without those that were translated as one word twice."""
    if (code := _COLUMNS.get(base_language(language))) is None:
        cause = f"There are no substitutes or similarities to measure the language {language} against."
        raise ParapivotError(cause, f"The `substitutes` target knows: {', '.join(_COLUMNS)}.")
    words, scores = (pd.read_csv(files[role], index_col="ID", keep_default_na=False) for role in ("words", "scores"))
    first, second = (words[f"{code} {side}"].map(lambda word: normalise(word, language)) for side in (1, 2))
    rated = pd.DataFrame({"phrase": first, "candidate": second, "rating": pd.to_numeric(scores[code])}).dropna()
    return rated[rated["phrase"] != rated["candidate"]]


def similarity_table(
    ratings: dict[str, Path], sources: Sources, scoring: Scoring, resampling: Resampling, out: Path, threads: int
) -> None:
    """On the pairs that every method scores, and on all whose words the bitexts have, with no score ranked last."""
    rated = read_similarities(ratings, scoring.language)
    pairs = PairScorer(sources, scoring, threads).pairs(rated)
    scores = pd.DataFrame(score_and_rank(pairs, scoring.methods), rated.index)
    seen = np.any([counts.target_totals > 0 for counts in pairs.evidence.counts("phrases")], axis=0)
    subsets = {"scored by all": scores.notna().all(axis=1), "in the bitexts": seen[pairs.first] & seen[pairs.second]}
    rows = []
    for name, chosen in subsets.items():
        own, bootstrap = rated[chosen], resampling.over(rated["phrase"][chosen])
        correlations = {
            method: bootstrap.spearman(column.fillna(-np.inf), own["rating"], own["phrase"])
            for method, column in scores[chosen].items()
        }
        for method, correlation in correlations.items():
            row = {"language": scoring.language, "subset": name, "pairs": len(own), "of": len(rated), "method": method}
            row |= correlation.columns("spearman")
            if "swap" in correlations:
                row |= (correlations["swap"] - correlation).columns("swap_gain", "gain_")
            rows.append(row)
    write_table(out / "similarity.tsv", rows)
