"""The features of `swap` that need only the user's corpora. A name is `group.feature`.

Two phrases are compared whole, and by their key words: the rarest of each whose lemma the other lacks.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Bools, Floats, Ints, Keys
from parapivot.core.keys import phrase_keys
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.learned.strings import character_features
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations.spelling import spelling_keys
from parapivot.scores.swap.profiles import Profiles
from parapivot.scores.swap.word_features import Features, PivotSpace, WordComparer, named

_LONGEST = 6  # later words of a phrase are not compared


@once
def profiles_of(evidence: Evidence) -> Profiles:
    return Profiles.load(evidence.sources.profiles)


@once
def _comparer(evidence: Evidence) -> WordComparer:
    return WordComparer(profiles_of(evidence))


@once
def _phrase_space(evidence: Evidence) -> PivotSpace:
    return PivotSpace(evidence.counts("phrases"))


class _Words(NamedTuple):
    """A row for each phrase, and a column for each place in it."""

    present: Bools
    rows: Ints  # in the profiles' vocabulary
    lemmas: Ints  # an unknown word is its own
    is_content: Bools
    is_symbol: Bools
    counts: Ints

    def of(self, phrases: Ints) -> "_Words":
        return _Words._make(column[phrases] for column in self)

    def missing_from(self, other: "_Words") -> Bools:
        shared = np.zeros_like(self.present)
        for place in range(other.lemmas.shape[1]):
            shared |= other.present[:, [place]] & (self.lemmas == other.lemmas[:, [place]])
        return self.present & ~shared

    def key_word(self, differing: Bools) -> Ints:
        rarity = 4 * self.present + 2 * differing + self.is_content + 1 / (2 + self.counts)
        return self.at(rarity.argmax(axis=1))

    def at(self, places: Ints) -> Ints:
        return self.rows[np.arange(len(places)), places]


@once
def _words(evidence: Evidence) -> _Words:
    text, vocabulary = evidence.words(), profiles_of(evidence).vocabulary
    places = np.arange(np.clip(text.lengths.max(initial=1), 1, _LONGEST))
    present = places < text.lengths[:, None]
    ids = np.append(text.tokens, len(text.vocabulary))[np.where(present, text.offsets[:-1, None] + places, -1)]
    words = pa.concat_arrays([text.vocabulary, pa.array([""], text.vocabulary.type)])  # for the places that are empty
    keys = phrase_keys(words)
    rows = vocabulary.rows(keys)
    known = vocabulary.keys[rows] == keys
    is_symbol = ~np.array(pc.match_substring_regex(words, r"\pL"))
    lemmas = np.where(known, vocabulary.lemma_ids[rows], -1 - np.arange(len(rows)))
    is_content = np.where(known, vocabulary.is_content[rows], ~is_symbol)
    columns = rows, lemmas, is_content, is_symbol, vocabulary.counts[rows]
    return _Words(present, *(column[ids] for column in columns))


@once
def _spellings(evidence: Evidence) -> Keys:
    return phrase_keys(spelling_keys(evidence.phrases, evidence.scoring.language))


def key_words(pairs: Pairs) -> tuple[Ints, Ints]:
    """Each side's, as rows of the profiles' vocabulary."""
    first, second = (_words(pairs.evidence).of(side) for side in (pairs.first, pairs.second))
    return first.key_word(first.missing_from(second)), second.key_word(second.missing_from(first))


def corpus_features(pairs: Pairs) -> Features:
    """NaN where a feature is undefined."""
    evidence, sides = pairs.evidence, (pairs.first, pairs.second)
    first, second = (_words(evidence).of(side) for side in sides)
    lost, added = first.missing_from(second), second.missing_from(first)
    comparer, last = _comparer(evidence), [words.present.sum(axis=1).clip(min=1) - 1 for words in (first, second)]
    pivoted = (pairs if pairs.table == "phrases" else replace(pairs, table="phrases")).pivoted
    contexts = dict(zip(("ppmi", "left", "right"), evidence.cosines("ppmi").between(*sides).T, strict=True))
    grammar = {
        "left": comparer.grammar("left", first.rows[:, 0], second.rows[:, 0]),
        "right": comparer.grammar("right", first.at(last[0]), second.at(last[1])),
    }
    keys, occurrences = (first.key_word(lost), second.key_word(added)), {}
    for name, phrases, words in zip(("first", "second"), sides, keys, strict=True):
        occurrences[name] = evidence.occurrences()[phrases]
        # `in spite of` has most uses of `spite`, so what holds for that word holds for the phrase.
        occurrences[f"{name}_share"] = occurrences[name] / (1 + profiles_of(evidence).vocabulary.occurrences[words])
    return (
        comparer.features(*keys)
        | named("phrases", _phrase_space(evidence).features(*sides, pivoted))
        | named("contexts", contexts)
        | named("grammar", grammar)
        | named("occurrences", occurrences)
        | named("lost", _tally(first, lost))
        | named("added", _tally(second, added))
        | named("shape", _shape_features(first, second, last))
        | named("characters", character_features(pairs))
        | {"characters.respelled": _spellings(evidence)[pairs.first] == _spellings(evidence)[pairs.second]}
    )


def _tally(words: _Words, marked: Bools) -> Features:
    return {
        "words": marked.sum(axis=1),
        "content_words": (marked & words.is_content).sum(axis=1),
        "symbols": (marked & words.is_symbol).sum(axis=1),
        "others": (words.present & ~marked).sum(axis=1),
    }


def _shape_features(first: _Words, second: _Words, last: list[Ints]) -> dict[str, Floats]:
    """A function word at one phrase's edge alone, as in `car` and `the vehicle`, breaks the sentence."""
    rows = np.arange(len(last[0]))
    return {
        "start": first.is_content[:, 0].astype(int) - second.is_content[:, 0],
        "end": first.is_content[rows, last[0]].astype(int) - second.is_content[rows, last[1]],
        "longer": last[1] - last[0],
    }
