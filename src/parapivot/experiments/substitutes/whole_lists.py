"""The workflow's steps that make the lists of the sets' targets, and measure them whole."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from parapivot.core.tables import write_parquet
from parapivot.corpus.tokenise.rules import normalise
from parapivot.experiments.statistics.bootstrap import Estimate, Resampling
from parapivot.experiments.statistics.results import write_table
from parapivot.experiments.substitutes.measures import Measures
from parapivot.experiments.substitutes.sets import DataFiles, development_sets, held_out_sets
from parapivot.experiments.substitutes.targets import TargetSet
from parapivot.lexicon.candidates import Choices, Chooser, Limits, is_among
from parapivot.lexicon.lookup import HIDDEN, Selection, look_up
from parapivot.lexicon.scoring import listed_pairs
from parapivot.lexicon.stored import StoredLexicon
from parapivot.scores.evidence import Evidence
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations.labels import relations
from parapivot.scores.sources import Scoring, Sources

ListsByPhrase = dict[str, list[str]]
_NOT_METHODS = ["phrase", "candidate", "by_pivoting", "relation"]
_WHOLE = 10_000


def target_sets(data: DataFiles, development: bool) -> dict[str, TargetSet]:
    return development_sets(data) if development else held_out_sets(data)


def score_lists(
    data: DataFiles,
    development: bool,
    choices: Choices,
    limits: Limits,
    sources: Sources,
    scoring: Scoring,
    out: Path,
    threads: int,
) -> None:
    """The entries that the lexicon would have for the targets, without building the rest of it."""
    phrases = sorted({phrase for each in target_sets(data, development).values() for phrase in _normalised(each)})
    chooser = Chooser(choices, limits, threads)
    entries = chooser.entries()
    found = chooser.pairs(entries.filter(is_among(entries, phrases)))
    everything = Pairs(Evidence(found.phrases, sources, scoring, threads), found.first, found.second)
    pairs, scores, kept, features = listed_pairs(everything, found.by_pivoting, limits.top)
    columns = dict(zip(("phrase", "candidate"), pairs.texts(), strict=True)) | {"by_pivoting": found.by_pivoting[kept]}
    columns |= {name: column.astype(np.float32) for name, column in scores.items()}
    if features:
        columns["relation"] = relations(features, swaps=scores["swap"])
    write_parquet(out / "lists.parquet", [pa.table(columns)])


class Ranking(NamedTuple):
    """One way to list each phrase's paraphrases."""

    method: str
    candidates: str  # which it ranks
    lists: ListsByPhrase

    def measured(self, targets: TargetSet, measures: Measures) -> dict[str, Estimate]:
        return measures.whole_lists([self.lists.get(phrase, []) for phrase in _normalised(targets)])


def rankings(scored: Path, min_swap: float) -> Iterator[Ranking]:
    """Every method on equation 4's candidates; and with a pool, on all, and `swap` as `lookup` shows it."""
    rows = pd.read_parquet(scored / "lists.parquet")
    methods = [name for name in rows.columns if name not in _NOT_METHODS]
    for method in methods:
        yield Ranking(method, "pivoted", _ranked(rows[rows["by_pivoting"]], method))
    if "swap" in methods:
        yield from (Ranking(method, "pooled", _ranked(rows, method)) for method in methods)
        shown = rows[~rows["relation"].isin(HIDDEN) & (rows["swap"] >= np.float32(min_swap))]
        yield Ranking("swap", "shown", _ranked(shown, "swap"))


def _ranked(rows: pd.DataFrame, method: str) -> ListsByPhrase:
    return rows.sort_values(method, ascending=False, kind="stable").groupby("phrase")["candidate"].agg(list).to_dict()


def whole_list_tables(
    data: DataFiles,
    scored: Path,
    pretrained: Path | None,
    bundled: Path,
    min_swap: float,
    resampling: Resampling,
    out: Path,
) -> None:
    """`pretrained` is as `scored`, by the model that also has WordNet and the encoder. `bundled` is a lexicon."""
    sets, compared = held_out_sets(data), list(rankings(scored, min_swap))
    if pretrained:
        by_swap = (each for each in rankings(pretrained, min_swap) if each.method == "swap")
        compared += [each._replace(method="swap, pretrained") for each in by_swap]
    phrases = sorted({phrase for each in sets.values() for phrase in _normalised(each)})
    compared.append(_looked_up(StoredLexicon.open(bundled), phrases))
    write_table(out / "whole-lists.tsv", (row for each in sets.values() for row in _rows(each, compared, resampling)))


def _looked_up(stored: StoredLexicon, phrases: Sequence[str]) -> Ranking:
    found = look_up(stored, phrases, Selection.of(stored, None, _WHOLE))
    lists = {phrase: [each.paraphrase for each in own] for phrase, own in zip(phrases, found, strict=True)}
    return Ranking("bundled lexicon", "shown", lists)


def _rows(targets: TargetSet, compared: list[Ranking], resampling: Resampling) -> Iterator[dict[str, Any]]:
    measures = Measures(targets, *resampling)
    baseline = next(each for each in compared if each.method == "bip").measured(targets, measures)
    for ranking in compared:
        row = {"set": targets.name, "targets": len(targets.targets)}
        row |= {"method": ranking.method, "candidates": ranking.candidates}
        estimates = ranking.measured(targets, measures)
        for name, estimate in estimates.items():
            row |= estimate.columns(name, f"{name}_")
        yield row | (estimates["first"] - baseline["first"]).columns("gain", "gain_")


def _normalised(targets: TargetSet) -> list[str]:
    return [phrase if phrase.isalpha() else normalise(phrase) for phrase in targets.phrases]
