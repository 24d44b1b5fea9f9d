"""Fitting the rankers of `substitute`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.core.errors import ParapivotError
from parapivot.core.parallel import blocks
from parapivot.experiments.substitutes.examples import Example
from parapivot.experiments.training.fitting import as_forest
from parapivot.lexicon.substitute.features import Choice, Describer, Features
from parapivot.lexicon.substitute.language_model import LIKENESS
from parapivot.lexicon.substitute.pretrained import PretrainedRanker
from parapivot.lexicon.substitute.tags import tag_bits
from parapivot.scores.learned.trees import Forest, feature_matrix

_EXAMPLES_A_BLOCK = 1_000
_KEPT_WRONG = 0.3  # of the forms of our own pools that nobody gave. Those kept weigh more.
_OTHER_SENSES = 0.5  # the weight of the imitated senses, beside 1 for the real ones
_OF_THE_PAIR = ("cosine", "same_start", "same_end", "frequency_gain", "words_gain", "target_frequency")
_BOOSTING = {"objective": "cross_entropy", "feature_fraction": 0.3, "lambda_l2": 30, "max_bin": 63}
_TREES = {
    "bundled": {"num_iterations": 400, "max_depth": 6, "num_leaves": 40, "learning_rate": 0.06},
    "corpus": {"num_iterations": 250, "max_depth": 5, "num_leaves": 24, "learning_rate": 0.08},
    "pretrained": {"num_iterations": 500, "max_depth": 4, "num_leaves": 16, "learning_rate": 0.04},
}
#: What the second ranker sees beside the language model's features and the first one's score.
_SEEN_AGAIN = ["is_given", "frequency", "frequency_gain", "target_frequency", "words", "agrees", "same_start"]
_EXPECTATIONS = ["expected", "expected_of_others", "expected_gain"]
#: More of a feature whose name has one of these words never lowers the score.
_RISING = {"plain", "swap", "given", "cosine", "context", "nearest", "company", "attraction", "trigram", "trigrams"}
_RISING |= {"agree", "agrees", "content", "left", "right", "expected", "belongs", "fits"}
_NOT_RISING = {"target", "rank", "is"}


class Rows(NamedTuple):
    features: Features
    labels: Floats
    weights: Floats

    @classmethod
    def joined(cls, parts: Sequence["Rows"]) -> "Rows":
        """A feature that some parts lack is undefined there."""
        names = dict.fromkeys(name for part in parts for name in part.features)
        features = {
            name: np.concatenate([part.features.get(name, part.labels * np.nan) for part in parts], dtype=np.float32)
            for name in names
        }
        return cls(features, *(np.concatenate(columns) for columns in zip(*(part[1:] for part in parts), strict=True)))


def plain_rows(examples: Iterable[Example], describer: Describer, seed: int) -> Rows:
    draw, thinned, labels, weights = np.random.default_rng(seed), [], [], []
    for example in examples:
        own, choice = example.labels(), example.place.choice
        chances = np.where((own > 0) | choice.is_given, 1, _KEPT_WRONG)
        kept = np.flatnonzero(draw.random(len(own)) < chances)
        if len(kept):
            thinned.append(choice._replace(forms=[choice.forms[row] for row in kept], support=choice.support[kept]))
            labels.append(own[kept])
            weights.append(example.weight / chances[kept])
    parts = []
    for at in blocks(len(thinned), _EXAMPLES_A_BLOCK):
        rows = Rows(describer.features(thinned[at]), np.concatenate(labels[at]), np.concatenate(weights[at]))
        parts += [rows, _in_other_senses(rows, thinned[at], describer, draw)]
    return Rows.joined(parts)


def _in_other_senses(rows: Rows, choices: list[Choice], describer: Describer, draw: np.random.Generator) -> Rows:
    """The same forms, as wrong ones, in the sentences of other words of the same inflection.

    CoInCo has few documents, so its words seldom change their sense, and the trees would hardly heed the sentence.
    These rows imitate another sense: a form is as close to the word as ever, but does not suit its neighbours.
    """
    alike = defaultdict(list)
    for choice in choices:
        alike[tag_bits(choice.phrase)].append(choice)
    moved = []
    for choice in choices:
        hosts = alike[tag_bits(choice.phrase)]
        host = hosts[draw.integers(len(hosts))]
        moved.append(host._replace(forms=choice.forms, support=choice.support, is_given=choice.is_given))
    features = describer.features(moved)
    features |= {name: values for name, values in rows.features.items() if name.endswith(_OF_THE_PAIR)}
    is_moved = [host.phrase != choice.phrase for host, choice in zip(moved, choices, strict=True)]
    kept = np.repeat(is_moved, [len(choice.forms) for choice in choices]) & (draw.random(len(rows.labels)) < 0.5)
    weights = 2 * _OTHER_SENSES * rows.weights[kept]
    return Rows({name: values[kept] for name, values in features.items()}, np.zeros(len(weights)), weights)


def pretrained_rows(examples: Sequence[Example], ranker: PretrainedRanker) -> Rows:
    """The plain ranker within `ranker` must not have been fitted to these examples."""
    scored = ranker.score([example.place for example in examples])
    widened = (Example(example.target, place) for example, place in zip(examples, scored.places, strict=True))
    labels = np.concatenate([example.labels() for example in widened])
    weights = np.repeat([each.weight for each in examples], [len(place.choice.forms) for place in scored.places])
    names = ["plain", "pieces", *_EXPECTATIONS, *LIKENESS, *_SEEN_AGAIN]
    return Rows({name: scored.features[name] for name in names}, labels, weights)


def fit(rows: Rows, model: str, seed: int) -> Forest:
    try:
        import lightgbm
    except ImportError:
        raise ParapivotError("Training a ranker needs LightGBM.", "Install parapivot with its `train` extra.") from None
    names = list(rows.features)
    settings = _BOOSTING | _TREES[model] | {"seed": seed, "deterministic": True, "force_col_wise": True}
    settings |= {"num_threads": 1, "verbosity": -1, "use_missing": False, "min_data_in_leaf": 100}
    settings["monotone_constraints"] = [_is_rising(name) for name in names]
    data = lightgbm.Dataset(feature_matrix(rows.features, names).T, rows.labels, weight=rows.weights, params=settings)
    return as_forest(lightgbm.train(settings, data).dump_model()["tree_info"], names, int(_TREES[model]["max_depth"]))


def _is_rising(name: str) -> int:
    words = name.split("_")
    return int(not _RISING.isdisjoint(words) and _NOT_RISING.isdisjoint(words))
