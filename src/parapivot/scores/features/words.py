"""The groups of features that compare two phrases by their main words."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, offsets_of
from parapivot.core.matrices import cells, vector_products
from parapivot.profile.words import UNKNOWN
from parapivot.scores.features.knowledge import Columns, Knowledge
from parapivot.scores.undefined import defined
from parapivot.translation.pivot.probability import pivot_pairs


class Word(NamedTuple):
    """One side of each pair of main words."""

    number: Ints  # among the phrases' words
    row: Ints  # this and the next are in the profile
    lemma: Ints


def links(knowledge: Knowledge, first: Word, second: Word) -> Columns:
    return knowledge.lemma_links.features(first.lemma, second.lemma)


def lists(knowledge: Knowledge, first: Word, second: Word) -> Columns:
    """Where each lemma stands among the other's neighbours by equation 4, and whether they have the same ones."""
    neighbours = knowledge.profile.translations.neighbours
    best = defined(neighbours.max(axis=1).toarray().ravel())
    return {
        "rank": cells(knowledge.neighbour_ranks, first.lemma, second.lemma),
        "reverse_rank": cells(knowledge.neighbour_ranks, second.lemma, first.lemma),
        "of_best": cells(neighbours, first.lemma, second.lemma) / best[first.lemma],
        "reverse_of_best": cells(neighbours, second.lemma, first.lemma) / best[second.lemma],
        "second_hop": knowledge.second_hop.between(first.lemma, second.lemma),
    }


def frequency(knowledge: Knowledge, first: Word, second: Word) -> Columns:
    """A word that is seldom translated by itself is part of some longer expression."""
    words = knowledge.profile.words
    shares = np.where(np.arange(len(words)) == UNKNOWN, 0, knowledge.lemma_counts / words.total)
    alone = knowledge.profile.translations.alone
    return {
        "first": shares[first.lemma],
        "second": shares[second.lemma],
        "ratio": shares[second.lemma] / defined(shares[first.lemma]),
        "first_alone": alone[first.lemma],
        "second_alone": alone[second.lemma],
    }


def company(knowledge: Knowledge, first: Word, second: Word) -> Columns:
    """Opposites and parts of one term often meet. Synonyms share their translations, and a writer needs only one."""
    kept, counts = knowledge.profile.company, knowledge.lemma_counts
    in_order = np.minimum(first.lemma, second.lemma), np.maximum(first.lemma, second.lemma)
    met = {way: cells(getattr(kept, way), *in_order) for way in ("near", "adjacent", "joined", "listed")}
    rarer = defined(np.minimum(counts[first.lemma], counts[second.lemma]))
    by_chance = counts[first.lemma] * counts[second.lemma] / knowledge.profile.words.total
    overlap = _overlap(knowledge, first.lemma, second.lemma) + 1e-3
    return {way: count / rarer for way, count in met.items()} | {
        "times_joined": met["joined"],
        "near_lift": (met["near"] + 0.5) / (12 * by_chance + 0.5),
        "joined_lift": (met["joined"] + 0.05) / (by_chance + 0.05),
        "near_over_linked": met["near"] / rarer / overlap,
        "joined_over_linked": met["joined"] / rarer / overlap,
    }


def negation(knowledge: Knowledge, first: Word, second: Word) -> Columns:
    """Opposites share a translation where a negation goes unaligned."""
    profile, affixed = knowledge.profile, knowledge.affixes.opposed(first.number, second.number)
    first_base, second_base = (
        profile.words.lemmas[knowledge.affixes.unnegated_rows[w.number]] for w in (first, second)
    )
    without_affix = np.maximum(
        _overlap(knowledge, first_base, second.lemma), _overlap(knowledge, first.lemma, second_base)
    )
    overlap = _overlap(knowledge, first.lemma, second.lemma) + 1e-3
    features = {
        "by_affix": affixed.negated,
        "reversed": affixed.reversed,
        "with_affix": (first_base != UNKNOWN).astype(int) + (second_base != UNKNOWN),
        "unnegated_overlap": without_affix,
        "unnegated_gain": without_affix / (without_affix + overlap),
    }
    for name, shares in (("translated", profile.translations.negative), ("preceded", profile.company.negated)):
        own = shares[first.lemma], shares[second.lemma]
        features |= {f"lesser_{name}": np.minimum(*own), f"greater_{name}": np.maximum(*own)}
        features |= {f"{name}_gap": np.abs(own[0] - own[1]), f"{name}_over_linked": np.abs(own[0] - own[1]) / overlap}
    return features


def kind(knowledge: Knowledge, first: Word, second: Word) -> Columns:
    """Names and foreign words seldom stand for anything else."""
    words = knowledge.profile.words
    of_words = {"copied": knowledge.profile.translations.copied, "listed": words.in_dictionary}
    of_words |= {"is_content": words.is_content, "capitalised": words.name_shares}
    features = {"capitals_gap": np.abs(words.capitalised[first.row] - words.capitalised[second.row])}
    for name, values in of_words.items():
        features |= {f"first_{name}": values[first.row], f"second_{name}": values[second.row]}
    return features


def inflection(knowledge: Knowledge, first: Word, second: Word) -> Columns:
    """Whether the second word is in the first one's form, and whether another of its forms would suit better."""
    profile, words, grammar = knowledge.profile, knowledge.profile.words, knowledge.profile.grammar
    rows, endings = (first.row, second.row), (grammar.endings[first.row], grammar.endings[second.row])
    forms, lengths = profile.forms_of(second.lemma)

    def below_best(measure: Callable[[Ints, Ints], Floats]) -> Floats:
        of_forms = measure(np.repeat(first.row, lengths), forms)
        return np.maximum.reduceat(of_forms, offsets_of(lengths)[:-1]) - measure(*rows)

    tails, first_tags, second_tags = grammar.common_tails(*rows), words.tags[first.row], words.tags[second.row]
    shared_tags = np.bitwise_count(first_tags & second_tags) / defined(np.bitwise_count(first_tags))
    return {
        "affinity": profile.translations.between_endings[endings],
        "endings": grammar.between_endings[endings],
        "translations": vector_products(profile.translations.last_letters, *rows),
        "below_best": below_best(profile.agreement),
        "left_below_best": below_best(partial(vector_products, grammar.left)),
        "tail_below_best": below_best(grammar.common_tails),
        "tail": tails,
        "inflected_tail": np.where(words.is_lemma[first.row], np.nan, tails),
        "first_is_lemma": words.is_lemma[first.row],
        "both_or_neither_lemma": words.is_lemma[first.row] == words.is_lemma[second.row],
        "same_stem": words.stems[first.row] == words.stems[second.row],
        "share_of_lemma": (words.counts[second.row] + 0.5) / (knowledge.lemma_counts[second.lemma] + 1),
        "tags": np.where(second_tags > 0, shared_tags, np.nan),
    }


def encoder(knowledge: Knowledge, first: Word, second: Word) -> Columns:
    lemmas, encoded = knowledge.encoded_lemmas
    cosines = vector_products(encoded, np.searchsorted(lemmas, first.lemma), np.searchsorted(lemmas, second.lemma))
    return {"cosine": np.where((first.row == UNKNOWN) | (second.row == UNKNOWN), np.nan, cosines)}


def _overlap(knowledge: Knowledge, firsts: Ints, seconds: Ints) -> Floats:
    return pivot_pairs(knowledge.lemma_links.tables, firsts, seconds).overlap
