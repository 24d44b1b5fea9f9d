"""What the features of all pairs from one list of phrases share. Each part is made when it is first asked for."""

from functools import cached_property

import numpy as np
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, row_numbers
from parapivot.core.matrices import RowProducts, ranks_within_rows, scaled
from parapivot.core.tables import read_column
from parapivot.language.senses import SenseComparer, wordnet_senses
from parapivot.monolingual.contexts.matrix import Cosines
from parapivot.profile.stages import Profile
from parapivot.scores.comparison.affixes import Affixes
from parapivot.scores.comparison.words import PhraseWords
from parapivot.scores.encoder import encode
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.undefined import defined
from parapivot.translation.dictionary.agreement import Agreement
from parapivot.translation.pivot.probability import Pivoted, pivot_pairs
from parapivot.translation.pivot.table import Counts

Columns = dict[str, Floats]


class PivotSpace:
    """Equation 4 over some counts, and how it compares with each side's chance of coming back as itself."""

    def __init__(self, tables: list[Counts]) -> None:
        self.tables = tables
        self.totals = np.sum([table.target_totals for table in tables], axis=0)
        rows = np.arange(len(self.totals), dtype=np.int32)
        self.returns = pivot_pairs(tables, rows, rows).forward

    def features(self, firsts: Ints, seconds: Ints, pivoted: Pivoted | None = None) -> Columns:
        pivoted = pivoted or pivot_pairs(self.tables, firsts, seconds)
        forward, backward = defined(pivoted.forward), defined(pivoted.backward)
        return {
            "forward": forward,
            "backward": backward,
            "ratio": forward / backward,
            "forward_share": forward / (1.001 - self.returns[firsts]),
            "cosine": np.sqrt(forward * backward / (self.returns[firsts] * self.returns[seconds])),
            "smoothed": np.sqrt(defined(pivoted.smoothed_forward * pivoted.smoothed_backward)),
            "shared": pivoted.shared_pivots,
            "support": pivoted.support,
            "overlap": pivoted.overlap,
            "top_share": pivoted.top_term / forward,
            "first_total": self.totals[firsts],
            "second_total": self.totals[seconds],
            "first_return": self.returns[firsts],
            "second_return": self.returns[seconds],
        }


class Knowledge:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.profile = evidence, Profile(evidence.sources.profile, evidence.sources.translations)
        self.words = PhraseWords(evidence.phrases, self.profile.words)
        self.affixes = Affixes(self.words)

    @cached_property
    def phrases(self) -> PivotSpace:
        return PivotSpace(self.evidence.counts("phrases"))

    @cached_property
    def terms(self) -> PivotSpace:
        """By the dictionaries alone."""
        return PivotSpace(self.evidence.counts("phrases")[-1:])

    @cached_property
    def hops(self) -> dict[int, PivotSpace]:
        """By the dictionaries' pivots of each kind alone."""
        if not (folder := self.evidence.sources.dictionary):
            return {}
        counts = self.evidence.counts("phrases")[-1]
        kinds = read_column(folder / "pivots.parquet", "hop")[counts.pivot_rows]
        return {int(hop): PivotSpace([counts.of_pivots(kinds == hop)]) for hop in np.unique(kinds)}

    @cached_property
    def agreement(self) -> Agreement:
        return agreement_of(self.evidence)

    @cached_property
    def neighbour_overlaps(self) -> Cosines:
        """Between the roots of the counts, a cosine is the sum over neighbours of sqrt(p * q)."""
        counts = self.evidence.contexts("count")
        return Cosines(counts._replace(weights=np.sqrt(counts.weights)))

    @cached_property
    def lemma_links(self) -> PivotSpace:
        return PivotSpace([Counts.of(self.profile.translations.lemma_links)])

    @cached_property
    def lemma_counts(self) -> Floats:
        return self.profile.words.by_lemma(self.profile.words.counts)

    @cached_property
    def neighbour_ranks(self) -> sparse.csr_array:
        """1 for a lemma's best neighbour, 1/2 for the next."""
        ranks = self.profile.translations.neighbours.copy()
        ranks.data = 1 / (1 + ranks_within_rows(row_numbers(ranks.indptr), ranks.data))
        return ranks

    @cached_property
    def second_hop(self) -> RowProducts:
        """Cosines between lemmas, each taken together with its neighbours."""
        shares = self.profile.translations.neighbour_shares()
        rows = shares.sqrt() + 0.5 * sparse.eye_array(shares.shape[0])
        return RowProducts(scaled(rows, rows.power(2).sum(axis=1) ** -0.5))

    @cached_property
    def senses(self) -> SenseComparer:
        """Of the phrases, and after them of their words."""
        texts = self.evidence.phrases.to_pylist() + self.words.texts
        return SenseComparer(wordnet_senses(self.evidence.sources.wordnet), texts)

    @cached_property
    def encoded_lemmas(self) -> tuple[Ints, Floats]:
        """The sorted rows of the phrases' lemmas, and the encoder's vector for each."""
        known, evidence = self.profile.words, self.evidence
        lemmas = np.unique(known.lemmas[np.r_[self.words.rows, self.words.token_rows]])
        return lemmas, encode(known.texts.take(lemmas).to_pylist(), evidence.sources.encoder, evidence.threads)


@once
def agreement_of(evidence: Evidence) -> Agreement:
    assert evidence.sources.dictionary, "there is no dictionary"
    return Agreement(evidence.sources.dictionary, evidence.keys, evidence.counts("phrases")[-1])


@once
def knowledge_of(evidence: Evidence) -> Knowledge:
    return Knowledge(evidence)
