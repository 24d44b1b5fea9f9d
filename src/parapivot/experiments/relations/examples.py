"""The labelled pairs that the relation model learns from, with their features under one corpus."""

from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.core.keys import phrase_keys
from parapivot.corpus.tokenise.corpus import normalise_all
from parapivot.language.senses import SenseComparer, Senses, wordnet_senses
from parapivot.scores.features.named import OF_CORPORA, OF_WORDS, Features
from parapivot.scores.lists import PairScorer
from parapivot.scores.sources import Scoring, Sources
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.table import CountTable, frequent_phrases, open_tables, texts_of

#: The crowd's labels, as `labels.CLASSES`. Their `hypernym` says that the first phrase is the broader.
_CLASSES = {
    "synonym": "equivalent",
    "hyponym": "broader",
    "hypernym": "narrower",
    "antonym": "exclusive",
    "alternation": "exclusive",
    "other-related": "other",
    "independent": "independent",
}
_MIN_COUNT = 3
_CANDIDATES = 30
#: Most pairs are not opposites. One in this many of those is kept, and weighs for all.
_THINNING = 8


def crowd_pairs(path: Path) -> pd.DataFrame:
    """Pavlick et al.'s pairs, as `phrase`, `candidate`, `label`, and whether they are antonyms."""
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    phrases, candidates = (normalise_all(table[column].tolist()) for column in ("text", "hypothesis"))
    labels = {"label": table["majority_label"].map(_CLASSES), "antonym": table["majority_label"] == "antonym"}
    return pd.DataFrame({"phrase": phrases, "candidate": candidates, **labels, "weight": 1})


def pivoted_pairs(word_tables: list[CountTable], threads: int) -> pd.DataFrame:
    """Words that share translations, as a lexicon's mostly do."""
    words = frequent_phrases(word_tables, _MIN_COUNT)
    found = CandidateFinder(word_tables, words, 2).best(_CANDIDATES, threads)
    sides = texts_of(word_tables, words).take(found.phrases), texts_of(word_tables, found.keys)
    pairs = sorted({tuple(sorted(pair)) for pair in zip(*(side.to_pylist() for side in sides), strict=True)})
    return pd.DataFrame(pairs, columns=["phrase", "candidate"], dtype=str)


def by_wordnet(pairs: pd.DataFrame, senses: Senses, thinning: int) -> pd.DataFrame:
    """The pairs of single words that it knows, with its `label`. One in so many of those without one weighs for all."""
    pairs = pairs.loc[~(pairs["phrase"] + pairs["candidate"]).str.contains(" "), ["phrase", "candidate"]]
    numbers, texts = pd.factorize(pairs.to_numpy().ravel())
    comparer, firsts, seconds = SenseComparer(senses, texts.tolist()), numbers[::2], numbers[1::2]
    labels = comparer.relations(firsts, seconds)
    weights = np.where(labels == "", thinning, 1)
    is_drawn = phrase_keys((pairs["phrase"] + " " + pairs["candidate"]).tolist()) % weights.astype(np.uint64) == 0
    is_known = (comparer.sense_counts[firsts] > 0) & (comparer.sense_counts[seconds] > 0)
    return pairs.assign(label=labels, weight=weights)[is_drawn & is_known]


def collect_examples(crowd: Path, wordnet: Path, sources: Sources, scoring: Scoring, out: Path, threads: int) -> None:
    """The stage that writes `crowd.parquet` and `words.parquet`. The crowd's words show those that share nothing."""
    scorer, rated, senses = PairScorer(sources, scoring, threads), crowd_pairs(crowd), wordnet_senses(wordnet)
    rated.join(pd.DataFrame(Features(scorer.pairs(rated)).table(OF_CORPORA))).to_parquet(out / "crowd.parquet")
    pivoted = by_wordnet(pivoted_pairs(open_tables(sources.words, threads), threads), senses, _THINNING)
    words = pd.concat([pivoted, by_wordnet(rated, senses, 1)], ignore_index=True)
    of_words = Features(scorer.pairs(words)).unordered().table(filter(OF_WORDS.__contains__, OF_CORPORA))
    words.join(pd.DataFrame(of_words)).to_parquet(out / "words.parquet")
