"""Filters on rows, and the hand-set ones behind the `synonyms.` settings. Those that Arrow can apply come first."""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.config import Synonyms
from parapivot.core.languages import base_language
from parapivot.core.stop_words import stop_words
from parapivot.lexicon.export.grammar import forms_disagree
from parapivot.lexicon.export.negations import are_opposed
from parapivot.lexicon.export.variants import are_variants

SIDES = ("phrase", "paraphrase")
_WORD = r"'?\pL[\pL\pM\x{200c}\x{200d}'-]*"
_STRAY_LETTERS = "^([a-z]|st|nd|rd|th)( |$)| [a-z]$"  # a variable, or what is left of `%dth`


class Filter(NamedTuple):
    name: str  # the setting or option behind it
    reason: str
    drops: Callable[[pa.Table], pa.ChunkedArray | pa.Array]

    def sparing(self, spared: Callable[[pa.Table], pa.ChunkedArray]) -> "Filter":
        return self._replace(drops=lambda rows: pc.and_not(self.drops(rows), spared(rows)))


def standard_settings(weighting: str | None) -> Synonyms:
    """What selects synonyms in a lexicon without `swap`. Cosines are smaller where `monods` is weighted by PPMI."""
    return Synonyms(
        min_support=5, min_probability=0.03, min_similarity=0.1 if weighting == "ppmi" else 0.6, max_words=2,
        stop_words=True, symbols=True, pivot_words=True, variants=True, negations=True, grammar=True,
    )  # fmt: skip


def hand_set_filters(settings: Synonyms, language: str, methods: list[str]) -> list[Filter]:
    """Those that are set, and not to 0 or false."""
    language = base_language(language)
    if settings.min_similarity and "monods" not in methods:
        _warn("This lexicon has no monods scores, so synonyms.min_similarity is not applied.")
        settings = settings.model_copy(update={"min_similarity": 0})
    if settings.stop_words and not stop_words(language):
        _warn(f"There is no list of stop words for {language}. Put your own in an --exclude file.")
    support, words = settings.min_support or 0, settings.max_words or 0
    probability, similarity = settings.min_probability or 0, settings.min_similarity or 0
    filters = [
        Filter("min_support", f"fewer than {support} segments", partial(below, ["support"], support)),
        Filter(
            "min_probability",
            f"bip below {probability:g} in either direction",
            partial(below, ["bip", "bip_reverse"], probability),
        ),
        Filter("min_similarity", f"monods below {similarity:g}", partial(below, ["monods"], similarity)),
        Filter(
            "max_words",
            f"over {words} words",
            partial(on_either_side, lambda phrases: pc.greater_equal(pc.count_substring(phrases, " "), words)),
        ),
        Filter("symbols", "numbers, punctuation or a lone letter", partial(on_either_side, _has_symbols)),
        Filter("stop_words", "a stop word at an edge", partial(stop_word_at_edge, language)),
        Filter("pivot_words", "a word of a pivot language", is_untranslated),
        Filter("negations", "a negation or an opposite", partial(_each_pair, are_opposed, language)),
        Filter("variants", "an inflection or a substring", partial(_each_pair, are_variants, language)),
        Filter("grammar", "endings or word order disagree", partial(_each_pair, forms_disagree, language)),
    ]
    return [f._replace(name=f"synonyms.{f.name}") for f in filters if getattr(settings, f.name)]


def below(columns: list[str], limit: float, rows: pa.Table) -> pa.ChunkedArray:
    """An undefined score is below any limit. Scores are float32, in which 0.02 is less than 0.02."""
    lowest = pc.min_element_wise(*(rows[name] for name in columns), skip_nulls=False)
    return pc.less(lowest.cast(pa.float32(), safe=False), pa.scalar(limit, pa.float32())).fill_null(True)


def on_either_side(test: Callable[[pa.ChunkedArray], pa.ChunkedArray], rows: pa.Table) -> pa.ChunkedArray:
    return pc.or_(*(test(rows[side]) for side in SIDES))


def _has_symbols(phrases: pa.ChunkedArray) -> pa.ChunkedArray:
    only_words = pc.match_substring_regex(phrases, f"^{_WORD}( {_WORD})*$")
    return pc.or_(pc.invert(only_words), pc.match_substring_regex(phrases, _STRAY_LETTERS))


def stop_word_at_edge(language: str, rows: pa.Table) -> pa.ChunkedArray:
    def test(phrases: pa.ChunkedArray) -> pa.ChunkedArray:
        listed = pa.array(sorted(stop_words(language)), phrases.type)
        edges = (pc.replace_substring_regex(phrases, rest, "") for rest in (" .*", ".* "))
        return pc.or_(*(pc.is_in(words, listed) for words in edges))

    return on_either_side(test, rows)


def is_untranslated(rows: pa.Table) -> pa.ChunkedArray:
    return rows["untranslated"].fill_null(False)


def _each_pair(test: Callable[[str, str, str], bool], language: str, rows: pa.Table) -> pa.Array:
    pairs = zip(*(rows[side].to_pylist() for side in SIDES), strict=True)
    return pa.array([test(first, second, language) for first, second in pairs], pa.bool_())


def _warn(message: str) -> None:
    logging.getLogger("parapivot").warning(message)
