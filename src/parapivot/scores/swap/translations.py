"""What the bitexts say about words, pooled over their inflections."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, number, row_numbers
from parapivot.core.keys import phrase_keys
from parapivot.core.morphology import stems
from parapivot.core.tables import read_column
from parapivot.monolingual.contexts.matrix import ContextMatrix
from parapivot.scores.swap.vocabulary import ENDINGS, Vocabulary
from parapivot.scores.undefined import defined
from parapivot.translation.pivot.table import CountTable
from parapivot.translation.pivot.top_k import Columns, Rows, top_k

NEIGHBOURS = 40
_LAST_LETTERS = 16
#: Equation 4 favours frequent candidates, so a neighbour's score is divided by this power of its count.
_FREQUENCY_DISCOUNT = 0.3


def translation_counts(tables: list[CountTable], vocabulary: Vocabulary) -> sparse.csr_array:
    """c(e, f) with a row for each word. Several tables lie side by side."""
    return sparse.hstack([table.counts(vocabulary.keys).matrix() for table in tables], format="csr")


def pivot_stems(tables: list[CountTable], languages: list[str]) -> sparse.csr_array:
    """A row for each pivot of the word tables, with a 1 for its stem."""
    parts = [_stem_matrix(table.pivots, language) for table, language in zip(tables, languages, strict=True)]
    return sparse.csr_array(sparse.block_diag(parts))


def _stem_matrix(pivots: Path, language: str) -> sparse.csr_array:
    ids, examples = number(phrase_keys(stems(pq.read_table(pivots)["phrase"].to_pylist(), language)))
    return sparse.csr_array((np.ones(len(ids), np.int32), ids, np.arange(len(ids) + 1)), (len(ids), len(examples)))


def translation_endings(links: sparse.csr_array, tables: list[CountTable]) -> Floats:
    """The roots of p(a translation's last letter | word): plurals are translated by plurals, and verbs by verbs."""
    pivots = pa.chunked_array([pq.read_table(table.pivots)["phrase"].combine_chunks() for table in tables])
    letters, examples = number(phrase_keys(pc.utf8_slice_codeunits(pivots.combine_chunks(), -1)))
    ranks = np.argsort(np.argsort(-np.bincount(letters, minlength=len(examples)), kind="stable"))
    counts = links @ np.eye(_LAST_LETTERS, dtype=np.float32)[ranks[letters].clip(max=_LAST_LETTERS - 1)]
    return np.sqrt(counts / counts.sum(axis=1, keepdims=True).clip(min=1), dtype=np.float32)


def copied_shares(tables: list[CountTable], vocabulary: Vocabulary) -> Floats:
    """How often each word is linked to itself, as names, code and untranslated words are; NaN if it has no link."""
    copied, totals = np.zeros((2, len(vocabulary.keys)))
    for table in tables:
        counts = table.counts(vocabulary.keys)
        rows = row_numbers(counts.offsets)
        same = read_column(table.pivots, "key")[counts.pivot_rows[counts.pivot_ids]] == vocabulary.keys[rows]
        copied[rows[same]] += counts.joint[same]
        totals += counts.target_totals
    return copied / defined(totals)


def nearest_lemmas(counts: sparse.csr_array, vocabulary: Vocabulary) -> sparse.csr_array:
    """For each lemma, the content lemmas with another stem that equation 4 ranks highest, and their scores."""
    examples, totals = vocabulary.commonest_forms(), counts.sum(axis=1).clip(min=1)
    appeal = vocabulary.is_content[examples] * (totals / totals.sum()) ** -_FREQUENCY_DISCOUNT
    to_pivot = scaled(counts, 1 / totals)
    to_lemma = scaled(scaled(counts, appeal).T.tocsr(), 1 / counts.sum(axis=0).clip(min=1))
    firsts, seconds = best_of_product(to_pivot, to_lemma, NEIGHBOURS).nonzero()
    stem_ids = vocabulary.stem_ids[examples]
    firsts, seconds = (ids[stem_ids[firsts] != stem_ids[seconds]] for ids in (firsts, seconds))
    joint = row_products(scaled(counts.T.tocsr(), counts.sum(axis=0).clip(min=1) ** -0.5).T.tocsr(), firsts, seconds)
    scores = (joint / totals[firsts] * appeal[seconds]).astype(np.float32)
    return sparse.csr_array((scores, (firsts, seconds)), (len(totals), len(totals)))


def best_of_product(left: sparse.csr_array, right: sparse.csr_array, top: int) -> sparse.csr_array:
    """The `top` largest cells in each row of a square product, off its diagonal, with their ranks from 1."""
    size = left.shape[0]
    ids = top_k(Rows.of(left), Columns.of(right), np.arange(size), 0, size, size, top)
    rows, ranks = np.nonzero(ids >= 0)
    return sparse.csr_array((ranks + 1, (rows, ids[rows, ranks])), (size, size))


def row_products(matrix: sparse.csr_array, firsts: Ints, seconds: Ints) -> Floats:
    """The dot products of pairs of rows."""
    return ContextMatrix.from_sparse(matrix).dot_products(firsts, seconds)


def scaled(matrix: sparse.csr_array, factors: Floats) -> sparse.csr_array:
    """Each row times its factor."""
    result = matrix.astype(np.float32)
    result.data *= factors[row_numbers(result.indptr)]
    result.eliminate_zeros()
    return result


def ending_affinities(links: sparse.csr_array, vocabulary: Vocabulary) -> Floats:
    """The PMI with which different words of two endings share translations: plurals share them with plurals."""
    by_word = scaled(links, vocabulary.is_content * links.sum(axis=1).clip(min=1) ** -0.5)
    strengths = scaled(by_word.T.tocsr(), links.sum(axis=0).clip(min=1) ** -0.5).T.tocsr()
    endings = sparse.csr_array(sparse.eye_array(ENDINGS))[vocabulary.ending_ids].T
    together = ((endings @ strengths) @ (endings @ strengths).T).toarray()
    together = (together - np.diag(endings @ strengths.power(2).sum(axis=1))).clip(min=0)
    expected = np.outer(together.sum(axis=1), together.sum(axis=0)) / max(together.sum(), 1e-9)
    return np.log((together + 0.5) / (expected + 0.5)).astype(np.float32)
