"""How often a word's default top 10 has its antonym, when the model has not seen that word's antonyms."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from parapivot.core.arrays import find
from parapivot.core.keys import phrase_keys
from parapivot.experiments.relations.folds import fold_models, folds_of, held_out_relations
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.statistics.results import write_table
from parapivot.language.senses import SenseComparer, wordnet_senses
from parapivot.language.wordnet import WordNet
from parapivot.lexicon.candidates import Choices, Chooser, Limits
from parapivot.lexicon.lookup import HIDDEN
from parapivot.lexicon.scoring import listed_pairs
from parapivot.scores.evidence import Evidence
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations.labels import RelationTrees, relations
from parapivot.scores.sources import Scoring, Sources
from parapivot.translation.pivot.table import CountTable, frequent_phrases, open_tables

_TOP = 10
_MIN_COUNT = 5


def list_antonym_words(
    trained: Path,
    wordnet: Path,
    choices: Choices,
    limits: Limits,
    sources: Sources,
    scoring: Scoring,
    out: Path,
    threads: int,
) -> None:
    """The stage that writes the lexicon's entries for the words that have an antonym, and those words."""
    senses = wordnet_senses(wordnet)
    words = _words_with_antonyms(senses.wordnet, open_tables(sources.phrases, threads))
    found = Chooser(choices, limits, threads).pairs(pa.array(words))
    everything = Pairs(Evidence(found.phrases, sources, scoring, threads), found.first, found.second)
    pairs, scores, _, features = listed_pairs(everything, found.by_pivoting, limits.top)
    assert features, "`swap` is among the methods"
    phrases, candidates = (texts.to_pylist() for texts in pairs.texts())
    lists = pd.DataFrame({"phrase": phrases, "candidate": candidates, **scores})
    comparer = SenseComparer(senses, found.phrases.to_pylist())
    lists["antonym"] = comparer.antonyms(pairs.first, pairs.second)
    lists["synonym"] = comparer.relations(pairs.first, pairs.second) == "synonym"
    lists["held_out"] = held_out_relations(features, folds_of(lists["phrase"]), fold_models(trained))
    lists["seen"] = relations(features, RelationTrees.load(trained / "models")).to_pylist()
    lists.to_parquet(out / "lists.parquet")
    pd.DataFrame({"word": words}).to_parquet(out / "words.parquet")


def _words_with_antonyms(wordnet: WordNet, tables: list[CountTable]) -> list[str]:
    """The single words that are frequent in the bitexts, and have an antonym that is too."""
    pairs = np.array([pair for pair in wordnet.antonyms() if " " not in "".join(pair)])
    frequent = frequent_phrases(tables, _MIN_COUNT)
    both = np.all([find(frequent, phrase_keys(side.tolist())) >= 0 for side in pairs.T], axis=0)
    return np.unique(pairs[both, 0]).tolist()


def antonym_table(listed: Path, min_swap: float, resampling: Resampling, out: Path) -> None:
    """The stage that writes `opposites.tsv`."""
    lists, words = pd.read_parquet(listed / "lists.parquet"), pd.read_parquet(listed / "words.parquet")["word"]
    write_table(out / "opposites.tsv", antonym_rates(lists, words.tolist(), min_swap, resampling))


def antonym_rates(
    lists: pd.DataFrame, words: list[str], min_swap: float, resampling: Resampling
) -> list[dict[str, Any]]:
    """Hiding every candidate would hide every antonym, so each row also says how many synonyms the lists keep."""
    lists = lists.sort_values("swap", ascending=False, kind="stable")
    likely, shown = lists["swap"] >= min_swap, ~lists["held_out"].isin(HIDDEN)
    views = {
        "by swap, nothing hidden": lists,
        "hidden by min_swap alone": lists[likely],
        "hidden by relation alone, held out": lists[shown],
        "default, held out": lists[likely & shown],
        "default, having seen the antonyms": lists[likely & ~lists["seen"].isin(HIDDEN)],
    }
    bootstrap, rows = resampling.over(words), []
    for name, view in views.items():
        top = view.groupby("phrase").head(_TOP)
        counts = top.groupby("phrase")[["antonym", "synonym"]].sum().reindex(words, fill_value=0)
        rate = bootstrap.mean(counts["antonym"] > 0, words).columns("with_antonym")
        others = {"synonyms_a_word": counts["synonym"].mean(), "answered": top["phrase"].nunique() / len(words)}
        rows.append({"list": name, **rate, **others, "words": len(words)})
    return rows
