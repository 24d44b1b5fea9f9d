"""The workflow's step that describes each frequent phrase of several words.

An expression's words keep together, and any word may stand on either side of it. No feature names a word.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy.special import entr

from parapivot.core.arrays import Ints, find, number, row_numbers, run_starts
from parapivot.core.keys import phrase_keys
from parapivot.core.parallel import blocks
from parapivot.core.tables import write_parquet
from parapivot.core.text import Text
from parapivot.language.inflection import TAGS
from parapivot.monolingual.contexts.unigrams import SENTENCE_EDGES
from parapivot.profile.stages import Profile
from parapivot.profile.words import are_words
from parapivot.scores.evidence import Evidence
from parapivot.scores.features.knowledge import Columns, knowledge_of
from parapivot.scores.sources import Scoring, Sources
from parapivot.translation.pivot.table import frequent_phrases, open_tables, texts_of

_MIN_COUNT = 8  # a rarer phrase has too few neighbours to judge by
_PHRASES_A_BLOCK = 600_000  # whose contexts are in memory at a time


def phrase_features(sources: Sources, scoring: Scoring, out: Path, threads: int) -> None:
    phrases = _frequent_phrases(sources, threads).sort()
    parts = (phrases[rows] for rows in blocks(len(phrases), _PHRASES_A_BLOCK))
    write_parquet(out / "features.parquet", (_described(part, sources, scoring, threads) for part in parts))


def _described(phrases: pa.Array, sources: Sources, scoring: Scoring, threads: int) -> pa.Table:
    words = Text.from_lists(pc.split_pattern(phrases, " "))
    starts, lengths, ones = words.offsets[:-1], words.lengths, np.ones(len(words), int)
    spans = {
        "whole": (starts, lengths),
        "first": (starts, ones),
        "last": (starts + lengths - 1, ones),
        "start": (starts, lengths - 1),
        "end": (starts + 1, lengths - 1),
    }
    texts = pa.concat_arrays([words.phrases(*span) for span in spans.values()])
    ids, examples = number(phrase_keys(texts))
    evidence = Evidence(texts.take(examples), sources, scoring, threads)
    features = _features(evidence, dict(zip(spans, np.split(ids, len(spans)), strict=True)))
    columns = {name: column.astype(np.float32) for name, column in features.items()}
    return pa.table({"phrase": phrases, **columns})


def _frequent_phrases(sources: Sources, threads: int) -> pa.Array:
    """The bitexts', and the compounds of any of the text, which need no translation to get candidates."""
    profile = Profile(sources.profile, sources.translations)
    known, bigrams = profile.words, profile.usage.bigrams
    pairs = np.column_stack(bigrams.words())
    pairs = pairs[known.is_content[pairs].all(axis=1) & (bigrams.counts >= _MIN_COUNT)]
    parts = [Text(known.texts, pairs.ravel(), 2 * np.arange(len(pairs) + 1)).strings()]
    if tables := open_tables(sources.phrases, threads):
        parts.append(texts_of(tables, frequent_phrases(tables, _MIN_COUNT)))
    phrases = pa.concat_arrays(parts).unique()
    return phrases.filter(are_words(phrases) & np.array(pc.match_substring(phrases, " "), bool))


def _features(evidence: Evidence, parts: dict[str, Ints]) -> Columns:
    """`parts` has the rows of the phrases, of their first and last words, and of what is left without one of those."""
    knowledge, neighbours, whole = knowledge_of(evidence), _neighbours(evidence), parts["whole"]
    known, logs = knowledge.profile.words, evidence.log_probabilities()
    features = {f"{part}.{name}": column[rows] for part, rows in parts.items() for name, column in neighbours.items()}
    features |= {f"{part}.frequency": logs[rows] for part, rows in parts.items()}
    features |= {f"{part}.share": logs[whole] - logs[rows] for part, rows in parts.items() if part != "whole"}
    features["start.pmi"] = features["start.share"] - logs[parts["last"]]
    features["end.pmi"] = features["end.share"] - logs[parts["first"]]
    features["whole.pmi"] = np.minimum(features["start.pmi"], features["end.pmi"])
    for part in ("first", "last"):
        rows = known.rows(evidence.phrases.take(parts[part]))
        features |= {f"{part}.is_content": known.is_content[rows], f"{part}.is_lemma": known.is_lemma[rows]}
        features |= {f"{part}.{tag}": known.tags[rows] >> TAGS.index(tag) & 1 for tag in ("NN", "VB", "JJ", "RB")}
    words = knowledge.words
    of_words = {"words": np.ones(len(words.rows)), "content": words.content, "pronouns": words.pronoun}
    of_words |= {"names": known.name_shares[words.rows], "values": words.values > 0}
    owners = row_numbers(words.parts.offsets)
    sums = {name: np.bincount(owners, values[words.parts.tokens]) for name, values in of_words.items()}
    return features | {f"whole.{name}": column[whole] for name, column in sums.items()}


def _neighbours(evidence: Evidence) -> Columns:
    """For each side of each phrase: how varied its neighbours are, and how many are breaks or function words."""
    matrix, vocabulary = (
        evidence.contexts("count"),
        pq.read_table(evidence.sources.unigrams / "unigrams.parquet")["word"],
    )
    small = pa.array(sorted(knowledge_of(evidence).profile.words.function_words), vocabulary.type)
    is_small = np.array(pc.is_in(vocabulary, small))
    is_break = ~np.array(pc.match_substring_regex(vocabulary, r"[\pL\pN]"))
    is_break[find(evidence.unigrams().keys, phrase_keys(SENTENCE_EDGES))] = True
    size, phrases = len(evidence.keys), row_numbers(matrix.offsets)
    features: Columns = {}
    for slot, side in enumerate(("left", "right")):
        cells = matrix.features // matrix.words == slot
        rows, words, counts = phrases[cells], matrix.features[cells] % matrix.words, matrix.weights[cells]
        shares = counts / np.bincount(rows, counts, size)[rows]
        commonest, starts = np.zeros(size), run_starts(rows)
        commonest[rows[starts]] = np.maximum.reduceat(shares * ~is_break[words], starts)
        sums = {"entropy": entr(shares), "breaks": shares * is_break[words], "small": shares * is_small[words]}
        features |= {f"{side}_{name}": np.bincount(rows, values, size) for name, values in sums.items()}
        features[f"{side}_commonest"] = commonest
    return features
