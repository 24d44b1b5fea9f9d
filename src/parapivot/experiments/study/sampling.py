"""Drawing the items of a judgment study, as in section 4 of Chan et al."""

import string
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from parapivot.core.arrays import find
from parapivot.core.config import Study
from parapivot.core.errors import ParapivotError
from parapivot.core.keys import phrase_keys
from parapivot.core.tables import read_column
from parapivot.core.text import Text
from parapivot.experiments.study.sample import Item, write_sample
from parapivot.scores.lists import PairScorer
from parapivot.scores.pairs import Pairs
from parapivot.scores.sources import Scoring, Sources
from parapivot.translation.pivot.table import frequent_phrases, open_tables, texts_of

#: How many phrases to look at for each one needed: most long ones are not in the monolingual text.
_TRIES = 40


def draw_sample(
    sources: Sources,
    tokens: list[Path],
    scoring: Scoring,
    study: Study,
    max_length: int,
    parsed_share: float,
    seed: int,
    out: Path,
    threads: int,
) -> None:
    random, scorer = np.random.default_rng(seed), PairScorer(sources, scoring, threads)
    tables = open_tables(sources.phrases, threads)
    texts = texts_of(tables, frequent_phrases(tables, study.min_count))
    drawn = pd.DataFrame({"phrase": texts.to_pylist(), "length": np.array(pc.count_substring(texts, " ")) + 1})
    drawn = drawn.iloc[random.permutation(len(drawn))].groupby("length").head(study.phrases_per_length * _TRIES)

    phrases = drawn["phrase"].tolist()
    itself = Pairs.of(phrases, phrases, sources, scoring, threads)
    drawn = drawn[itself.evidence.occurrences()[itself.first] > 0].groupby("length").head(study.phrases_per_length * 8)
    tops = {"bip": study.bip_top, "syntbip": study.syntbip_top}
    lists = [
        scorer.candidate_lists(drawn["phrase"].tolist(), name, tops[name]) for name in tops if name in scoring.methods
    ]
    candidates = pd.concat(lists).drop_duplicates()
    spans = _occurrences(drawn["phrase"].tolist(), tokens, max_length)
    # SyntBiP-matched needs the phrase's label in its sentence.
    spans = spans[[int(digits, 16) / 2**64 <= parsed_share for digits in spans["sentence_hash"]]]

    enough = drawn["phrase"].map(candidates["phrase"].value_counts()) >= study.min_candidates
    enough &= drawn["phrase"].map(spans["phrase"].value_counts()) >= study.sentences
    chosen = drawn[enough].groupby("length").head(study.phrases_per_length)
    if chosen.empty:
        raise ParapivotError("No phrase qualifies for a study.", "Lower study.min_candidates or study.sentences.")
    spans = spans.iloc[random.permutation(len(spans))].groupby("phrase").head(study.sentences)
    items = chosen.merge(spans).merge(candidates).sort_values(["length", "phrase", "sentence_hash", "candidate"])
    names = [f"{string.ascii_lowercase[n % 26]}{n // 26:03}" for n in random.permutation(max(len(items), 26_000))]
    items = items.assign(item=names[: len(items)], end=items["start"] + items["length"])
    write_sample(items[list(Item._fields)].itertuples(index=False), out / "sample.tsv")


def _occurrences(phrases: list[str], shards: list[Path], max_length: int) -> pd.DataFrame:
    """Each phrase's first place in each distinct sentence, in an order that owes nothing to the corpus's."""
    keys, order = np.unique(phrase_keys(phrases), return_index=True)
    parts = []
    for shard in shards:
        text = Text.load(shard / "target").lowercased()
        starts, lengths = text.ngrams(max_length)
        span_keys = text.keys(starts, lengths)
        hits = pd.Series(span_keys).isin(keys).to_numpy()
        rows = np.searchsorted(text.offsets, starts[hits], "right") - 1
        hashes = [f"{key:016x}" for key in read_column(shard / "sentences.parquet", "hash")[rows]]
        found = np.array(phrases, object)[order[find(keys, span_keys[hits])]]
        parts.append(
            pd.DataFrame({"phrase": found, "sentence_hash": hashes, "start": starts[hits] - text.offsets[rows]})
        )
    spans = pd.concat(parts).sort_values(["phrase", "sentence_hash", "start"])
    return spans.drop_duplicates(["phrase", "sentence_hash"])
