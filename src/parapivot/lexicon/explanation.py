"""The terms of equation 4 for a phrase's paraphrases, and sentences that show them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from parapivot.lexicon.counts import StoredCounts
from parapivot.lexicon.derived import entries_of
from parapivot.lexicon.examples import Use, example_sentences
from parapivot.lexicon.stored import StoredLexicon


@dataclass(frozen=True)
class Pivot:
    phrase: str
    share: float | None  # of the pair's `bip`; None if the pair has none, and in a compact lexicon


@dataclass(frozen=True)
class Explanation:
    pivots: list[Pivot]  # the largest share first
    examples: list[tuple[str, str]]  # a sentence and its translation: for the phrase, then the paraphrase
    languages: list[str] = field(default_factory=list)  # in which the dictionaries translate the two alike
    sense: str | None = None  # of the phrase, in which they most do


class _Term(NamedTuple):
    probability: float  # p(e2|f) p(f|e1)
    pivot: str
    corpus: int


def explain(stored: StoredLexicon, phrase: str, paraphrases: Sequence[str]) -> list[Explanation]:
    """For normalised phrases. Only a whole lexicon has sentences. A compact one knows only each pair's main pivot."""
    fullest = stored.whole or stored
    terms = _terms(fullest, phrase, paraphrases)
    uses = [
        Use(text, own[0].pivot, own[0].corpus) if own else None
        for paraphrase, own in zip(paraphrases, terms, strict=True)
        for text in (phrase, paraphrase)
    ]
    sentences = example_sentences(fullest, uses)
    rows = [row for agreeing in (True, False) for row in entries_of(stored, [phrase], agreeing).to_pylist()]
    listed = defaultdict(dict, {row["paraphrase"]: row for row in rows})
    return [
        Explanation(
            _shares(terms[number], listed[paraphrase].get("pivot")),
            [pair for pair in sentences[2 * number : 2 * number + 2] if pair],
            listed[paraphrase].get("languages", "").split(),
            listed[paraphrase].get("sense"),
        )
        for number, paraphrase in enumerate(paraphrases)
    ]


def _shares(terms: list[_Term], listed_pivot: str | None) -> list[Pivot]:
    if not terms:
        return [Pivot(listed_pivot, None)] if listed_pivot else []
    total = sum(term.probability for term in terms)
    return [Pivot(term.pivot, term.probability / total) for term in terms]


def _terms(stored: StoredLexicon, phrase: str, paraphrases: Sequence[str]) -> list[list[_Term]]:
    """Each paraphrase's, the largest first."""
    terms: list[list[_Term]] = [[] for _ in paraphrases]
    for corpus, folder in enumerate(stored.description.phrase_tables or stored.description.pivots):
        table = StoredCounts(stored, folder)
        counts = table.pivot_counts({phrase, *paraphrases})
        phrase_total = table.total(phrase)
        shared = [sorted(counts[phrase].keys() & counts[paraphrase].keys()) for paraphrase in paraphrases]
        pivots = table.pivots(set().union(*shared))
        for own, paraphrase, rows in zip(terms, paraphrases, shared, strict=True):
            for row in rows:
                pivot, pivot_total = pivots[row]
                probability = counts[paraphrase][row] / pivot_total * counts[phrase][row] / phrase_total
                own.append(_Term(probability, pivot, corpus))
    return [sorted(own, key=lambda term: -term.probability) for own in terms]
