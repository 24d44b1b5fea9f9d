"""Pivoting within a syntactic label (Callison-Burch 2008):  p(e2|e1,s) = sum over f of p(e2|f,s) p(f|e1,s).

A labelled table treats each (label, phrase) as a phrase of its own, so this is equation 4 again.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Floats, Ints, Keys, ranges, run_starts
from parapivot.phrases.counting import label_keys
from parapivot.pivot.candidates import CandidateFinder, Candidates, frequent_phrases, occurrences
from parapivot.pivot.probability import pivot_pairs
from parapivot.pivot.table import CountTable, texts_of


class Constrained(NamedTuple):
    probability: Floats  # the maximum over e1's labels; 0 if there is none
    label: pa.Array  # the label under which the pair is best attested, or null


class LabelledTables:
    def __init__(self, tables: list[CountTable], min_label_count: int) -> None:
        self._tables = tables
        keys = frequent_phrases(tables, min_label_count)
        labels = texts_of(tables, keys, "label").dictionary_encode()
        offsets = label_keys(labels)
        order = np.argsort(keys - offsets, kind="stable")
        # Each phrase's labels, sorted by the phrase's key.
        self._phrase_keys, self._label_keys = (keys - offsets)[order], offsets[order]
        self._labels, self._occurrences = labels.take(order), occurrences(tables, keys)[order]

    def _expand(self, keys: Keys) -> tuple[Ints, Ints]:
        """One row for each label of each phrase: the index of the phrase, and that of the label."""
        first, end = (np.searchsorted(self._phrase_keys, keys, side) for side in ("left", "right"))
        return np.repeat(np.arange(len(keys)), end - first), ranges(first, end - first)

    def matched(self, firsts: Keys, seconds: Keys, labels: Keys) -> Floats:
        """p(e2|e1,s) for given labels."""
        rows = ([table.rows(keys + labels) for table in self._tables] for keys in (firsts, seconds))
        return pivot_pairs([table.counts for table in self._tables], *rows).forward

    def best(self, firsts: Keys, seconds: Keys) -> Constrained:
        pairs, labels = self._expand(firsts)
        terms = self.matched(firsts[pairs], seconds[pairs], self._label_keys[labels])
        pairs, labels, terms = pairs[terms > 0], labels[terms > 0], terms[terms > 0]
        probability, label = np.zeros(len(firsts)), np.full(len(firsts), -1)
        np.maximum.at(probability, pairs, terms)
        order = np.lexsort((-terms * self._occurrences[labels], pairs))
        winners = order[run_starts(pairs[order])]
        label[pairs[winners]] = labels[winners]
        return Constrained(probability, self._labels.take(pa.array(label, mask=label < 0)).dictionary_decode())

    def candidates(self, keys: Keys, top: int) -> Candidates:
        """The best `top` under each label, among which are the best `top` by the maximum over labels."""
        phrases, labels = self._expand(keys)
        found = CandidateFinder(self._tables).best(keys[phrases] + self._label_keys[labels], top)
        return Candidates(phrases[found.phrases], found.keys - self._label_keys[labels][found.phrases])
