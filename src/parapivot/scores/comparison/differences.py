"""What the two phrases of each pair share, and in what they differ."""

from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Bools, Floats, Ints, number, offsets_of, pack, ranges, row_numbers
from parapivot.profile.words import UNKNOWN
from parapivot.scores.comparison.affixes import Affixes
from parapivot.scores.comparison.words import PhraseWords


class Side(NamedTuple):
    """One phrase of each pair. A word is *changed* if the other phrase has it in no form."""

    words: Ints
    content: Ints
    inflected: Ints  # words that the other phrase has, but in another form
    changed: Ints
    changed_content: Ints
    changed_punctuation: Ints
    changed_pronouns: Ints
    changed_values: Ints  # numbers, months and such that the other phrase lacks
    changed_information: Floats
    kept_information: Floats
    negated: Bools
    main_word: Ints  # the rarest changed word, or else the rarest word
    main_row: Ints  # its row in the profile; or its whole token's, if all of that is changed


class Cells(NamedTuple):
    """Each word of a pair's first phrase, beside each word of its second."""

    first_places: Ints  # among the words of all pairs' first phrases, end to end
    second_places: Ints
    first_words: Ints
    second_words: Ints
    pairs: Ints
    akin: Bools  # the same word in some form


class Differences(NamedTuple):
    first: Side
    second: Side
    opposed_by_affix: Ints  # how many of the changed words are
    opposed_by_list: Ints
    shifted: Bools  # the shared words stand at the end of one phrase and the start of the other
    inverted: Bools  # each phrase begins with the other's last word: symptom severity, severity of symptoms
    cells: Cells


def differences(affixes: Affixes, firsts: Ints, seconds: Ints) -> Differences:
    """The pairs are numbers of phrases."""
    words, size = affixes.words, len(firsts)
    first, second = words.parts.select(firsts), words.parts.select(seconds)
    first_rows = row_numbers(first.offsets)
    partners = second.lengths[first_rows]
    at_first, at_second = np.repeat(np.arange(len(first_rows)), partners), ranges(second.offsets[first_rows], partners)
    one, other, rows = first.tokens[at_first], second.tokens[at_second], first_rows[at_first]

    same = words.spellings[one] == words.spellings[other]
    equal_value = (words.values[one] == words.values[other]) & (words.values[one] > 0)
    same_root = words.roots[one] == words.roots[other]
    akin = same | same_root | words.content[one] & words.content[other] & (words.stems[one] == words.stems[other])
    unmatched = ~_marked(at_first, same, len(first.tokens))[at_first]
    unmatched &= ~_marked(at_second, same, len(second.tokens))[at_second]
    cells = np.flatnonzero(unmatched & ~words.punctuation[one] & ~words.punctuation[other])
    ids, examples = number(pack(one[cells], other[cells]))
    word_pairs = one[cells[examples]], other[cells[examples]]
    affixed = affixes.opposed(*word_pairs)
    akin[cells] |= affixes.derived(*word_pairs)[ids]
    akin[cells[(affixed.negated | affixed.contrasted)[ids]]] = False
    akin &= same | (words.values[one] == 0) | (words.values[other] == 0) | equal_value

    sides = [
        _side(words, phrases, *(_marked(at, match, len(own.tokens)) for match in (same, akin, equal_value)))
        for phrases, own, at in ((firsts, first, at_first), (seconds, second, at_second))
    ]

    def meet(ending: Bools, starting: Bools) -> Bools:
        return _marked(rows, akin & ending & starting, size)

    first_starts, first_ends = at_first == first.offsets[rows], at_first == first.offsets[rows + 1] - 1
    second_starts, second_ends = at_second == second.offsets[rows], at_second == second.offsets[rows + 1] - 1
    shifted = meet(first_ends, ~second_ends) & meet(~first_starts, second_starts)
    shifted |= meet(second_ends, ~first_ends) & meet(~second_starts, first_starts)
    inverted = meet(first_ends, second_starts & words.content[one])
    inverted &= meet(second_ends, first_starts & words.content[one])
    # Function words oppose each other only when nothing else changes: set up is no opposite of lay down.
    counted = (words.content[one] & words.content[other]) | ((sides[0].changed == 1) & (sides[1].changed == 1))[rows]
    by_affix, listed = (
        np.bincount(rows[cells[flags[ids] & counted[cells]]], minlength=size)
        for flags in (affixed.negated | affixed.contrasted, affixed.listed & ~affixed.negated & ~affixed.contrasted)
    )
    return Differences(
        sides[0], sides[1], by_affix, listed, shifted, inverted, Cells(at_first, at_second, one, other, rows, akin)
    )


def _marked(places: Ints, chosen: Bools, size: int) -> Bools:
    marked = np.zeros(size, bool)
    marked[places[chosen]] = True
    return marked


def _side(words: PhraseWords, phrases: Ints, same: Bools, akin: Bools, equal_value: Bools) -> Side:
    """The flags say, for each of these phrases' words, what the other phrase has of it."""
    lengths = words.parts.lengths[phrases]
    places, offsets = ranges(words.parts.offsets[phrases], lengths), offsets_of(lengths)
    own, rows = words.parts.tokens[places], row_numbers(offsets)

    def count(flags: Bools) -> Ints:
        return np.bincount(rows[flags], minlength=len(phrases))

    content, punctuation = words.content[own], words.punctuation[own]
    main = np.lexsort((words.counts[own], ~content, punctuation, akin, rows))[offsets[:-1]]
    tokens, token_rows = np.cumsum(words.starts_token[places]) - 1, words.token_rows[places[main]]
    is_whole = ~_marked(tokens, akin, len(tokens))[tokens[main]] & (token_rows != UNKNOWN)
    return Side(
        words=lengths,
        content=count(content),
        inflected=count(akin & ~same),
        changed=count(~akin),
        changed_content=count(~akin & content),
        changed_punctuation=count(~akin & punctuation),
        changed_pronouns=count(~akin & words.pronoun[own]),
        changed_values=count((words.values[own] > 0) & ~equal_value),
        changed_information=np.bincount(rows, words.information[own] * ~akin, len(phrases)),
        kept_information=np.bincount(rows, words.information[own] * akin, len(phrases)),
        negated=count(words.negation[own]) > 0,
        main_word=own[main],
        main_row=np.where(is_whole, token_rows, words.rows[own[main]]),
    )
