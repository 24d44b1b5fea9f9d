"""Whether a paraphrase reverses its phrase. Pivoting finds such pairs because a negation often goes unaligned."""

from typing import NamedTuple

from parapivot.core.arrays import Bools, Floats
from parapivot.scores.relations.differences import Differences, Side
from parapivot.scores.relations.features import Features, interchangeable

#: WordNet lists few of the opposites that there are, so chances that were learnt from it are all low.
_OPPOSITE_CHANCE = 0.03
_DOUBTFUL_CHANCE = 0.015


class Contrast(NamedTuple):
    opposite: Bools
    doubtful: Bools  # not surely opposite, but no synonym either
    restated: Bools  # a negation is said in other words, as in not possible and impossible


def contrasts(changes: Differences, features: Features, chances: Floats) -> Contrast:
    """`chances` are those of the two main words being opposites. Two reversals cancel out."""
    first, second = changes.first, changes.second
    both_change = (first.changed_content > 0) & (second.changed_content > 0)
    may_differ = ~interchangeable(features)
    reversals = changes.opposed_by_affix + changes.opposed_by_list
    opposed = (reversals % 2 == 1) | ((reversals == 0) & both_change & (chances > _OPPOSITE_CHANCE))
    one_negated = first.negated ^ second.negated
    # An extra word may be a reversal of its own: cheaper is less expensive.
    word_for_word = first.changed_content == second.changed_content

    # Where the words change too, they may carry the negation. They do not if they translate alike without it.
    words_agree = features["word.overlap"] >= features["pair.phrase_overlap"]
    only_negated = _says_no_more(first, second) | _says_no_more(second, first)
    by_negation = one_negated & ~opposed & (only_negated | (both_change & words_agree))
    by_words = ~one_negated & opposed & may_differ
    return Contrast(
        opposite=by_negation | (by_words & word_for_word),
        doubtful=by_words | (~one_negated & (reversals == 0) & both_change & may_differ & (chances > _DOUBTFUL_CHANCE)),
        restated=one_negated | ((reversals > 0) & (reversals % 2 == 0)),
    )


def _says_no_more(plain: Side, negated: Side) -> Bools:
    return negated.negated & (plain.changed_content == 0)
