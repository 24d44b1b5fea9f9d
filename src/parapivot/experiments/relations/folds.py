"""Folds by word: a fold's model has seen no pair with one of the fold's words, on either side or in any form."""

from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.core.arrays import Ints
from parapivot.experiments.statistics.splits import fold_numbers
from parapivot.language.morphology import lemmas, stems
from parapivot.scores.features.named import Features
from parapivot.scores.relations.labels import RelationTrees, relations

FOLDS = 5


def folds_of(phrases: pd.Series) -> Ints:
    rows, distinct = pd.factorize(phrases)
    roots = stems(lemmas(distinct.tolist(), "en"), "en")
    return fold_numbers(pd.DataFrame({"phrase": roots}), FOLDS, "relations")[rows]


def without_fold(table: pd.DataFrame, fold: int) -> pd.DataFrame:
    return table[(folds_of(table["phrase"]) != fold) & (folds_of(table["candidate"]) != fold)]


def fold_models(trained: Path) -> list[RelationTrees]:
    return [RelationTrees.load(trained / f"fold{fold}") for fold in range(FOLDS)]


def held_out_relations(features: Features, folds: Ints, models: list[RelationTrees]) -> np.ndarray:
    """Each pair's relation by its fold's trees, and without the opposites that the language's file lists."""
    found = np.empty(len(folds), object)
    for fold, trees in enumerate(models):
        own = features.where(rows := np.flatnonzero(folds == fold))
        own.differences = own.differences._replace(opposed_by_list=np.zeros(len(rows), int))
        found[rows] = relations(own, trees).to_pylist()
    return found
