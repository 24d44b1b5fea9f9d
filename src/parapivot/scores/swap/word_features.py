"""Features of a pair of words, from their profiles and vectors. None of them names a language."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, number, offsets_of, pack, row_numbers
from parapivot.monolingual.contexts.matrix import ContextMatrix, Cosines
from parapivot.monolingual.vectors.space import phrase_cosines
from parapivot.scores.swap.pool import ranks_within_rows
from parapivot.scores.swap.profiles import Profiles
from parapivot.scores.swap.translations import scaled
from parapivot.scores.swap.vectors import unit
from parapivot.scores.undefined import defined
from parapivot.translation.pivot.probability import Pivoted, pivot_pairs
from parapivot.translation.pivot.table import Counts

Features = dict[str, Floats]


def named(group: str, features: Features) -> Features:
    return {f"{group}.{name}": column for name, column in features.items()}


class PivotSpace:
    """Equation 4 over some counts, and how it compares with each side's chance of coming back as itself."""

    def __init__(self, tables: list[Counts]) -> None:
        self._tables = tables
        self.totals = np.sum([table.target_totals for table in tables], axis=0)
        rows = np.arange(len(self.totals), dtype=np.int32)
        self._returns = pivot_pairs(tables, rows, rows).forward

    def features(self, firsts: Ints, seconds: Ints, pivoted: Pivoted | None = None) -> Features:
        pivoted = pivoted or pivot_pairs(self._tables, firsts, seconds)
        forward, backward = defined(pivoted.forward), defined(pivoted.backward)
        return {
            "forward": forward,
            "backward": backward,
            "forward_share": forward / (1.001 - self._returns[firsts]),
            "cosine": np.sqrt(forward * backward / (self._returns[firsts] * self._returns[seconds])),
            "smoothed": np.sqrt(defined(pivoted.smoothed_forward * pivoted.smoothed_backward)),
            "shared": pivoted.shared_pivots,
            "support": pivoted.support,
            "overlap": pivoted.overlap,
            "top_share": pivoted.top_term / forward,
            "first_total": self.totals[firsts],
            "second_total": self.totals[seconds],
            "first_return": self._returns[firsts],
            "second_return": self._returns[seconds],
        }


