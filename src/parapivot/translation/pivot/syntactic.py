"""Pivoting within a syntactic label (Callison-Burch 2008):  p(e2|e1,s) = sum over f of p(e2|f,s) p(f|e1,s).

A labelled table treats each (label, phrase) as a phrase of its own, so this is equation 4 again.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Floats, Ints, Keys, find, number, ranges, run_starts, sort_order
from parapivot.core.tables import read_groups
from parapivot.translation.phrases.counting import label_keys
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.probability import pivot_pairs
from parapivot.translation.pivot.table import CountTable


class Constrained(NamedTuple):
    probability: Floats  # the maximum over e1's labels; 0 if there is none
    label: pa.Array  # the label under which the pair is best attested, or null


class Labellings:
    """Each label that the tables have for each of some phrases, whose keys are sorted and distinct."""

    def __init__(self, tables: list[CountTable], keys: Keys, min_label_count: int) -> None:
        parts = []
        for table in tables:
            for group in read_groups(table.targets, ["key", "label", "occurrences"], table.threads):
                offsets = label_keys(group["label"].combine_chunks().dictionary_encode())
                phrases = find(keys, group["key"].to_numpy() - offsets).astype(np.int32)
                parts.append(group.append_column("phrase", pa.array(phrases)).filter(phrases >= 0))
        rows = pa.concat_tables(parts)
        ids, examples = number(rows["key"].to_numpy())
        occurrences = np.bincount(ids, rows["occurrences"].to_numpy())
        self.keys = rows["key"].to_numpy()[examples]  # sorted
        self.labels = rows["label"].dictionary_encode().combine_chunks().take(examples)
        self.occurrences = occurrences.astype(np.int32)
        trusted = np.flatnonzero(occurrences >= min_label_count)
        phrases = rows["phrase"].to_numpy()[examples[trusted]]
        order = sort_order(phrases)
        self._trusted = trusted[order].astype(np.int32)
        self._offsets = np.searchsorted(phrases[order], np.arange(len(keys) + 1, dtype=np.int32))

    def trusted(self, phrases: Ints) -> tuple[Ints, Ints]:
        """One row for each label that a phrase has often enough: the index into `phrases`, and the labelling."""
        lengths = self._offsets[phrases + 1] - self._offsets[phrases]
        return np.repeat(np.arange(len(phrases)), lengths), self._trusted[ranges(self._offsets[phrases], lengths)]


class LabelledCounts:
    """Scores pairs of some phrases, given as indices into their sorted, distinct keys."""

    def __init__(self, tables: list[CountTable], keys: Keys, min_label_count: int) -> None:
        self._keys, self._labellings = keys, Labellings(tables, keys, min_label_count)
        self._counts = [table.counts(self._labellings.keys) for table in tables]

    def _pivot(self, firsts: Ints, seconds: Ints) -> Floats:
        """Between labellings, of which some are -1."""
        terms, both = np.zeros(len(firsts)), (firsts >= 0) & (seconds >= 0)
        terms[both] = pivot_pairs(self._counts, firsts[both], seconds[both]).forward
        return terms

    def matched(self, firsts: Ints, seconds: Ints, labels: Keys) -> Floats:
        """p(e2|e1,s) for given labels."""
        return self._pivot(*(find(self._labellings.keys, self._keys[ids] + labels) for ids in (firsts, seconds)))

    def best(self, firsts: Ints, seconds: Ints) -> Constrained:
        known = self._labellings
        pairs, labellings = known.trusted(firsts)
        others = known.keys[labellings] + (self._keys[seconds] - self._keys[firsts])[pairs]  # e2 under the same label
        terms = self._pivot(labellings, find(known.keys, others))
        pairs, labellings, terms = pairs[terms > 0], labellings[terms > 0], terms[terms > 0]
        probability, label = np.zeros(len(firsts)), np.full(len(firsts), -1)
        np.maximum.at(probability, pairs, terms)
        order = np.lexsort((-terms * known.occurrences[labellings], pairs))
        winners = order[run_starts(pairs[order])]
        label[pairs[winners]] = labellings[winners]
        return Constrained(probability, known.labels.take(pa.array(label, mask=label < 0)).dictionary_decode())


def labelled_candidates(tables: list[CountTable], keys: Keys, min_label_count: int, top: int) -> tuple[Ints, Keys]:
    """Indices into `keys`, and candidates: the best `top` under each label, which hold the best `top` over all."""
    ids, examples = number(keys)
    known = Labellings(tables, keys[examples], min_label_count)
    phrases, labellings = known.trusted(ids)
    found = CandidateFinder(tables, known.keys[labellings]).best(top)
    labels = known.keys[labellings] - keys[phrases]
    return phrases[found.phrases], found.keys - labels[found.phrases]
