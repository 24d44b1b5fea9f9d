"""The labelled pairs that the relation model learns from, with their features under one corpus."""

from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.core.keys import phrase_keys
from parapivot.corpus.datasets.wordnet import WordNet
from parapivot.corpus.tokenise.corpus import normalise_all
from parapivot.scores.lists import PairScorer
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations.dictionary import Dictionary
from parapivot.scores.relations.differences import differences
from parapivot.scores.relations.features import main_word_features, pair_features
from parapivot.scores.sources import Scoring, Sources
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.table import CountTable, frequent_phrases, open_tables, texts_of

#: The crowd's labels, as `models.CLASSES`. Their `hypernym` says that the first phrase is the broader.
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


def pivoted_pairs(word_tables: list[CountTable], dictionary: Dictionary, threads: int) -> pd.DataFrame:
    """Words that share translations, as a lexicon's do, labelled by WordNet. It knows both words of each pair."""
    words = frequent_phrases(word_tables, _MIN_COUNT)
    words = words[[word in dictionary for word in texts_of(word_tables, words).to_pylist()]]
    found = CandidateFinder(word_tables, words, 2).best(_CANDIDATES, threads)
    sides = texts_of(word_tables, words).take(found.phrases), texts_of(word_tables, found.keys)
    pairs = sorted({tuple(sorted(pair)) for pair in zip(*(side.to_pylist() for side in sides), strict=True)})
    table = pd.DataFrame(pairs, columns=["phrase", "candidate"], dtype=str)
    table = table[[phrase in dictionary and candidate in dictionary for phrase, candidate in pairs]]
    table["label"] = [dictionary.relation(*pair) or "none" for pair in table.itertuples(index=False)]
    table["weight"] = np.where(table["label"] == "none", _THINNING, 1)
    drawn = phrase_keys((table["phrase"] + " " + table["candidate"]).tolist()) % table["weight"].to_numpy(np.uint64)
    return table[drawn == 0].reset_index(drop=True)


def collect_examples(crowd: Path, wordnet: Path, sources: Sources, scoring: Scoring, out: Path, threads: int) -> None:
    """The stage that writes `pivoted.parquet` and `crowd.parquet`."""
    scorer = PairScorer(sources, scoring, threads)
    pivoted = pivoted_pairs(open_tables(sources.words, threads), Dictionary(WordNet(wordnet)), threads)
    tables = {"pivoted": pivoted, "crowd": crowd_pairs(crowd)}
    both = pd.concat(tables)  # so that the text is read once
    featured = with_features(both, scorer.pairs(both))
    for name in tables:
        featured.loc[name].to_parquet(out / f"{name}.parquet")


def with_features(table: pd.DataFrame, pairs: Pairs) -> pd.DataFrame:
    """`pairs` are the table's. The features' names begin with `word.` or `pair.`."""
    changes = differences(pairs)
    of_words, rows = main_word_features(pairs, changes)
    features = {name: column[rows] for name, column in of_words.items()} | pair_features(pairs, changes)
    return table.assign(**{name: column.astype(np.float32) for name, column in features.items()})
