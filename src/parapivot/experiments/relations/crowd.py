"""Cross-validated F1 on the pairs that Pavlick et al. (2015) had the crowd label."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parapivot.core.arrays import Bools
from parapivot.experiments.relations.folds import fold_models, folds_of, held_out_relations
from parapivot.experiments.statistics.bootstrap import Bootstrap, Estimate, Resampling
from parapivot.experiments.statistics.results import write_table
from parapivot.scores.features.named import Features
from parapivot.scores.lists import PairScorer
from parapivot.scores.relations.labels import CLASSES, RelationTrees
from parapivot.scores.sources import Scoring, Sources

#: Their Table 5, on other pairs, with our classes for each of theirs.
_PUBLISHED = {
    "equivalence": (0.57, ["equivalent"]),
    "entailment": (0.68, ["broader", "narrower"]),
    "exclusion": (0.49, ["exclusive"]),
    "other": (0.51, ["other"]),
    "independent": (0.79, ["independent"]),
}
#: The crowd was not asked about spellings, forms or fragments, and mostly calls the first two equivalent.
_ASKED = {"spelling": "synonym", "abbreviation": "synonym", "form": "synonym"}
_RELATIONS = {"equivalent": "synonym", "broader": "broader", "narrower": "narrower"}


def measure_on_crowd(
    examples: Path, trained: Path, sources: Sources, scoring: Scoring, resampling: Resampling, out: Path, threads: int
) -> None:
    """The stage that writes `crowd-classes.tsv` and `crowd-relations.tsv`."""
    crowd, models = pd.read_parquet(examples / "crowd.parquet"), fold_models(trained)
    pairs, bootstrap = PairScorer(sources, scoring, threads).pairs(crowd), resampling.over(crowd["phrase"])
    relations = held_out_relations(Features(pairs), folds_of(crowd["phrase"]), models)
    write_table(out / "crowd-classes.tsv", class_scores(crowd, held_out_classes(crowd, models), bootstrap))
    write_table(out / "crowd-relations.tsv", relation_scores(crowd, relations, bootstrap))


def held_out_classes(crowd: pd.DataFrame, models: list[RelationTrees]) -> np.ndarray:
    """The class that each pair's fold's trees find likeliest, with the rare classes weighted up."""
    folds, found = folds_of(crowd["phrase"]), np.empty(len(crowd), object)
    for fold, model in enumerate(models):
        chances = pd.DataFrame(model.class_chances(crowd[folds == fold]))
        shares = crowd["label"][folds != fold].value_counts(normalize=True).reindex(CLASSES)
        found[folds == fold] = (chances / np.sqrt(shares)).idxmax(axis=1)
    return found


def class_scores(crowd: pd.DataFrame, classes: np.ndarray, bootstrap: Bootstrap) -> list[dict[str, Any]]:
    """An entailment counts only in the right direction."""
    return [
        {"class": name, **_scores(crowd, crowd["label"].to_numpy(), classes, own, bootstrap), "published_f1": f1}
        for name, (f1, own) in _PUBLISHED.items()
    ]


def relation_scores(crowd: pd.DataFrame, relations: np.ndarray, bootstrap: Bootstrap) -> list[dict[str, Any]]:
    """Of the column as users get it, rules included, on the pairs that it does not call fragments."""
    truth = np.where(crowd["antonym"].astype(bool), "opposite", crowd["label"].map(_RELATIONS).fillna("related"))
    found, whole = pd.Series(relations).replace(_ASKED).to_numpy(), relations != "fragment"
    return [
        {"relation": name, **_scores(crowd[whole], truth[whole], found[whole], [name], bootstrap)}
        for name in ("synonym", "broader", "narrower", "opposite", "related")
    ]


def _scores(
    crowd: pd.DataFrame, truth: np.ndarray, found: np.ndarray, names: list[str], bootstrap: Bootstrap
) -> dict[str, float]:
    def share(flags: Bools) -> np.ndarray:
        return bootstrap.mean(flags, crowd["phrase"]).replicates

    labelled, chosen = np.isin(truth, names), np.isin(found, names)
    right, of_labelled, of_chosen = share(labelled & (truth == found)), share(labelled), share(chosen)
    with np.errstate(invalid="ignore"):
        precision, recall, f1 = right / of_chosen, right / of_labelled, 2 * right / (of_labelled + of_chosen)
    return {"pairs": labelled.sum(), "precision": precision[0], "recall": recall[0], **Estimate(f1).columns("f1")}
