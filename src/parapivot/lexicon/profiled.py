"""What `substitute` and `export` read of a lexicon: its profile, and entries that have `swap` and `relation`."""

from functools import lru_cache

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Floats
from parapivot.core.columns import numpy_scores
from parapivot.core.text import Text
from parapivot.lexicon.alternatives import with_alternatives
from parapivot.lexicon.stored import StoredLexicon
from parapivot.profile import TERMS, USAGE
from parapivot.profile.running_text import RunningText
from parapivot.profile.terms import Terms
from parapivot.profile.words import Words, collect_words

_EVEN_ODDS = 0.04  # the mean pivot probability at which the guess of `swap` is half of its most
_HIGHEST_GUESS = 0.9


@lru_cache(maxsize=1)
def terms_of(lexicon: StoredLexicon) -> Terms:
    """A compact lexicon has none."""
    folder = lexicon.profile(TERMS)
    return Terms.load(folder) if folder else Terms(lexicon.description.language, [], [], [])


@lru_cache(maxsize=1)
def words_of(lexicon: StoredLexicon) -> Words:
    """The common ones. A compact lexicon has none."""
    if folder := lexicon.profile(USAGE):
        return Words.load(folder)
    return collect_words(RunningText(Text.concatenate([]), lexicon.description.language), {})


def with_swap(lexicon: StoredLexicon, entries: pa.Table) -> pa.Table:
    """If they lack the two: `swap` is guessed from the pivot probabilities, and `relation` left to its rules."""
    if lexicon.description.has_relations:
        return entries
    forward, backward = numpy_scores(entries["bip"]), numpy_scores(entries["bip_reverse"])
    strength = np.nan_to_num(forward ** (2 / 3) * backward ** (1 / 3))
    swap = pa.array(_HIGHEST_GUESS * strength / (strength + _EVEN_ODDS), pa.float32())
    columns = dict(zip(entries.column_names, entries.columns, strict=True))
    guessed = pa.table(columns | {"swap": swap, "relation": _relations(lexicon, entries, strength)})
    return with_alternatives(guessed, lexicon.description.language)


def _relations(lexicon: StoredLexicon, entries: pa.Table, overlap: Floats) -> pa.Array:
    from parapivot.scores.comparison.affixes import Affixes
    from parapivot.scores.comparison.differences import differences
    from parapivot.scores.comparison.words import PhraseWords
    from parapivot.scores.relations.labels import by_letters
    from parapivot.scores.relations.rules import Compared

    phrases = pa.concat_arrays(
        [entries[side].combine_chunks() for side in ("phrase", "paraphrase")]
    ).dictionary_encode()
    affixes, sides = Affixes(PhraseWords(phrases.dictionary, words_of(lexicon))), np.split(np.array(phrases.indices), 2)
    shared = np.array(entries["support"]), overlap, overlap
    return by_letters(Compared(affixes, terms_of(lexicon), sides[0], sides[1], differences(affixes, *sides), *shared))