class WordComparer:
    """Takes rows of the profiles' vocabulary."""

    def __init__(self, profiles: Profiles) -> None:
        self._profiles, vocabulary, neighbours = profiles, profiles.vocabulary, profiles.neighbours
        self._forms, self._links, self._phrases = (
            PivotSpace([Counts.of(matrix)])
            for matrix in (profiles.form_links, profiles.lemma_links, profiles.lemma_phrases)
        )
        self._lemma_shares = vocabulary.by_lemma(vocabulary.counts) / max(vocabulary.counts.sum(), 1)
        self._lemma_occurrences = vocabulary.by_lemma(vocabulary.occurrences)
        self._ranks = neighbours.copy()
        self._ranks.data = 1 / (1 + ranks_within_rows(row_numbers(neighbours.indptr), neighbours.data))
        self._best = neighbours.max(axis=1).toarray().ravel()
        shares = scaled(neighbours, 1 / neighbours.sum(axis=1).clip(min=1e-30))
        self._second_hop = Cosines(ContextMatrix.from_sparse(shares.sqrt() + 0.5 * sparse.eye_array(shares.shape[0])))
        self._sentences = ContextMatrix.from_sparse(profiles.sentences)
        lemma_vectors = unit(profiles.vectors.astype(np.float32))
        #: Each lemma's vector, and after them the middle of each lemma's neighbours.
        self._lemma_vectors = np.vstack([lemma_vectors, shares @ lemma_vectors]).astype(np.float32)

    def grammar(self, side: str, firsts: Ints, seconds: Ints) -> Floats:
        return cosines(getattr(self._profiles, side), firsts, seconds)

    def features(self, firsts: Ints, seconds: Ints) -> Features:
        lemma_ids = self._profiles.vocabulary.lemma_ids
        places, examples = number(pack(lemma_ids[firsts], lemma_ids[seconds]))
        pooled = self._lemma_features(lemma_ids[firsts[examples]], lemma_ids[seconds[examples]])
        return (
            {name: column[places] for name, column in pooled.items()}
            | named("forms", self._forms.features(firsts, seconds))
            | named("inflection", self._inflection_features(firsts, seconds))
            | named("kind", self._kind_features(firsts, seconds))
        )

    def _lemma_features(self, firsts: Ints, seconds: Ints) -> Features:
        neighbours, size = self._profiles.neighbours, len(self._best)
        lists = {
            "rank": _cells(self._ranks, firsts, seconds),
            "reverse_rank": _cells(self._ranks, seconds, firsts),
            "of_best": _cells(neighbours, firsts, seconds) / defined(self._best[firsts]),
            "reverse_of_best": _cells(neighbours, seconds, firsts) / defined(self._best[seconds]),
            "second_hop": self._second_hop.between(firsts, seconds)[:, 0],
        }
        vectors = {
            "lemmas": cosines(self._lemma_vectors, firsts, seconds),
            "to_neighbours": cosines(self._lemma_vectors, firsts + size, seconds),
            "from_neighbours": cosines(self._lemma_vectors, firsts, seconds + size),
            "between_neighbours": cosines(self._lemma_vectors, firsts + size, seconds + size),
        }
        vectors["above_usual"] = vectors["lemmas"] - cosines(self._lemma_vectors, firsts + size, firsts)
        counts = {
            "first_share": self._lemma_shares[firsts],
            "second_share": self._lemma_shares[seconds],
            "ratio": self._lemma_shares[seconds] / defined(self._lemma_shares[firsts]),
            "first_whole": self._phrases.totals[firsts] / defined(self._lemma_occurrences[firsts]),
            "second_whole": self._phrases.totals[seconds] / defined(self._lemma_occurrences[seconds]),
        }
        return (
            named("links", self._links.features(firsts, seconds))
            | named("word_phrases", self._phrases.features(firsts, seconds))
            | named("lists", lists)
            | named("vectors", vectors)
            | named("counts", counts)
            | named("company", self._company_features(firsts, seconds))
        )

    def _company_features(self, firsts: Ints, seconds: Ints) -> Features:
        """Words that share a translation because they stand together are no substitutes, and nor are opposites."""
        sentences = np.diff(self._sentences.offsets)
        rarer = defined(np.minimum(sentences[firsts], sentences[seconds]))
        together = self._sentences.dot_products(firsts, seconds)
        expected = sentences[firsts] * (sentences[seconds] / max(len(self._sentences.features), 1)) * 12
        return {
            "sentences": together / rarer,
            "lift": (together + 0.5) / (expected + 0.5),
            "adjacent": _cells(self._profiles.adjacent, firsts, seconds) / rarer,
            "one_apart": _cells(self._profiles.one_apart, firsts, seconds) / rarer,
        }

    def _kind_features(self, firsts: Ints, seconds: Ints) -> Features:
        """Names and foreign words seldom stand for anything else."""
        profiles = self._profiles
        return {
            "first_copied": profiles.copied[firsts],
            "second_copied": profiles.copied[seconds],
            "first_listed": profiles.vocabulary.in_dictionary[firsts],
            "second_listed": profiles.vocabulary.in_dictionary[seconds],
            "first_is_content": profiles.vocabulary.is_content[firsts],
            "second_is_content": profiles.vocabulary.is_content[seconds],
            "capitals": np.abs(profiles.capitals[firsts] - profiles.capitals[seconds]),
        }

    def _inflection_features(self, firsts: Ints, seconds: Ints) -> Features:
        profiles, vocabulary = self._profiles, self._profiles.vocabulary
        endings = vocabulary.ending_ids[firsts], vocabulary.ending_ids[seconds]
        forms, lengths = profiles.forms_of(vocabulary.lemma_ids[seconds])

        def best_form(measure: Callable[[Ints, Ints], Floats]) -> Floats:
            return np.maximum.reduceat(measure(np.repeat(firsts, lengths), forms), offsets_of(lengths)[:-1])

        tails, suffixes = vocabulary.common_tails(firsts, seconds), vocabulary.suffix_ids
        first_tags, second_tags = vocabulary.tags[firsts], vocabulary.tags[seconds]
        shared_tags = np.bitwise_count(first_tags & second_tags) / defined(np.bitwise_count(first_tags))
        lemma_counts = vocabulary.by_lemma(vocabulary.counts)
        return {
            "affinity": profiles.ending_affinity[endings],
            "grammar": profiles.ending_grammar[endings],
            "below_best": best_form(profiles.fit) - profiles.fit(firsts, seconds),
            "translations": cosines(profiles.translation_endings, firsts, seconds),
            "left_below_best": best_form(partial(self.grammar, "left")) - self.grammar("left", firsts, seconds),
            "suffix": np.where(vocabulary.is_lemma[firsts], np.nan, suffixes[firsts] == suffixes[seconds]),
            "first_is_lemma": vocabulary.is_lemma[firsts],
            "tail": tails,
            "inflected_tail": np.where(vocabulary.is_lemma[firsts], np.nan, tails),
            "tail_below_best": best_form(vocabulary.common_tails) - tails,
            "lemmas": vocabulary.is_lemma[firsts] == vocabulary.is_lemma[seconds],
            "same_stem": vocabulary.stem_ids[firsts] == vocabulary.stem_ids[seconds],
            "second_share": (vocabulary.counts[seconds] + 0.5) / (lemma_counts[vocabulary.lemma_ids[seconds]] + 1),
            "tags": np.where(second_tags > 0, shared_tags, np.nan),
        }


def cosines(vectors: Floats, firsts: Ints, seconds: Ints) -> Floats:
    return phrase_cosines(
        vectors, np.arange(len(vectors), dtype=np.int32), np.arange(len(vectors) + 1), firsts, seconds
    )


def _cells(matrix: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    return matrix[rows, columns] if len(rows) else np.empty(0)
