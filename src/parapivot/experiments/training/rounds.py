"""A second round of trees, which corrects the first on other labels."""

import numpy as np

from parapivot.experiments.training.boosting import Task
from parapivot.scores.trees import Forest


def with_further_trees(forest: Forest, task: Task, seed: int) -> Forest:
    """The task has the forest's features and depth."""
    further = task.fit(seed, forest.sums(task.rows))
    return Forest(forest.names, *(np.vstack(parts) for parts in zip(forest[1:], further[1:], strict=True)))
