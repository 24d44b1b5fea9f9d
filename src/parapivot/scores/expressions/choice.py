"""The workflow's step that lists the expressions: those of the dictionaries, and the corpus's that are like them."""

from collections import Counter
from collections.abc import Callable, Hashable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from parapivot.core.arrays import Floats
from parapivot.corpus.dictionary.rows import frame
from parapivot.language.facts import function_words
from parapivot.language.inflection import readings
from parapivot.language.senses import wordnet_senses
from parapivot.scores.trees import load_model
from parapivot.translation.pivot.table import CountTable, frequent_phrases, texts_of

MODEL = "expression"
#: A compound can also be looked up a word at a time, and there are many. A phrase with small words in it cannot.
_LEAST_CHANCE, _LEAST_CHANCE_OF_A_COMPOUND = 0.3, 0.65


def find_expressions(
    features: Path, model: Path, dictionary: Path | None, wordnet: Path | None, language: str, out: Path
) -> None:
    """An inflection of one is left out, since a look-up finds its dictionary form."""
    listed = listed_expressions(dictionary, wordnet)
    rows = described_phrases(features, listed, language)
    least = np.where(rows["whole.content"] == rows["whole.words"], _LEAST_CHANCE_OF_A_COMPOUND, _LEAST_CHANCE)
    likely = set(rows["phrase"][expit(load_model(model, MODEL).forest.sums(rows)) >= least])
    known = listed | likely
    inflected = {own for own in likely if any(lemma != own and lemma in known for lemma, _ in readings(own, language))}
    phrases = pd.Series(sorted(listed | likely - inflected), dtype=str)
    pd.DataFrame({"phrase": phrases, "is_listed": phrases.isin(listed)}).to_parquet(out / "expressions.parquet")


def listed_expressions(dictionary: Path | None, wordnet: Path | None) -> set[str]:
    listed = set(wordnet_senses(wordnet).wordnet.expressions) if wordnet else set()
    if dictionary:
        table = [CountTable(dictionary)]
        listed.update(term for term in texts_of(table, frequent_phrases(table, 1)).to_pylist() if " " in term)
    return listed


def described_phrases(features: Path, listed: set[str], language: str) -> pd.DataFrame:
    """What `phrase_features` wrote, and how many other phrases are listed that are like each in some way."""
    rows, small = pd.read_parquet(features / "features.parquet"), function_words(language)
    phrases, is_listed = [phrase.split(" ") for phrase in rows["phrase"]], rows["phrase"].isin(listed).to_numpy()
    others = [phrase.split(" ") for phrase in listed]

    def alike(key: Callable[[list[str]], Hashable]) -> tuple[Floats, Floats]:
        """Their number, and its ratio to that of the corpus's phrases which are alike in that way."""
        keys = list(map(key, phrases))
        in_lists, in_corpus = Counter(map(key, others)), Counter(keys)
        counts = np.array([in_lists[own] for own in keys]) - is_listed
        return counts, counts / (2 + np.array([in_corpus[own] for own in keys]))

    ways: dict[str, Callable[[list[str]], Hashable]] = {
        "frame": lambda words: frame(words, small),
        "start": lambda words: (words[0], *(word in small for word in words[1:])),
        "content": lambda words: tuple(word for word in words if word not in small),
    }
    columns = {"listed.but_last": [" ".join(words[:-1]) in listed for words in phrases]}
    columns["listed.but_first"] = [" ".join(words[1:]) in listed for words in phrases]
    for name, key in ways.items():
        rows[f"listed.{name}"], rows[f"listed.{name}_share"] = alike(key)
    return rows.assign(**columns)
