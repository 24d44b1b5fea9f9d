"""Word links, pooled over the words with one stem. Small corpora have too few links to tell inflections apart."""

from typing import NamedTuple

import numpy as np
import pyarrow.parquet as pq
from scipy import sparse

from parapivot.core.arrays import Floats, Ints, Keys, distinct, find
from parapivot.core.keys import phrase_keys
from parapivot.core.morphology import stems
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.relations.affixes import unnegated
from parapivot.scores.relations.words import language_of, words_of
from parapivot.translation.pivot.probability import pivot_pairs
from parapivot.translation.pivot.table import Counts, CountTable


class Translations(NamedTuple):
    counts: list[Counts]  # with a row for each stem
    rows: Ints  # this and the rest are for each word
    unnegated_rows: Ints  # an empty row if the word has no negating affix
    links: Ints
    negative: Floats  # how far it shares translations with a negation: cheap does, by way of moins cher


@once
def translations_of(evidence: Evidence) -> Translations:
    language = language_of(evidence)
    groups = words_of(evidence).texts, unnegated(evidence), [*language.negations, *language.weakeners]
    stem_keys = [phrase_keys(stems(words, language.code)) for words in groups]
    keys = distinct(np.concatenate(stem_keys))
    counts = [_pooled(table, keys, language.code) for table in evidence.tables("words")]
    rows, unnegated_rows, negations = (find(keys, group) for group in stem_keys)
    negative = np.zeros(len(rows))
    for negation in negations:
        negative = np.maximum(negative, pivot_pairs(counts, rows, np.full(len(rows), negation)).overlap)
    links = np.sum([table.target_totals[rows] for table in counts], axis=0)
    return Translations(counts, rows, unnegated_rows, links, negative)


def _pooled(table: CountTable, stem_keys: Keys, language: str) -> Counts:
    words = pq.read_table(table.targets, columns=["phrase"])["phrase"].to_pylist()
    rows = find(stem_keys, phrase_keys(stems(words, language)))
    counts, rows = table.counts(table.keys()[rows >= 0]), rows[rows >= 0]
    pooling = sparse.csr_array(
        (np.ones(len(rows), np.int32), (rows, np.arange(len(rows)))), (len(stem_keys), len(rows))
    )
    joint = (pooling @ counts.matrix()).sorted_indices()
    segments = (pooling @ counts._replace(joint=counts.segments).matrix()).sorted_indices()
    return counts._replace(
        offsets=joint.indptr.astype(counts.offsets.dtype),
        pivot_ids=joint.indices.astype(counts.pivot_ids.dtype),
        joint=joint.data,
        segments=segments.data,
        target_totals=pooling @ counts.target_totals,
    )
