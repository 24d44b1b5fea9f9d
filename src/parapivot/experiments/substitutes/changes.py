"""Fitting the confidence of `rewrite` to model-labelled changes in sentences of news."""

from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from parapivot.core.arrays import Floats
from parapivot.core.lines import read_lines
from parapivot.experiments.substitutes.readers import text_around
from parapivot.substitute.confidence import clues
from parapivot.substitute.requests import Request
from parapivot.substitute.spans import Span
from parapivot.substitute.substituter import Substituter
from parapivot.substitute.suitability import Features

_MODEL_STEP = 2  # the language model is slow, so it reads every other change
_PENALTY = 3  # on the weights of standardised clues


def confidence_weights(substituter: Substituter, labels: Path, news: Path) -> dict[str, dict[str, float]]:
    """The labels are of high-ranking substitutes at a line and a character of the `news` data set."""
    changes = pd.read_csv(labels, sep="\t", keep_default_na=False)
    lines, requests = list(islice(read_lines(news), changes["line"].max())), []
    for number, start, word in zip(changes["line"], changes["start"], changes["word"], strict=True):
        left, right = text_around(lines, number, start, word, news)
        requests.append(Request(Span(left, word, right)))
    found = zip(substituter.places.of(requests), changes["substitute"], strict=True)
    places, weights = [own[0].with_forms([form]) for own, form in found], {}
    for name, ranker, step in (("plain", substituter.plain, 1), ("pretrained", substituter.pretrained, _MODEL_STEP)):
        scored = ranker.score(places[::step])
        firsts = [rows[0] for rows in scored.by_place(np.arange(len(scored.logits)))]  # the model's proposals follow
        own = {clue: values[firsts] for clue, values in clues(scored).items()}
        weights[name] = logistic_weights(own, changes["acceptable"].to_numpy()[::step])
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
