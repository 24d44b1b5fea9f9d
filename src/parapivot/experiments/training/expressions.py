"""The workflow's step that trains the trees which tell expressions from other phrases, in two rounds.

Dictionaries list many expressions, but lack more. So their trees give the order, and rated phrases then correct it.
"""

from pathlib import Path

import numpy as np

from parapivot.experiments.statistics.results import read_table
from parapivot.experiments.training.boosting import Task, names_in
from parapivot.experiments.training.rounds import with_further_trees
from parapivot.scores.expressions.choice import MODEL, described_phrases, listed_expressions
from parapivot.scores.trees import Model

_FIRST_ROUND = {"num_iterations": 200, "learning_rate": 0.08, "max_depth": 6, "num_leaves": 40, "min_data_in_leaf": 100}
_SECOND_ROUND = _FIRST_ROUND | {"learning_rate": 0.04, "num_leaves": 16, "min_data_in_leaf": 20, "lambda_l2": 5}
_SHARE_OF_UNLISTED = 0.1
_EVERYDAY_WEIGHT = 12  # dictionaries list few light verbs and connectives, which people often look up


def train_expressions(
    features: Path, dictionary: Path, wordnet: Path, everyday: Path, ratings: Path, seed: int, out: Path
) -> None:
    listed = listed_expressions(dictionary, wordnet)
    rows = described_phrases(features, listed, "en")
    is_everyday, is_listed = rows["phrase"].isin(read_table(everyday)["expression"]), rows["phrase"].isin(listed)
    rows["label"] = is_everyday | is_listed
    rows["weight"] = np.select([is_everyday, is_listed], [_EVERYDAY_WEIGHT, 1], 1 / _SHARE_OF_UNLISTED)
    drawn = rows["label"] | (np.random.default_rng(seed).random(len(rows)) < _SHARE_OF_UNLISTED)
    forest = Task(rows[drawn], names_in(rows), _FIRST_ROUND).fit(seed)

    # A rating of a half, for a plain collocation, counts as a quarter.
    rated = rows["phrase"].map(read_table(ratings).set_index("phrase")["expression"] ** 2).mask(is_everyday, 1)
    rows = rows.assign(label=rated, weight=np.where(is_everyday, _EVERYDAY_WEIGHT, 1))[rated.notna() & ~is_listed]
    Model(with_further_trees(forest, Task(rows, forest.names, _SECOND_ROUND), seed), {}).save(out / f"{MODEL}.json")
