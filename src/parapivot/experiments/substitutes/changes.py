"""Model-labelled changes to sentences of news: those that `rewrite` learns its confidence from, and those that test it.

The files hold no sentence, since those are other people's. Claude, a language model, labelled both.
"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from parapivot.core.arrays import Floats
from parapivot.core.errors import ParapivotError
from parapivot.core.lines import read_lines
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.lexicon.substitute.confidence import clues
from parapivot.lexicon.substitute.features import Features
from parapivot.lexicon.substitute.requests import Request
from parapivot.lexicon.substitute.spans import Span
from parapivot.lexicon.substitute.substituter import Substituter

#: High-ranking substitutes at a line and a character of the `news` data set.
_TRAINING = Path(__file__).with_name("model-labelled-changes.tsv")
#: The blind ratings of the sheet that benchmarks/rewriting.py makes.
_TEST = Path(__file__).with_name("model-labelled-rewrites.tsv")
_PENALTY = 3  # on the weights of standardised clues


def confidence_weights(substituter: Substituter, news: Path) -> dict[str, dict[str, float]]:
    changes = pd.read_csv(_TRAINING, sep="\t", keep_default_na=False)
    lines, requests = list(islice(read_lines(news), changes["line"].max())), []
    for number, start, word in zip(changes["line"], changes["start"], changes["word"], strict=True):
        line = lines[number - 1] if number <= len(lines) else ""
        if not line.startswith(word, start):
            remedy = "The labels need the copy of `news` that docs/data.md describes."
            raise ParapivotError(f"does not have the word {word!r}.", remedy, path=news, line=number)
        requests.append(Request(Span(line[:start], word, line[start + len(word) :])))
    found = zip(substituter.places.of(requests), changes["substitute"], strict=True)
    places, weights = [own[0].with_forms([form]) for own, form in found], {}
    for name, ranker in (("plain", substituter.plain), ("pretrained", substituter.pretrained)):
        scored = ranker.score(places)
        firsts = [rows[0] for rows in scored.by_place(np.arange(len(scored.logits)))]  # the model's proposals follow
        own = {clue: values[firsts] for clue, values in clues(scored).items()}
        weights[name] = logistic_weights(own, changes["acceptable"].to_numpy())
    return weights


def logistic_weights(columns: Features, labels: Floats) -> dict[str, float]:
    """For the columns as they are. One of them is `constant`."""
    inputs, constant = np.array(list(columns.values()), float).T, list(columns).index("constant")
    means, spreads = inputs.mean(axis=0), inputs.std(axis=0)
    means[constant], spreads[spreads == 0] = 0, 1
    standard, signs = (inputs - means) / spreads, 2 * labels - 1

    def loss(weights: Floats) -> float:
        return float(np.logaddexp(0, -signs * (standard @ weights)).sum() + _PENALTY / 2 * weights @ weights)

    weights = minimize(loss, np.zeros(len(columns))).x / spreads
    weights[constant] -= weights @ means
    return dict(zip(columns, weights.round(4).tolist(), strict=True))


def rewrite_rows(resampling: Resampling) -> Iterator[dict[str, Any]]:
    """A sentence that a method left alone has no ratings."""
    ratings = pd.read_csv(_TEST, sep="\t")
    ratings["both"] = ratings["grammatical"] * ratings["same_meaning"]
    bootstrap = resampling.over(ratings["sentence"])
    for method, rows in ratings.groupby("method", sort=False):
        rated = rows.dropna(subset="both")
        for measure, among in (("changed", rows), ("grammatical", rated), ("same_meaning", rated), ("both", rated)):
            share = bootstrap.mean(among[measure], among["sentence"])
            yield {"method": method, "measure": measure, **share.columns("value"), "sentences": len(among)}
