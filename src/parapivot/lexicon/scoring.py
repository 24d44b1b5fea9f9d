"""The workflow's step that scores the lexicon's pairs."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Bools, Floats, Ints, distinct, find, row_numbers, run_starts, sum_by, sum_runs, take
from parapivot.core.parallel import thread_map
from parapivot.core.tables import read_column, write_parquet
from parapivot.lexicon.layout import ROWS_A_GROUP
from parapivot.scores.evidence import Evidence
from parapivot.scores.learned.relations import wordnet_relations
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations.dictionary import corrected
from parapivot.scores.relations.labels import relations
from parapivot.scores.scoring import score
from parapivot.scores.sources import Scoring, Sources
from parapivot.scores.swap.pool import ranks_within_rows

_PAIRS_A_BLOCK = 8 * ROWS_A_GROUP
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
        pairs, scores, _ = listed_pairs(Pairs(evidence, first[rows], second[rows]), by_pivoting[rows], top)
        scores["bip_reverse"] = pairs.pivoted.backward
        columns = {"phrase": pairs.first, "paraphrase": pairs.second}
        columns |= {name: pa.array(column.astype(np.float32), from_pandas=True) for name, column in scores.items()}
        columns |= {"support": pairs.pivoted.support.astype(np.int32), "pivot": pairs.pivoted.top_pivot}
        columns["untranslated"] = untranslated[pairs.first] | untranslated[pairs.second]
        if "syntbip" in scores:
            columns["label"] = pairs.constrained.label
        if "swap" in scores:
            columns["relation"] = listed_relations(pairs)
        return pa.table(columns)

    write_parquet(out / "scores.parquet", thread_map(score_block, _whole_lists(first), threads, "scoring the lexicon"))


def listed_pairs(pairs: Pairs, by_pivoting: Bools, top: int) -> tuple[Pairs, dict[str, Floats], Bools]:
    """Those that equation 4 chose or that are among a phrase's `top` by swap, their scores, and which they were."""
    methods = pairs.evidence.scoring.methods
    if "swap" not in methods:
        return pairs, score(pairs, methods), by_pivoting
    swap = score(pairs, ["swap"])["swap"]
    owners = row_numbers(np.append(run_starts(pairs.first), len(pairs)))
    kept = by_pivoting | ((ranks_within_rows(owners, swap) < top) & (swap >= _LOWEST_POOLED_SWAP))
    pairs = Pairs(pairs.evidence, pairs.first[kept], pairs.second[kept])
    others = score(pairs, [name for name in methods if name != "swap"])
    return pairs, {name: others.get(name, swap[kept]) for name in methods}, kept


def listed_relations(pairs: Pairs) -> pa.Array:
    """Where a pretrained method has brought WordNet in, it also corrects the relations."""
    sources = pairs.evidence.sources
    if "wordnet" not in sources.model_fields_set:
        return relations(pairs)
    return corrected(*pairs.texts(), relations(pairs), wordnet_relations(sources.wordnet).wordnet)


def _whole_lists(first: Ints) -> list[slice]:
    """Blocks of rows that never part one phrase's candidates."""
    starts = np.append(run_starts(first), len(first))
    edges = distinct(starts[np.searchsorted(starts, np.arange(_PAIRS_A_BLOCK, len(first), _PAIRS_A_BLOCK))])
    return [slice(start, stop) for start, stop in pairwise([0, *edges[edges < len(first)], len(first)])]


def _has_untranslated_word(evidence: Evidence, word_tables: list[Path]) -> Bools:
    words = evidence.words()

    def link_counts(side: str) -> Ints:
        columns = (
            np.concatenate([read_column(t / f"{side}.parquet", c) for t in word_tables]) for c in ("key", "count")
        )
        keys, counts = sum_by(*columns)
        return take(counts, find(keys, words.word_keys), 0)

    foreign = link_counts("pivots") > _UNTRANSLATED_RATIO * link_counts("targets")
    foreign &= np.array(pc.match_substring_regex(words.vocabulary, r"\pL"))
    return sum_runs(foreign[words.tokens], words.offsets[:-1]) > 0
