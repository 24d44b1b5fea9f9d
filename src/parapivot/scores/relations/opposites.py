"""Whether a paraphrase reverses its phrase. Pivoting finds such pairs because a negation often goes unaligned."""

from typing import NamedTuple

from parapivot.core.arrays import Bools, Floats
from parapivot.profile.words import UNKNOWN
from parapivot.scores.comparison.differences import Side
from parapivot.scores.relations.rules import Compared

#: WordNet lists few of the opposites that there are, so chances that were learnt from it are all low.
_OPPOSITE_CHANCE = 0.016
_SHARE_OF_AKIN = 0.1  # two words that are likely to be synonyms need more than that


class Contrast(NamedTuple):
    opposite: Bools
    doubtful: Bools  # not surely opposite, but no synonym either
    restated: Bools  # a negation is said in other words, as in not possible and impossible


def contrasts(pairs: Compared, opposite_chances: Floats, akin_chances: Floats) -> Contrast:
    """The chances are those of the two main words. Two reversals cancel out."""
    changes, (first, second) = pairs.differences, pairs.differences[:2]
    both_change = (first.changed_content > 0) & (second.changed_content > 0)
    reversals = changes.opposed_by_affix + changes.opposed_by_list
    suspected = (reversals == 0) & both_change & _may_be_opposed(pairs) & (opposite_chances > _OPPOSITE_CHANCE)
    guessed = suspected & (opposite_chances > _SHARE_OF_AKIN * akin_chances)
    opposed = (reversals % 2 == 1) | guessed
    is_the_reversal = (changes.opposed_by_list > 0) & (first.changed == 1) & (second.changed == 1)  # yes, no
    one_negated = (first.negated ^ second.negated) & ~is_the_reversal
    # An extra word may be a reversal of its own: cheaper is less expensive.
    word_for_word = (first.changed_content == second.changed_content) | is_the_reversal

    # Where the words change too, they may carry the negation. They do not if they translate alike without it.
    words_agree = pairs.word_overlap >= pairs.overlap
    only_negated = _says_no_more(first, second) | _says_no_more(second, first)
    by_negation = one_negated & ~opposed & (only_negated | (both_change & words_agree))
    by_words = ~one_negated & opposed
    return Contrast(
        opposite=by_negation | (by_words & word_for_word),
        doubtful=by_words | (~one_negated & suspected),
        restated=one_negated | ((reversals > 0) & (reversals % 2 == 0)),
    )


def _may_be_opposed(pairs: Compared) -> Bools:
    """Not two numbers, nor two negated words, nor what translators treat alike. A prefix outweighs the last."""
    (first, second), bases = pairs.differences[:2], pairs.affixes.unnegated_rows
    two_values = (first.changed_values > 0) & (second.changed_values > 0)
    two_negated = (bases[first.main_word] != UNKNOWN) & (bases[second.main_word] != UNKNOWN)
    alike = pairs.interchangeable & ~pairs.affixes.opposed(first.main_word, second.main_word).reversed
    return ~(two_values | two_negated | alike)


def _says_no_more(plain: Side, negated: Side) -> Bools:
    return negated.negated & (plain.changed_content == 0)
