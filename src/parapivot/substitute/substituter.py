"""`substitute`: what can stand in a span, best first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.core.errors import ParapivotError
from parapivot.core.languages import base_language
from parapivot.core.shipped import FORMS, SENSES, SENTENCE_MODELS, SENTENCE_WEIGHTS
from parapivot.core.storage import read_json
from parapivot.corpus.datasets.pretrained import LANGUAGE_MODEL, fetch
from parapivot.language.grammar.forms import forms_of
from parapivot.lexicon.layout import GIVE_A_LEXICON, THESAURUS
from parapivot.lexicon.stored import StoredLexicon
from parapivot.profile import USAGE
from parapivot.profile.words import Words
from parapivot.scores.trees import load_model
from parapivot.substitute.agreement.places import AgreeingPlaces
from parapivot.substitute.answers import Substitute
from parapivot.substitute.english import English
from parapivot.substitute.entries import stored_entries
from parapivot.substitute.features import Describer
from parapivot.substitute.guards import Guards
from parapivot.substitute.language_model import LanguageModel
from parapivot.substitute.places import Place, Places
from parapivot.substitute.pretrained import PretrainedRanker
from parapivot.substitute.ranking import WEIGHTS, PlainRanker, Ranker, linear_logits
from parapivot.substitute.requests import Request
from parapivot.substitute.spans import Span
from parapivot.substitute.suitability import Features, Suitability
from parapivot.substitute.thesaurus import Thesaurus
from parapivot.substitute.writing import Writer

#: Those of the language model. Without them it is fetched at first use.
ModelFiles = dict[str, Path] | None
DEFAULT_TOP = 10
#: Nothing fits unless the best substitute has the first score. Others are listed beside it down to the second.
FITS, LISTED = 0.15, 0.1
_UNFIT_DISCOUNT = 0.1  # for a given candidate that is known as an opposite, a form or a fragment
_PAIRED = 6  # the best changes to a phrase are also offered two at a time
_DIGITS = 4


class _Change(NamedTuple):
    score: float
    place: Place
    form: str


@dataclass(frozen=True)
class Substituter:
    places: Places
    plain: Ranker
    words: Words
    writer: Writer
    guards: Guards
    language: str
    models: Path
    model_files: ModelFiles

    @classmethod
    def of(
        cls,
        stored: StoredLexicon,
        models: Path | None = None,
        model_files: ModelFiles = None,
        forms_folder: Path = FORMS,
        senses: Path = SENSES,
    ) -> "Substituter":
        """A compact lexicon borrows what the bundled one of its language knows of words."""
        language, tokenized, source = stored.description.language, stored.description.tokenized, stored
        is_english, forms = base_language(language) == "en", forms_of(language, forms_folder)
        if not stored.profile(USAGE) and (is_english or forms):
            source = StoredLexicon.open(language=language)
        if not (folder := source.profile(USAGE)):
            raise ParapivotError("is a compact lexicon, with no text to learn from.", GIVE_A_LEXICON, path=stored.root)
        thesaurus = Thesaurus.load(source.check(THESAURUS)) if source.has(THESAURUS) else None  # of the bundled one
        english = English(senses, source if thesaurus else StoredLexicon.open()) if is_english else None
        suitability = english.reader.suitability if english and thesaurus else Suitability.load(folder)
        words = suitability.words
        entries = partial(stored_entries, stored)
        models = models or (SENTENCE_MODELS if is_english else SENTENCE_WEIGHTS)
        places = (
            AgreeingPlaces(entries, forms, tokenized)
            if forms
            else Places(entries, thesaurus, language, tokenized, english)
        )
        if is_english:
            logits: Callable[[Features], Floats] = load_model(models, "bundled" if thesaurus else "corpus").forest.sums
        else:
            logits = partial(linear_logits, read_json(models / WEIGHTS))
        plain = PlainRanker(Describer(suitability, english), logits)
        return cls(places, plain, words, Writer(words, tokenized), Guards(words), language, models, model_files)

    @cached_property
    def language_model(self) -> LanguageModel:
        if base_language(self.language) != "en":
            cause = f"The language model knows only English, and this lexicon is for `{self.language}`."
            raise ParapivotError(cause, "Leave out --pretrained.")
        return LanguageModel.load(self.model_files or fetch(LANGUAGE_MODEL, "leave out --pretrained"))

    @cached_property
    def pretrained(self) -> Ranker:
        model, forest = self.language_model, load_model(self.models, "pretrained").forest
        return PretrainedRanker(self.plain, model, forest, self.words.ids)

    def substitute(
        self, requests: Sequence[Request], top: int | None = None, pretrained: bool = False, everything: bool = False
    ) -> list[list[Substitute]]:
        """Without `top`, ten of our own or all that were given. `everything` lists the whole pool, however bad."""
        places = self.places.of(requests)
        scored = (self.pretrained if pretrained else self.plain).score([place for own in places for place in own])
        ranked, answers = zip(scored.places, scored.chances, strict=True), []
        for request, own in zip(requests, places, strict=True):
            parts = list(islice(ranked, len(own)))
            if request.candidates is not None:
                answers.append(self._given(*parts[0])[:top] if parts else [])
            else:
                limit = None if everything else DEFAULT_TOP if top is None else top
                answers.append(self._own(request.span, parts, limit, everything))
        return answers

    def _given(self, place: Place, chances: Floats) -> list[Substitute]:
        """Each candidate as it was given, with its best form in the sentence."""
        scores = chances * [_UNFIT_DISCOUNT if form in place.pool.unfit else 1 for form in place.choice.forms]
        best: dict[str, Substitute] = {}
        for row in np.argsort(-scores, kind="stable").tolist():
            candidate, form = place.origins[row], place.choice.forms[row]
            if candidate not in best:
                as_given = candidate if form == " ".join(self.places.words(candidate)) else None
                sentence = place.span.edited(self.writer.edits(form, place, as_given))
                best[candidate] = Substitute(candidate, round(float(scores[row]), _DIGITS), "".join(sentence))
        return list(best.values())

    def _own(
        self, span: Span, parts: list[tuple[Place, Floats]], top: int | None, everything: bool
    ) -> list[Substitute]:
        floor = 0 if everything else LISTED
        changes: list[_Change] = []
        for (place, chances), weight in zip(parts, self._weights([place for place, _ in parts]), strict=True):
            scores = self.guards.adjusted(chances, place) * weight
            rows = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= floor)]
            forms = ((score, place.choice.forms[row]) for row, score in zip(rows, scores[rows].tolist(), strict=True))
            suiting = (_Change(score, place, form) for score, form in forms if self.guards.allow(form, place))
            changes += islice(suiting, top)
        changes.sort(key=lambda change: -change.score)
        if not changes or (changes[0].score < FITS and not everything):
            return []
        options = [(change.score, [change]) for change in changes]
        for first, second in combinations(changes[:_PAIRED], 2):
            are_apart = first.place.end < second.place.start or second.place.end < first.place.start
            are_apart &= not any(each.place.fits[each.form].edits for each in (first, second) if each.place.fits)
            if are_apart and first.form != second.form and first.score * second.score >= floor:
                options.append((first.score * second.score, [first, second]))
        found: dict[str, Substitute] = {}
        for score, made in sorted(options, key=lambda option: -option[0]):
            if len(found) == top:
                break
            filled = span.edited(edit for _, place, form in made for edit in self.writer.edits(form, place))
            found.setdefault(filled.phrase.lower(), Substitute(filled.phrase, round(score, _DIGITS), "".join(filled)))
        return list(found.values())

    def _weights(self, places: list[Place]) -> list[float]:
        """A change to part of a phrase says more the rarer that part is, in bits, beside the phrase's rarest word."""
        if len(places) < 2:
            return [1.0] * len(places)
        bits = [max(map(self.words.information, place.choice.phrase.split(" "))) for place in places]
        return [each / bits[0] for each in bits]
