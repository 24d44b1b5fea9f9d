"""Entries for phrases from those of their dictionary forms.

`laid off` gets the answers of `lay off` in the past tense, and `down to earth` those of `down-to-earth`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa

from parapivot.core.columns import arrow_integers, arrow_texts, numpy_scores
from parapivot.core.languages import base_language
from parapivot.language.inflection import inflected, readings
from parapivot.lexicon.stored import StoredLexicon

if TYPE_CHECKING:
    from parapivot.language.grammar.forms import Forms

_LEAST_SHARE = 0.2  # of a form's uses, for a reading's answers to be given beside those of a likelier one


class _Source(NamedTuple):
    """Where to look, and how to put an answer from there into the form that was asked for."""

    phrase: str
    inflect: Callable[[str], str | None]
    share: float = 0  # of the asked form's uses, if that is known


def entries_of(stored: StoredLexicon, phrases: Collection[str], agreeing: bool = False) -> pa.Table:
    """As `StoredLexicon.entries` gives them, and derived ones for those that have none, with their source's scores.

    With `agreeing`, a language that has a grammar gets all answers in the phrase's form, its own entries too.
    """
    own, language = stored.entries(phrases), stored.description.language
    if not stored.description.has_relations:
        return own
    forms = _forms(language)
    if forms and agreeing:
        own = own[:0]
    missing = sorted(set(phrases).difference(own["phrase"].unique().to_pylist()))
    sources = {phrase: list(_sources(phrase, language, forms)) for phrase in missing}
    found = stored.entries(source.phrase for listed in sources.values() for source in listed)
    if not len(found):
        return own
    rows_by_source = defaultdict(list)
    for row, text in enumerate(found["phrase"].to_pylist()):
        rows_by_source[text].append(row)
    paraphrases, swaps = found["paraphrase"].to_pylist(), np.nan_to_num(numpy_scores(found["swap"]))

    def answers(phrase: str, chosen: list[_Source]) -> dict[str, int]:
        """Each with its best row."""
        rows = sorted(
            ((row, each) for each in chosen for row in rows_by_source[each.phrase]), key=lambda r: swaps[r[0]]
        )
        inflections = ((each.inflect(paraphrases[row]), row) for row, each in rows)
        return {form: row for form, row in inflections if form and form != phrase}

    derived: list[tuple[int, str, str]] = []
    for phrase, listed in sources.items():
        # Where nothing else does, the answers show which reading is meant: those of `point of view` are no verbs.
        best = answers(phrase, [each for each in listed if each.share >= _LEAST_SHARE]) or max(
            (answers(phrase, [each]) for each in listed), key=lambda own: swaps[[*own.values()]].sum(), default={}
        )
        derived += sorted((row, phrase, answer) for answer, row in best.items())
    if not derived:
        return own
    rows, *sides = zip(*derived, strict=True)
    found = found.take(arrow_integers(np.array(rows)))
    for place, texts in enumerate(sides):
        found = found.set_column(place, found.field(place), arrow_texts(texts).cast(found.field(place).type))
    return pa.concat_tables([own, found])


def _forms(language: str) -> "Forms | None":
    if base_language(language) == "en":
        return None
    from parapivot.language.grammar.forms import forms_of

    return forms_of(language)


def _sources(phrase: str, language: str, forms: "Forms | None") -> Iterator[_Source]:
    yield from (
        _Source(other, str) for other in (phrase.replace(" ", "-"), phrase.replace("-", " ")) if other != phrase
    )
    if forms:
        yield from _by_grammar(phrase, forms)
    elif base_language(language) == "en":
        for lemma, tag in readings(phrase, language):
            if lemma != phrase:
                yield _Source(lemma, partial(inflected, tag=tag, language=language))
    else:
        from parapivot.language.analogy import inflected_alike, lemma_of

        if own := lemma_of(phrase, language):
            yield _Source(own, partial(inflected_alike, word=phrase, lemma=own, language=language))


def _by_grammar(phrase: str, forms: "Forms") -> Iterator[_Source]:
    """One reading for each lemma and part of speech. Whoever asks for a dictionary form means that too."""
    groups = defaultdict(list)
    for reading in sorted(forms.readings(phrase), key=lambda each: (not each.tag.is_plain, -each.weight)):
        groups[reading.lemma, reading.tag.part].append(reading)
    total = sum(each.weight for group in groups.values() for each in group)
    for (lemma, _), group in groups.items():
        inflect = partial(forms.text_matching, reading=group[0])
        share = max(sum(each.weight for each in group) / total, _LEAST_SHARE * (lemma == phrase))
        yield from (_Source(source, inflect, share) for source in dict.fromkeys([lemma, phrase]))
    if not groups:
        yield _Source(phrase, str, 1)
