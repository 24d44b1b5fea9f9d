"""The stage that profiles every word. A pair's `swap` therefore never depends on what else is being scored."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, ranges
from parapivot.scores.swap.translations import (
    copied_shares,
    ending_affinities,
    nearest_lemmas,
    pivot_stems,
    translation_counts,
    translation_endings,
)
from parapivot.scores.swap.usage import capital_shares, count_company, count_grammar, running_text
from parapivot.scores.swap.vectors import lemma_vectors
from parapivot.scores.swap.vocabulary import Vocabulary
from parapivot.translation.pivot.table import open_tables

_GRAMMAR_WEIGHT = 8


class Profiles(NamedTuple):
    vocabulary: Vocabulary
    form_links: sparse.csr_array  # word by pivot word
    lemma_links: sparse.csr_array  # lemma by pivot stem
    lemma_phrases: sparse.csr_array  # lemma by pivot phrase
    neighbours: sparse.csr_array  # lemma by lemma
    sentences: sparse.csr_array  # this and the next two are `usage.Company`
    adjacent: sparse.csr_array
    one_apart: sparse.csr_array
    left: Floats  # this and the next two are `usage.Grammar`
    right: Floats
    ending_grammar: Floats
    ending_affinity: Floats
    translation_endings: Floats
    copied: Floats
    capitals: Floats
    vectors: Ints  # a row for each lemma

    def save(self, folder: Path) -> None:
        self.vocabulary.save(folder / "vocabulary.parquet")
        for name, matrix in zip(self._fields[1:], self[1:], strict=True):
            pq.write_table(_table_of(matrix), folder / f"{name}.parquet", use_dictionary=False)

    @classmethod
    def load(cls, folder: Path) -> "Profiles":
        matrices = (_matrix_of(pq.ParquetFile(folder / f"{name}.parquet").read()) for name in cls._fields[1:])
        return cls(Vocabulary.load(folder / "vocabulary.parquet"), *matrices)

    def fit(self, words: Ints, others: Ints) -> Floats:
        """How well two words' inflections agree, by their endings. Only differences mean anything."""
        vocabulary = self.vocabulary
        endings = vocabulary.ending_ids[words], vocabulary.ending_ids[others]
        likeness = (vocabulary.is_lemma[words] == vocabulary.is_lemma[others]) + vocabulary.common_tails(words, others)
        return self.ending_affinity[endings] + _GRAMMAR_WEIGHT * self.ending_grammar[endings] + likeness / 2

    def forms_of(self, lemma_ids: Ints) -> tuple[Ints, Ints]:
        """All forms of some lemmas, end to end, and how many each has."""
        forms = self.vocabulary.forms()
        lengths = np.diff(forms.indptr)[lemma_ids]
        return forms.indices[ranges(forms.indptr[lemma_ids], lengths)], lengths


def profile_words(
    words: list[Path],
    phrases: list[Path],
    text: list[Path],
    unigrams: Path,
    language: str,
    pivot_languages: list[str],
    out: Path,
) -> None:
    """`words` and `phrases` are the bitexts' count tables, and `text` the shards of monolingual text."""
    word_tables = open_tables(words)
    vocabulary = Vocabulary.collect(word_tables, unigrams, language)
    form_links = translation_counts(word_tables, vocabulary)
    lemma_links = vocabulary.forms() @ form_links @ pivot_stems(word_tables, pivot_languages)
    lemma_phrases = vocabulary.forms() @ translation_counts(open_tables(phrases), vocabulary)
    neighbours = nearest_lemmas(sparse.hstack([lemma_links, lemma_phrases], format="csr"), vocabulary)
    Profiles(
        vocabulary,
        form_links,
        lemma_links,
        lemma_phrases,
        neighbours,
        *count_company(text, vocabulary),
        *count_grammar(text, vocabulary),
        ending_affinities(form_links, vocabulary),
        translation_endings(form_links, word_tables),
        copied_shares(word_tables, vocabulary),
        capital_shares(text, vocabulary),
        lemma_vectors(running_text(text, vocabulary), vocabulary),
    ).save(out)


def _table_of(matrix: sparse.csr_array | Floats) -> pa.Table:
    """A row of the matrix in each row of the table."""
    if matrix.ndim == 1:
        return pa.table({"value": matrix})
    if isinstance(matrix, np.ndarray):
        return pa.table({"values": pa.FixedSizeListArray.from_arrays(matrix.ravel(), matrix.shape[1])})
    matrix.sort_indices()
    cells = {"columns": matrix.indices.astype(np.int32), "values": matrix.data}
    lists = {name: pa.LargeListArray.from_arrays(matrix.indptr, values) for name, values in cells.items()}
    return pa.table(lists, metadata={"width": str(matrix.shape[1])})


def _matrix_of(table: pa.Table) -> sparse.csr_array | Floats:
    if "value" in table.column_names:
        return np.array(table["value"])
    rows = table["values"].combine_chunks()
    values = np.array(rows.flatten())
    if "columns" not in table.column_names:
        return values.reshape(len(table), -1)
    columns, offsets = np.array(table["columns"].combine_chunks().flatten()), np.array(rows.offsets, np.int32)
    return sparse.csr_array((values, columns, offsets), (len(table), int(table.schema.metadata[b"width"])))
