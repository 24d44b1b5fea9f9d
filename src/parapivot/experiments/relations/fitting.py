"""Fitting the trees behind `relation`."""

from pathlib import Path

import pandas as pd

from parapivot.experiments.relations.folds import FOLDS, without_fold
from parapivot.experiments.training.boosting import Task, names_in
from parapivot.scores.relations.labels import CLASSES
from parapivot.scores.trees import Model

_BOOSTING = {"objective": "binary", "max_depth": 5, "num_leaves": 24, "feature_fraction": 0.5, "lambda_l2": 20}
_BOOSTING |= {"max_delta_step": 2}
_OPPOSITE = _BOOSTING | {"num_iterations": 120, "learning_rate": 0.08}
_AKIN = _BOOSTING | {"num_iterations": 30, "learning_rate": 0.25}
_CLASSES = _AKIN | {"num_iterations": 35, "objective": "multiclass", "num_class": len(CLASSES)}


def train_relations(examples: list[Path], seed: int, out: Path) -> None:
    """The stage that writes the trees to `models/`, and those for each fold."""
    for name, task in relation_tasks(examples).items():
        Model(task.fit(seed), {}).save(out / "models" / f"{name}.json")
        for fold in range(FOLDS):
            forest = task._replace(rows=without_fold(task.rows, fold)).fit(seed)
            Model(forest, {}).save(out / f"fold{fold}" / f"{name}.json")


def relation_tasks(examples: list[Path]) -> dict[str, Task]:
    """The examples are from the whole corpus, and then from slices of it."""
    words, crowd = (
        pd.concat([pd.read_parquet(folder / name) for folder in examples], keys=range(len(examples)))
        for name in ("words.parquet", "crowd.parquet")
    )
    # A slice lacks most of the crowd's words, and no lexicon pairs words that its corpus lacks.
    crowd = pd.concat([crowd.loc[:0], crowd.loc[1:].query("`links.first_total` > 0 and `links.second_total` > 0")])
    words = words.query("`kind.first_is_content` > 0 and `kind.second_is_content` > 0")
    is_akin, classes = words["label"].isin(["synonym", "broader", "narrower"]), pd.Index(CLASSES)
    return {
        "relation-opposite": Task(words.assign(label=words["label"] == "opposite"), names_in(words), _OPPOSITE),
        "relation-akin": Task(words.assign(label=is_akin), names_in(words), _AKIN),
        "relation-classes": Task(crowd.assign(label=classes.get_indexer(crowd["label"])), names_in(crowd), _CLASSES),
    }
