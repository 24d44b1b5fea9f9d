"""Folds by word: a fold's model has seen no pair with one of the fold's words, on either side or in any form."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.core.arrays import Ints
from parapivot.core.morphology import lemmas, stems
from parapivot.experiments.statistics.splits import fold_numbers
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations.differences import differences
from parapivot.scores.relations.labels import decide
from parapivot.scores.relations.models import RelationModel

FOLDS = 5


def folds_of(phrases: pd.Series) -> Ints:
    rows, distinct = pd.factorize(phrases)
    roots = stems(lemmas(distinct.tolist(), "en"), "en")
    return fold_numbers(pd.DataFrame({"phrase": roots}), FOLDS, "relations")[rows]


def without_fold(table: pd.DataFrame, fold: int) -> pd.DataFrame:
    return table[(folds_of(table["phrase"]) != fold) & (folds_of(table["candidate"]) != fold)]


def fold_models(trained: Path) -> list[RelationModel]:
    return [RelationModel.load(trained / f"fold{fold}") for fold in range(FOLDS)]


def held_out_relations(pairs: Pairs, folds: Ints, models: list[RelationModel]) -> np.ndarray:
    """Each pair's relation by its fold's model, and without the opposites that languages.toml lists."""
    found = np.empty(len(pairs), object)
    for fold, model in enumerate(models):
        rows = np.flatnonzero(folds == fold)
        if len(rows):
            own = replace(pairs, first=pairs.first[rows], second=pairs.second[rows])
            changes = differences(own)._replace(opposed_by_list=np.zeros(len(rows), int))
            found[rows] = decide(own, changes, model).to_pylist()
    return found
