"""The workflow's steps that train `swap` for the languages other than English, all on model labels.

As for English, lists of substitutes give the order, and rated pairs turn it into a probability.
"""

from pathlib import Path

import numpy as np
from scipy.special import expit

from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.statistics.results import read_table, write_table
from parapivot.experiments.statistics.splits import is_development
from parapivot.experiments.training.swap.examples import whole_lists
from parapivot.experiments.training.swap.fitting import fit_ratings, people_task, read_examples
from parapivot.experiments.training.swap.report import calibration, cross_validated, first_choices
from parapivot.lexicon.candidates import Choices, Limits
from parapivot.scores.models import MULTILINGUAL
from parapivot.scores.rankers import discounted
from parapivot.scores.sources import Scoring, Sources
from parapivot.scores.trees import Model

_PLACE_DISCOUNT = 0.25  # a list's first substitute counts as 1, and its fifth as half
_TRUST = 0.5


def listed_examples(
    lists: Path, choices: Choices, limits: Limits, sources: Sources, scoring: Scoring, out: Path, threads: int
) -> None:
    """The whole list of each word of the corpus for which substitutes were listed."""
    listed = read_table(lists).query("language == @scoring.language").astype({"phrase": str}).fillna("")
    labels = listed.assign(candidate=listed["substitutes"].str.split(";")).explode("candidate")
    labels = labels.assign(given=1, label=1 / (1 + _PLACE_DISCOUNT * labels.groupby("phrase").cumcount()), sentences=1)
    columns = ["phrase", "candidate", "sentences", "given", "label"]
    whole_lists(labels[columns], choices, limits, sources, scoring, threads).to_parquet(out / "examples.parquet")


def train_multilingual(listed: dict[str, Path], rated: dict[str, Path], resampling: Resampling, out: Path) -> None:
    given, ratings, seed = read_examples(listed), read_examples(rated), resampling.seed
    development, no_anchors = is_development(given), given.iloc[:0]
    first_round = people_task(given[~development], seed).fit(seed)
    forest = fit_ratings(first_round, ratings, no_anchors, _TRUST, seed)
    Model(forest, {}).save(out / "models" / f"swap-{MULTILINGUAL}.json")

    ratings["swap"] = discounted(expit(cross_validated(first_round, ratings, no_anchors, _TRUST, seed)), ratings)
    kinds = np.where(ratings["hops.listed.first_total"].isna(), "corpus alone", "with Wiktionary")
    bands = (
        {"model": f"{MULTILINGUAL}, {kind}"} | row
        for kind, own in ratings.groupby(kinds)
        for row in calibration(own, resampling)
    )
    write_table(out / "multilingual-calibration.tsv", bands)
    rows = first_choices(given[development], forest, resampling)
    write_table(out / "multilingual-development.tsv", ({"model": MULTILINGUAL} | row for row in rows))
