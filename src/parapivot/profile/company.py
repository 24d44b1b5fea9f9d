"""The company that each lemma keeps, rare meetings and all. Opposites meet often, and synonyms seldom."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from parapivot.core.arrays import Floats
from parapivot.language.facts import language_facts
from parapivot.profile.neighbours import Neighbours
from parapivot.profile.words import UNKNOWN, Words

_MAX_PAIRS = 8_000_000  # of each kind
_NEGATION_PRIOR = 5  # occurrences without a negation that every lemma starts from


class Company(NamedTuple):
    """The matrices are lemma by lemma, with the earlier row first. `Neighbours` says what they count."""

    adjacent: sparse.csr_array
    near: sparse.csr_array
    joined: sparse.csr_array
    listed: sparse.csr_array
    negated: Floats  # the share of a lemma's uses that closely follow a negation or a weakener


def company_of(words: Words, neighbours: Neighbours) -> Company:
    bigrams, one_apart, near, joined, listed = (
        getattr(neighbours, name).pairs.commonest(_MAX_PAIRS).matrix(len(words))
        for name in ("bigrams", "one_apart", "near", "joined", "listed")
    )
    following, negations = words.forms @ bigrams @ words.forms.T, negation_rows(words)
    after_negation = bigrams[negations].sum(axis=0) + one_apart[negations].sum(axis=0)
    return Company(
        sparse.triu(following + following.T, 1, "csr"),
        near,
        joined,
        listed,
        (words.by_lemma(after_negation) / (words.by_lemma(words.counts) + _NEGATION_PRIOR)).astype(np.float32),
    )


def negation_rows(words: Words) -> np.ndarray:
    facts = language_facts(words.language)
    rows = words.rows(pa.array([*facts.negations, *facts.weakeners], pa.string()))
    return rows[rows != UNKNOWN]
