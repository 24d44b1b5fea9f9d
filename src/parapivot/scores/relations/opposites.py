"""Whether a paraphrase reverses its phrase. Pivoting finds such pairs because a negation often goes unaligned."""

from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Bools, Floats
from parapivot.scores.relations.differences import Differences, Side
from parapivot.scores.relations.features import Features, interchangeable

#: WordNet lists few of the opposites that there are, so chances that were learnt from it are all low.
_OPPOSITE_CHANCE = 0.008
_SHARE_OF_AKIN = 0.1  # two words that are likely to be synonyms need more than that
_DOUBTFUL_CHANCE = 0.012


class Contrast(NamedTuple):
    opposite: Bools
    doubtful: Bools  # not surely opposite, but no synonym either
    restated: Bools  # a negation is said in other words, as in not possible and impossible


def contrasts(changes: Differences, features: Features, opposite_chances: Floats, akin_chances: Floats) -> Contrast:
    """The chances are those of the two main words. Two reversals cancel out."""
    first, second = changes.first, changes.second
    both_change = (first.changed_content > 0) & (second.changed_content > 0)
    reversals = changes.opposed_by_affix + changes.opposed_by_list
    left_to_trees = (reversals == 0) & both_change & _may_be_opposed(changes, features)
    guessed = left_to_trees & (opposite_chances > np.maximum(_OPPOSITE_CHANCE, _SHARE_OF_AKIN * akin_chances))
    opposed = (reversals % 2 == 1) | guessed
    is_the_reversal = (changes.opposed_by_list > 0) & (first.changed == 1) & (second.changed == 1)  # yes, no
    one_negated = (first.negated ^ second.negated) & ~is_the_reversal
    # An extra word may be a reversal of its own: cheaper is less expensive.
    word_for_word = (first.changed_content == second.changed_content) | is_the_reversal

    # Where the words change too, they may carry the negation. They do not if they translate alike without it.
    words_agree = features["word.overlap"] >= features["pair.phrase_overlap"]
    only_negated = _says_no_more(first, second) | _says_no_more(second, first)
    by_negation = one_negated & ~opposed & (only_negated | (both_change & words_agree))
    by_words = ~one_negated & opposed
    return Contrast(
        opposite=by_negation | (by_words & word_for_word),
        doubtful=by_words | (~one_negated & left_to_trees & (opposite_chances > _DOUBTFUL_CHANCE)),
        restated=one_negated | ((reversals > 0) & (reversals % 2 == 0)),
    )


def _may_be_opposed(changes: Differences, features: Features) -> Bools:
    """Not two numbers, nor two negated words, nor what translators treat alike. A prefix outweighs the last."""
    two_values = (changes.first.changed_values > 0) & (changes.second.changed_values > 0)
    alike = interchangeable(features) & ~features["word.reversed"]
    return ~(two_values | (features["word.with_affix"] == 2) | alike)


def _says_no_more(plain: Side, negated: Side) -> Bools:
    return negated.negated & (plain.changed_content == 0)
