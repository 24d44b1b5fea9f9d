"""The workflow's step that trains the trees which tell expressions from other phrases."""

from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.experiments.substitutes.readers import read_expressions
from parapivot.experiments.training.boosting import Task, names_in
from parapivot.scores.expressions import MODEL, listed_expressions
from parapivot.scores.trees import Model

_BOOSTING = {"num_iterations": 200, "learning_rate": 0.08, "max_depth": 6, "num_leaves": 40, "min_data_in_leaf": 100}
_SHARE_OF_UNLISTED = 0.2
_EVERYDAY_WEIGHT = 10  # dictionaries list few light verbs and connectives, which people often look up


def train_expressions(features: Path, dictionary: Path, wordnet: Path, everyday: Path, seed: int, out: Path) -> None:
    """A phrase counts as one if a dictionary, WordNet or the list of `everyday` expressions has it."""
    rows = pd.read_parquet(features / "features.parquet")
    is_everyday = rows["phrase"].isin([target.phrase for own in read_expressions(everyday).values() for target in own])
    labels = is_everyday | rows["phrase"].isin(listed_expressions(dictionary, wordnet))
    weights = np.select([is_everyday, labels], [_EVERYDAY_WEIGHT, 1], 1 / _SHARE_OF_UNLISTED)
    drawn = labels | (np.random.default_rng(seed).random(len(rows)) < _SHARE_OF_UNLISTED)
    task = Task(rows.assign(label=labels, weight=weights)[drawn], names_in(rows), _BOOSTING)
    Model(task.fit(seed), {}).save(out / f"{MODEL}.json")
