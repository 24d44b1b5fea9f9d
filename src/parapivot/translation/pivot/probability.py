"""Equation 4 of Chan et al., exactly, for given pairs:  p(e2|e1) = sum over f of p(e2|f) p(f|e1)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats, Ints, inner_kernel, seek
from parapivot.translation.pivot.table import Counts


class Pivoted(NamedTuple):
    """For each pair (e1, e2). The probabilities are 0 where the two share no pivot."""

    forward: Floats  # p(e2|e1)
    backward: Floats  # p(e1|e2)
    smoothed_forward: Floats
    smoothed_backward: Floats
    shared_pivots: Floats
    support: Floats  # segments that link the rarer of the two to a shared pivot, summed over pivots
    overlap: Floats  # sum over f of min(p(f|e1), p(f|e2))
    top_term: Floats  # the largest term of p(e2|e1)
    top_pivot: Ints  # its pivot's row, times the number of tables, plus its table's number


@inner_kernel
def kneser_ney(joint: int, total: int, partners: int, other_partners: int, pairs: int, discount: float) -> float:
    """p(y|x) from c(x, y), c(x), and how many partners x and y have among all the distinct pairs."""
    return (max(joint - discount, 0) + discount * partners * other_partners / pairs) / total


@inner_kernel
def _pivot(counts: Counts, firsts: Ints, seconds: Ints, table: int, tables: int, out: Pivoted) -> None:
    offsets, pivot_ids, pairs, discount = counts.offsets, counts.pivot_ids, counts.pairs, counts.discount
    for pair in range(len(firsts)):
        e1, e2 = firsts[pair], seconds[pair]
        at1, end1, at2, end2 = offsets[e1], offsets[e1 + 1], offsets[e2], offsets[e2 + 1]
        total1, total2 = counts.target_totals[e1], counts.target_totals[e2]
        partners1, partners2 = end1 - at1, end2 - at2
        while at1 < end1 and at2 < end2:
            f = pivot_ids[at1]
            if f < pivot_ids[at2]:
                at1 = seek(pivot_ids, at1 + 1, end1, pivot_ids[at2])
                continue
            if f > pivot_ids[at2]:
                at2 = seek(pivot_ids, at2 + 1, end2, f)
                continue
            joint1, joint2 = counts.joint[at1], counts.joint[at2]
            total, partners = counts.pivot_totals[f], counts.pivot_partners[f]

            term = (joint2 / total) * (joint1 / total1)  # p(e2|f) p(f|e1)
            out.forward[pair] += term
            out.backward[pair] += (joint1 / total) * (joint2 / total2)

            e1_given_f = kneser_ney(joint1, total, partners, partners1, pairs, discount)
            e2_given_f = kneser_ney(joint2, total, partners, partners2, pairs, discount)
            f_given_e1 = kneser_ney(joint1, total1, partners1, partners, pairs, discount)
            f_given_e2 = kneser_ney(joint2, total2, partners2, partners, pairs, discount)
            out.smoothed_forward[pair] += e2_given_f * f_given_e1
            out.smoothed_backward[pair] += e1_given_f * f_given_e2

            out.shared_pivots[pair] += 1
            out.support[pair] += min(counts.segments[at1], counts.segments[at2])
            out.overlap[pair] += min(joint1 / total1, joint2 / total2)
            if term > out.top_term[pair]:
                out.top_term[pair], out.top_pivot[pair] = term, np.int64(counts.pivot_rows[f]) * tables + table
            at1, at2 = at1 + 1, at2 + 1


def pivot_pairs(tables: Sequence[Counts], firsts: Ints, seconds: Ints) -> Pivoted:
    """Pivot pairs given by their rows, which are the same in every table.

    Probabilities are averaged over the tables in which the given phrase occurs (Callison-Burch 2008).
    """
    size = len(firsts)
    out = Pivoted._make([*np.zeros((len(Pivoted._fields) - 1, size)), np.full(size, -1)])
    for number, counts in enumerate(tables):
        _pivot(counts, firsts, seconds, number, len(tables), out)
    for rows, sums in (
        (firsts, (out.forward, out.smoothed_forward, out.overlap, out.top_term)),
        (seconds, (out.backward, out.smoothed_backward)),
    ):
        corpora = np.sum([counts.target_totals[rows] > 0 for counts in tables], axis=0).clip(min=1)
        for column in sums:
            column /= corpora
    return out
