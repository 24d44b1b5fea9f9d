"""Section 3.2 beyond its one example: how often does a word's antonym reach its top 10?"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from parapivot.core.arrays import find
from parapivot.core.keys import phrase_keys
from parapivot.core.lines import read_lines
from parapivot.core.parallel import blocks
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.statistics.results import ABOVE_ZERO, claim
from parapivot.language.wordnet import WordNet
from parapivot.scores.evidence import Evidence
from parapivot.scores.lists import PairScorer
from parapivot.scores.methods import bip
from parapivot.scores.pairs import Pairs
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.table import frequent_phrases, open_tables, texts_of

_TOP = 10
_MIN_COUNT = 5
_POOL_SIZES = (10, 20, 35, 100, 1000)
_FLOORS = (0.0001, 0.001, 0.01, 0.05)
Row = dict[str, Any]


class AntonymRates(NamedTuple):
    rates: list[Row]
    pools: list[Row]  # with fewer candidates for MonoDS to rerank
    claims: list[Row]


def antonym_rates(scorer: PairScorer, path: Path, resampling: Resampling) -> AntonymRates:
    """MonoDS alone ranks every frequent word of the bitexts; BiP-MonoDS only those that share a pivot."""
    tables = open_tables(scorer.sources.phrases, scorer.threads)
    phrases = texts_of(tables, frequent_phrases(tables, _MIN_COUNT))
    words = Evidence(phrases.filter(pc.invert(pc.match_substring(phrases, " "))), *scorer)
    signatures = words.signatures(words.monods.bits)
    signs = np.unpackbits(signatures.bits, axis=1).astype(np.float32) * 2 - 1

    antonyms = pd.DataFrame(sorted(_read_antonyms(path)), columns=["word", "antonym"])
    antonyms = antonyms.apply(lambda column: find(words.keys, phrase_keys(column.tolist()))).query(
        "word >= 0 <= antonym"
    )
    antonyms = antonyms[signatures.signed[antonyms["word"]] & signatures.signed[antonyms["antonym"]]]
    queries = np.unique(antonyms["word"])
    if not len(queries):
        return AntonymRates([], [], [])
    finder, hits = CandidateFinder(tables, words.keys[queries], _MIN_COUNT), []
    for rows in blocks(len(queries), 200):
        ids = queries[rows]
        found = finder.every(rows)
        columns = find(words.keys, found.vocabulary)[found.ids]
        sharing = found.phrases[columns >= 0], columns[columns >= 0]
        pivoted = np.full((len(ids), len(signs)), -np.inf)
        pivoted[sharing] = bip(Pairs(words, ids[sharing[0]], sharing[1]))
        similar = np.where(signatures.signed, signs[ids] @ signs.T, -np.inf)  # falls with Hamming distance
        similar[np.arange(len(ids)), ids] = -np.inf
        is_antonym = np.zeros(similar.shape, bool)
        own = antonyms[antonyms["word"].isin(ids)]
        is_antonym[np.searchsorted(ids, own["word"]), own["antonym"]] = True
        methods = {"MonoDS alone": similar, "BiP-MonoDS": np.where(pivoted > 0, similar, -np.inf), "BiP": pivoted}
        reached = {name: _in_top(scores, is_antonym) for name, scores in methods.items()}
        reached |= {name: _in_top(np.where(pool, similar, -np.inf), is_antonym) for name, pool in _pools(pivoted)}
        hits.append(pd.DataFrame(reached))

    bootstrap = resampling.over(queries)
    rates = {name: bootstrap.mean(column, queries) for name, column in pd.concat(hits).items()}
    source = "WordNet antonyms" if path.is_dir() else "planted antonyms"
    text = "Antonyms reach the top 10 more often under MonoDS alone than under BiP-MonoDS"
    whole, pools = [], []
    for name, rate in rates.items():
        if name in methods:
            whole.append({"antonyms": source, "method": name, **rate.columns("share"), "words": len(queries)})
        else:
            below = rates["MonoDS alone"] - rate
            row = {"antonyms": source, "pool": name, **rate.columns("share")}
            row |= below.columns("below_monods_alone", "below_")
            pools.append(row | {"verdict": claim(text, source, below, ABOVE_ZERO)["verdict"]})
    return AntonymRates(whole, pools, [claim(text, source, rates["MonoDS alone"] - rates["BiP-MonoDS"], ABOVE_ZERO)])


def _pools(pivoted: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """Which words each pool holds. Those that tie for its last place are all in it."""
    descending = -np.sort(-pivoted, axis=1)
    for size in _POOL_SIZES:
        yield f"BiP's top {size}", (pivoted > 0) & (pivoted >= descending[:, :size][:, -1:])
    for floor in _FLOORS:
        yield f"BiP of {floor} or more", pivoted >= floor


def _in_top(scores: np.ndarray, is_antonym: np.ndarray) -> np.ndarray:
    """Counts the words ahead of each row's best antonym, which spares sorting them all."""
    antonyms = np.where(is_antonym & np.isfinite(scores), scores, -np.inf)
    best, place = antonyms.max(axis=1, keepdims=True), antonyms.argmax(axis=1, keepdims=True)
    earlier = np.arange(scores.shape[1]) < place  # breaks ties: words are in the order of their hashes
    ahead = np.count_nonzero((scores > best) | ((scores == best) & earlier), axis=1)
    return np.isfinite(best[:, 0]) & (ahead < _TOP)


def _read_antonyms(path: Path) -> set[tuple[str, ...]]:
    return set(WordNet(path).antonyms()) if path.is_dir() else {tuple(line.split("\t")) for line in read_lines(path)}
