"""A word's substitutes agree with it in number, however alike two meanings are: no physicians for doctor."""

import numpy as np

from parapivot.core.arrays import Bools, Ints
from parapivot.language.inflection import PLURAL_BITS
from parapivot.scores.features.knowledge import Knowledge
from parapivot.scores.pairs import Pairs


def differ_in_number(pairs: Pairs, knowledge: Knowledge) -> Bools:
    """Where the first phrase is one word, and the table of inflections leaves no doubt on either side."""
    words, known = knowledge.words, knowledge.profile.words

    def number(phrases: Ints) -> tuple[Bools, Bools, Bools]:
        """Whether each is one word, is surely singular and is surely plural. A noun phrase goes by its last word."""
        starts, lasts = words.parts.offsets[phrases], words.parts.offsets[phrases + 1] - 1
        first, last = (known.tags[words.token_rows[places]] for places in (starts, lasts))
        is_simple = (lasts - starts < 2) & words.content[words.parts.tokens[starts]] & (last > 0)
        return starts == lasts, is_simple & ((first | last) & PLURAL_BITS == 0), is_simple & (last & ~PLURAL_BITS == 0)

    (is_word, is_singular, is_plural), (_, has_singular, has_plural) = number(pairs.first), number(pairs.second)
    return np.asarray(is_word & (is_singular & has_plural | is_plural & has_singular))
