"""Comparing the two phrases of each pair word by word."""

from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Bools, Ints, number, pack, ranges, row_numbers
from parapivot.core.text import Text
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations.affixes import derived, opposed
from parapivot.scores.relations.words import Words, words_of


class Side(NamedTuple):
    """One phrase of each pair. A word is *changed* if the other phrase has it in no form."""

    words: Ints
    content: Ints
    inflected: Ints  # words that the other phrase has, but in another form
    changed: Ints
    changed_content: Ints
    changed_punctuation: Ints
    changed_values: Ints  # numbers, months and such that the other phrase lacks
    values: Ints
    negated: Bools
    main_word: Ints  # the rarest changed word, or else the rarest word


class Differences(NamedTuple):
    first: Side
    second: Side
    opposed_by_affix: Ints  # how many of the changed words are
    opposed_by_list: Ints
    shifted: Bools  # the shared words stand at the end of one phrase and the start of the other
    inverted: Bools  # each phrase begins with the other's last word: symptom severity, severity of symptoms


def differences(pairs: Pairs) -> Differences:
    evidence, words = pairs.evidence, words_of(pairs.evidence)
    first, second = words.phrases.select(pairs.first), words.phrases.select(pairs.second)
    # A cell joins a token of the first phrase with one of the second.
    first_rows = row_numbers(first.offsets)
    partners = second.lengths[first_rows]
    at_first, at_second = np.repeat(np.arange(len(first_rows)), partners), ranges(second.offsets[first_rows], partners)
    one, other, rows = first.tokens[at_first], second.tokens[at_second], first_rows[at_first]

    same = words.spellings[one] == words.spellings[other]
    equal_value = (words.values[one] == words.values[other]) & (words.values[one] > 0)
    inflecting = (words.content[one] & words.content[other]) | (words.roots[one] == words.roots[other])
    akin = same | inflecting & ((words.stems[one] == words.stems[other]) | (words.roots[one] == words.roots[other]))
    unmatched = ~_marked(at_first, same, len(first.tokens))[at_first]
    unmatched &= ~_marked(at_second, same, len(second.tokens))[at_second]

    cells = np.flatnonzero(unmatched & ~words.punctuation[one] & ~words.punctuation[other])
    ids, examples = number(pack(one[cells], other[cells]))
    word_pairs = one[cells[examples]], other[cells[examples]]
    affixed = opposed(evidence, *word_pairs)
    akin[cells] |= derived(evidence, *word_pairs)[ids]
    akin[cells[(affixed.negated | affixed.contrasted)[ids]]] = False
    akin &= same | (words.values[one] == 0) | (words.values[other] == 0) | equal_value

    sides = [
        _side(words, phrases, *(_marked(at, match, len(phrases.tokens)) for match in (same, akin, equal_value)))
        for phrases, at in ((first, at_first), (second, at_second))
    ]

    def meet(ending: Bools, starting: Bools) -> Bools:
        return _marked(rows, akin & ending & starting, len(pairs))

    first_starts, first_ends = at_first == first.offsets[rows], at_first == first.offsets[rows + 1] - 1
    second_starts, second_ends = at_second == second.offsets[rows], at_second == second.offsets[rows + 1] - 1
    shifted = meet(first_ends, ~second_ends) & meet(~first_starts, second_starts)
    shifted_back = meet(second_ends, ~first_ends) & meet(~second_starts, first_starts)
    inverted = meet(first_ends, second_starts & words.content[one]) & meet(
        second_ends, first_starts & words.content[one]
    )
    # Function words oppose each other only when nothing else changes: set up is no opposite of lay down.
    counted = (words.content[one] & words.content[other]) | ((sides[0].changed == 1) & (sides[1].changed == 1))[rows]
    by_affix, listed = (
        np.bincount(rows[cells[flags[ids] & counted[cells]]], minlength=len(pairs))
        for flags in (affixed.negated | affixed.contrasted, affixed.listed & ~affixed.negated & ~affixed.contrasted)
    )
    return Differences(sides[0], sides[1], by_affix, listed, shifted | shifted_back, inverted)


def _marked(places: Ints, chosen: Bools, size: int) -> Bools:
    marked = np.zeros(size, bool)
    marked[places[chosen]] = True
    return marked


def _side(words: Words, phrases: Text, same: Bools, akin: Bools, equal_value: Bools) -> Side:
    """The flags say, for each token, what the other phrase has of it."""
    tokens, rows = phrases.tokens, row_numbers(phrases.offsets)

    def count(flags: Bools) -> Ints:
        return np.bincount(rows[flags], minlength=len(phrases))

    content, has_value = words.content[tokens], words.values[tokens] > 0
    # The smallest rank wins: changed before kept, words before punctuation, rare before common, early before late.
    standing = akin * 4 + words.punctuation[tokens] * 2 + ~content
    ranks = pack(standing << 28 | words.counts[tokens].clip(max=2**28 - 1), np.arange(len(tokens)))
    return Side(
        phrases.lengths,
        count(content),
        count(akin & ~same),
        count(~akin),
        count(~akin & content),
        count(~akin & words.punctuation[tokens]),
        count(has_value & ~equal_value),
        count(has_value),
        count(words.negation[tokens]) > 0,
        tokens[np.minimum.reduceat(ranks, phrases.offsets[:-1]).astype(np.int32)],
    )
