"""The workflow's step that scores the lexicon's pairs."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Bools, Floats, Ints, distinct, find, row_numbers, run_starts, sum_by, sum_runs, take
from parapivot.core.matrices import ranks_within_rows
from parapivot.core.parallel import thread_map
from parapivot.core.tables import read_column, write_parquet
from parapivot.lexicon.layout import ROWS_A_GROUP
from parapivot.scores.evidence import Evidence
from parapivot.scores.features.knowledge import agreement_of
from parapivot.scores.features.named import Features
from parapivot.scores.pairs import Pairs
from parapivot.scores.rankers import rank, score_and_rank
from parapivot.scores.relations.labels import relations
from parapivot.scores.sources import Scoring, Sources

_PAIRS_A_BLOCK = 4 * ROWS_A_GROUP
#: A word counts as left untranslated if the pivot side has it this many times as often as the target side.
_UNTRANSLATED_RATIO = 3
_LOWEST_POOLED_SWAP = 0.1


def score_lexicon(candidates: Path, sources: Sources, scoring: Scoring, top: int, out: Path, threads: int) -> None:
    """A row for each of a shard's pairs that the lexicon lists, in their order, with ids for texts."""
    phrases = pq.read_table(candidates / "phrases.parquet")["phrase"].combine_chunks()
    evidence, listed = Evidence(phrases, sources, scoring, threads), pq.read_table(candidates / "pairs.parquet")
    first, second, by_pivoting = (np.array(column) for column in listed.columns)
    untranslated = _has_untranslated_word(evidence, sources.words)

    def score_block(rows: slice) -> pa.Table:
        pairs, scores, _, features = listed_pairs(Pairs(evidence, first[rows], second[rows]), by_pivoting[rows], top)
        scores["bip_reverse"] = pairs.pivoted.backward
        columns = {"phrase": pairs.first, "paraphrase": pairs.second}
        columns |= {name: pa.array(column.astype(np.float32), from_pandas=True) for name, column in scores.items()}
        columns |= {"support": pairs.pivoted.support.astype(np.int32), "pivot": pairs.pivoted.top_pivot}
        columns["untranslated"] = untranslated[pairs.first] | untranslated[pairs.second]
        if "syntbip" in scores:
            columns["label"] = pairs.constrained.label
        if features:
            columns["relation"] = relations(features, swaps=scores["swap"])
        if sources.dictionary:
            columns |= agreement_of(evidence).described(pairs.first, pairs.second)
        return pa.table(columns)

    write_parquet(out / "scores.parquet", thread_map(score_block, _whole_lists(first), threads, "scoring the lexicon"))


class Listed(NamedTuple):
    pairs: Pairs
    scores: dict[str, Floats]
    kept: Bools  # which of the candidates they are
    features: Features | None  # if `swap` is among the methods


def listed_pairs(pairs: Pairs, by_pivoting: Bools, top: int) -> Listed:
    """Those that equation 4 chose, or that are among a phrase's `top` by swap."""
    methods = pairs.evidence.scoring.methods
    if "swap" not in methods:
        return Listed(pairs, score_and_rank(pairs, methods), by_pivoting, None)
    swap = rank(features := Features(pairs), "swap")
    owners = row_numbers(np.append(run_starts(pairs.first), len(pairs)))
    kept = by_pivoting | ((ranks_within_rows(owners, swap) < top) & (swap >= _LOWEST_POOLED_SWAP))
    features = features.where(kept)
    others = score_and_rank(features.pairs, [name for name in methods if name != "swap"], features)
    return Listed(features.pairs, {name: others.get(name, swap[kept]) for name in methods}, kept, features)


def _whole_lists(first: Ints) -> list[slice]:
    """Blocks of rows that never part one phrase's candidates."""
    starts = np.append(run_starts(first), len(first))
    edges = distinct(starts[np.searchsorted(starts, np.arange(_PAIRS_A_BLOCK, len(first), _PAIRS_A_BLOCK))])
    return [slice(start, stop) for start, stop in pairwise([0, *edges[edges < len(first)], len(first)])]


def _has_untranslated_word(evidence: Evidence, word_tables: list[Path]) -> Bools:
    words = evidence.words()
    if not word_tables:
        return np.zeros(len(words), bool)

    def link_counts(side: str) -> Ints:
        columns = (
            np.concatenate([read_column(t / f"{side}.parquet", c) for t in word_tables]) for c in ("key", "count")
        )
        keys, counts = sum_by(*columns)
        return take(counts, find(keys, words.word_keys), 0)

    foreign = link_counts("pivots") > _UNTRANSLATED_RATIO * link_counts("targets")
    foreign &= np.array(pc.match_substring_regex(words.vocabulary, r"\pL"))
    return sum_runs(foreign[words.tokens], words.offsets[:-1]) > 0
