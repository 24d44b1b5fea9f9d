"""The cores of English expressions: `spite` in `in spite of`, and `carry` in `carry out`.

A cautious aligner leaves the small words unlinked, so tight phrases credit the translations to the core alone.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.arrays import Ints, Keys
from parapivot.core.keys import phrase_keys
from parapivot.language.facts import language_facts
from parapivot.scores.swap.expressions import may_be_expressions
from parapivot.translation.pivot.table import CountTable, occurrences

_MIN_OCCURRENCES = 10
_MIN_SHARE = 0.15  # of the core's occurrences; with less, its translations say little of the expression


def cores(phrases: pa.Array, tables: list[CountTable], language: str) -> tuple[Ints, Keys]:
    """The phrases that account for much of their core's use, and the keys of those cores."""
    facts = language_facts(language)
    rows = np.flatnonzero(may_be_expressions(phrases, language) & bool(facts.loose_ends))
    small = "|".join(sorted(filter(str.isalpha, facts.function_words)))
    wholes = phrases.take(rows)
    stripped = pc.replace_substring_regex(wholes, f"^(?:(?:{small}) )*(.+?)(?: (?:{small}))*$", r"\1")
    keys, core_keys = phrase_keys(wholes), phrase_keys(stripped)
    least = np.maximum(_MIN_OCCURRENCES, _MIN_SHARE * occurrences(tables, core_keys))
    kept = (keys != core_keys) & (occurrences(tables, keys) >= least)
    return rows[kept], core_keys[kept]
