"""What the bitexts and dictionaries say about words, pooled over their inflections."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, number, row_numbers
from parapivot.core.keys import phrase_keys
from parapivot.core.matrices import RowProducts, grouping, scaled
from parapivot.language.morphology import stems
from parapivot.profile.company import negation_rows
from parapivot.profile.grammar import ENDINGS
from parapivot.profile.words import Words
from parapivot.translation.pivot.probability import pivot_pairs
from parapivot.translation.pivot.table import Counts, CountTable, occurrences
from parapivot.translation.pivot.top_k import Columns, Rows, top_k

_NEIGHBOURS = 40
_LAST_LETTERS = 16
#: Equation 4 favours frequent candidates, so a neighbour's score is divided by this power of its count.
_FREQUENCY_DISCOUNT = 0.3


class Translations(NamedTuple):
    lemma_links: sparse.csr_array  # lemma by pivot stem
    neighbours: sparse.csr_array  # for each lemma, those that equation 4 ranks highest, with their scores
    alone: Floats  # the share of a lemma's uses in which it has a translation of its own
    negative: Floats  # how far a lemma shares translations with a negation: cheap does, by way of moins cher
    copied: Floats  # how often a word is linked to itself, as names and code are; NaN if it has no link
    last_letters: Floats  # roots of p(a translation's last letter | word): plurals are translated by plurals
    between_endings: Floats  # the PMI with which different words of two endings share translations

    def neighbour_shares(self) -> sparse.csr_array:
        return scaled(self.neighbours, 1 / self.neighbours.sum(axis=1).clip(min=1e-30))


def translations_of(
    words: Words,
    endings: Ints,
    word_tables: list[CountTable],
    phrase_tables: list[CountTable],
    dictionaries: list[CountTable],
    languages: list[str],
) -> Translations:
    """There is a word table, a phrase table and a pivot language for each bitext. Dictionaries say nothing of forms."""
    pivots = [_pivots(table.pivots) for table in word_tables]
    pivot_stems = sparse.block_diag([sparse.csr_array((0, 0), dtype=np.int32), *map(_by_stem, pivots, languages)])
    form_links = _counts(word_tables, words)
    all_pivots = pa.chunked_array(pivots, pa.large_string()).combine_chunks()
    lemma_links = words.forms @ sparse.hstack(
        [form_links @ pivot_stems, _lemma_rows(dictionaries, words)], format="csr"
    )
    lemma_phrases = words.forms @ _counts(phrase_tables, words)
    return Translations(
        lemma_links,
        _nearest_lemmas(sparse.hstack([lemma_links, lemma_phrases], format="csr"), words),
        (lemma_phrases.sum(axis=1) / words.by_lemma(words.occurrences).clip(min=1)).astype(np.float32),
        _negative_shares(lemma_links.sorted_indices(), words),
        _copied_shares(form_links, words.rows(all_pivots)),
        _last_letters(form_links, all_pivots),
        _ending_affinities(form_links, words, endings),
    )


def best_of_product(left: sparse.csr_array, right: sparse.csr_array, top: int) -> sparse.csr_array:
    """The `top` largest cells in each row of a square product, off its diagonal, with their ranks from 1."""
    size = left.shape[0]
    ids = top_k(Rows.of(left), Columns.of(right), np.arange(size), 0, size, size, top)
    rows, ranks = np.nonzero(ids >= 0)
    return sparse.csr_array((ranks + 1, (rows, ids[rows, ranks])), (size, size))


def _counts(tables: list[CountTable], words: Words) -> sparse.csr_array:
    """c(e, f) with a row for each word, and a column for each pivot of each table."""
    keys = phrase_keys(words.texts)
    order, parts = np.argsort(keys), [sparse.csr_array((len(keys), 0), dtype=np.int32)]
    for table in tables:
        counts = table.counts(keys[order])
        cells = counts.joint, counts.pivot_rows[counts.pivot_ids], counts.offsets.astype(np.int32)
        parts.append(sparse.csr_array(cells, (len(keys), pq.read_metadata(table.pivots).num_rows)))
    return sparse.hstack(parts, format="csr")[np.argsort(order)]


def _lemma_rows(dictionaries: list[CountTable], words: Words) -> sparse.csr_array:
    """The counts of the words that the dictionaries list, without those of the inflections that we added."""
    counts = _counts(dictionaries, words)
    for table in dictionaries:
        counts.data *= (occurrences([table], phrase_keys(words.texts)) > 0)[row_numbers(counts.indptr)]
    counts.eliminate_zeros()
    return counts


def _pivots(path: Path) -> pa.Array:
    return pq.read_table(path, columns=["phrase"])["phrase"].combine_chunks()


def _by_stem(pivots: pa.Array, language: str) -> sparse.csr_array:
    ids, examples = number(phrase_keys(stems(pivots.to_pylist(), language)))
    return sparse.csr_array(grouping(ids, len(examples)).T)


def _nearest_lemmas(counts: sparse.csr_array, words: Words) -> sparse.csr_array:
    """Only content lemmas with another stem."""
    totals, pivot_totals = counts.sum(axis=1).clip(min=1), counts.sum(axis=0).clip(min=1)
    appeal = words.is_content * (totals / totals.sum()) ** -_FREQUENCY_DISCOUNT
    to_lemma = scaled(scaled(counts, appeal).T.tocsr(), 1 / pivot_totals)
    firsts, seconds = best_of_product(scaled(counts, 1 / totals), to_lemma, _NEIGHBOURS).nonzero()
    firsts, seconds = (rows[words.stems[firsts] != words.stems[seconds]] for rows in (firsts, seconds))
    joint = RowProducts(scaled(counts.T.tocsr(), pivot_totals**-0.5).T.tocsr()).between(firsts, seconds)
    scores = (joint / totals[firsts] * appeal[seconds]).astype(np.float32)
    return sparse.csr_array((scores, (firsts, seconds)), (len(words), len(words)))


def _negative_shares(links: sparse.csr_array, words: Words) -> Floats:
    counts, rows, shares = [Counts.of(links)], np.arange(len(words), dtype=np.int32), np.zeros(len(words))
    for negation in np.unique(words.lemmas[negation_rows(words)]):
        shares = np.maximum(shares, pivot_pairs(counts, rows, np.full_like(rows, negation)).overlap)
    return shares.astype(np.float32)


def _copied_shares(links: sparse.csr_array, pivots_as_words: Ints) -> Floats:
    rows, totals = row_numbers(links.indptr), links.sum(axis=1)
    copied = np.bincount(rows, links.data * (pivots_as_words[links.indices] == rows), len(totals))
    return (copied / np.where(totals > 0, totals, np.nan)).astype(np.float32)


def _last_letters(links: sparse.csr_array, pivots: pa.Array) -> Floats:
    letters, examples = number(phrase_keys(pc.utf8_slice_codeunits(pivots, -1)))
    ranks = np.argsort(np.argsort(-np.bincount(letters, minlength=len(examples)), kind="stable"))
    counts = links @ np.eye(_LAST_LETTERS, dtype=np.float32)[ranks[letters].clip(max=_LAST_LETTERS - 1)]
    return np.sqrt(counts / counts.sum(axis=1, keepdims=True).clip(min=1), dtype=np.float32)


def _ending_affinities(links: sparse.csr_array, words: Words, endings: Ints) -> Floats:
    by_word = scaled(links, words.is_content * links.sum(axis=1).clip(min=1) ** -0.5)
    strengths, by_ending = (
        scaled(by_word.T.tocsr(), links.sum(axis=0).clip(min=1) ** -0.5).T,
        grouping(endings, ENDINGS),
    )
    together = ((by_ending @ strengths) @ (by_ending @ strengths).T).toarray()
    together = (together - np.diag(by_ending @ strengths.power(2).sum(axis=1))).clip(min=0)
    expected = np.outer(together.sum(axis=1), together.sum(axis=0)) / max(together.sum(), 1e-9)
    return np.log((together + 0.5) / (expected + 0.5)).astype(np.float32)
