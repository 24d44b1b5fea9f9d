"""Sorting a word's forms into their slots. simplemma lists the forms of each lemma, and says nothing of any."""

import math
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import islice
from statistics import fmean

import regex

from parapivot.language.frequency import frequency
from parapivot.language.grammar.rules import Change, Grammar, Row
from parapivot.language.grammar.tags import ADJECTIVE, INFINITIVE, NOUN, Tag
from parapivot.language.morphology import forms_by_lemma

Paradigm = dict[Tag, str]

#: A stem's fit is the mean log frequency of its forms, and these.
_ALL_LISTED = 5
_VOUCHED = 3  # some form of it is the lemma's own, and has no other slot
_REGULAR = 0.3
_ADDED_LETTER = -0.3  # a rare tense's stem extends a common one's: habl-e, hablar-e
_LOST_LETTER = -2
_LEAST_LISTED = 0.5  # of a row's forms, for a stem that no form of the lemma itself vouches for
_RIVAL_RATIO = 20  # a form that is so much rarer than another for its slot is an oddity
_DEFECTIVE_RATIO = 500  # and one that is so much rarer than its lemma is not in use
_RAREST_LISTED = 1e-8
_LOAN_SHARE = 0.2  # of its frequency here, a word has in English
_compiled = cache(regex.compile)


class Inflector:
    def __init__(self, grammar: Grammar, language: str) -> None:
        self._grammar, self._language = grammar, language
        self._forms = forms_by_lemma(language)
        self._known = set().union(*self._forms.values())

    def own_forms(self, lemma: str) -> set[str]:
        return self._forms.get(lemma, set()) | {lemma.lower()}

    def verb(self, lemma: str) -> Paradigm:
        """Each slot is filled by the row that fits best."""
        found, fits = {INFINITIVE: lemma}, dict[Tag, float]()
        for row in self._grammar.verbs:
            if _compiled(row.lemmas).search(lemma):
                taken = {form for tag, form in found.items() if tag not in row.endings}
                fit, stem = max(self._stems(lemma, row, taken), default=(-math.inf, ""))
                for tag, ending in row.endings.items():
                    if fit > fits.get(tag, -math.inf) and self._is_attested(stem + ending):
                        found[tag], fits[tag] = stem + ending, fit
        return found | self._grammar.irregular.get(lemma, {})

    def noun(self, lemma: str, gender: str) -> Paradigm:
        forms = self._chain(lemma, self._grammar.nouns, gender)
        if forms.get("nom.p") == forms.get("gen.s") == f"{lemma.lower()}s" and not self._is_loan(lemma):
            forms = {slot: form for slot, form in forms.items() if slot.endswith("s")}  # only the genitive was seen
        return {Tag.of(NOUN, slot, gender): form for slot, form in forms.items()}

    def _is_loan(self, lemma: str) -> bool:
        return lemma[-1] in "aiouy" or frequency(lemma, "en") > _LOAN_SHARE * frequency(lemma, self._language)

    def adjective(self, lemma: str) -> Paradigm:
        if self._grammar.adjectives:
            forms = self._chain(lemma, self._grammar.adjectives)
            is_graded = frequency(forms.get("comparative_e", ""), self._language) > 0
            slots = (slot for slot in forms if is_graded or not slot.startswith(("comparative", "superlative")))
            return {Tag(ADJECTIVE, slot): forms[slot] for slot in slots}
        feminine, found = self.feminine(lemma), Paradigm()
        for gender, form in ("m", lemma), ("f", feminine):
            plural_like = "m" if form == lemma and not lemma.endswith("a") else gender
            forms = self._chain(form, self._grammar.nouns, plural_like, lemma) if form else {}
            found |= {Tag.of(ADJECTIVE, slot, gender): own for slot, own in forms.items()}
        adverbs = (self._changed(feminine, change) for change in self._grammar.adverb if feminine)
        share, adverb = max(((frequency(each, self._language), each) for each in adverbs if each), default=(0, ""))
        if share:
            found[Tag(ADJECTIVE, "adverb")] = adverb
        return found

    def feminine(self, lemma: str) -> str | None:
        return self._chosen([self._changed(lemma.lower(), change) for change in self._grammar.feminine], lemma)

    def possible_feminines(self, lemma: str) -> list[str]:
        forms = (self._changed(lemma.lower(), change) for change in self._grammar.feminine)
        return [form for form in forms if form and form != lemma.lower()]

    def _stems(self, lemma: str, row: Row, taken: set[str]) -> Iterator[tuple[float, str]]:
        """Each with its fit. simplemma gives a form one lemma, so a homograph counts under any."""
        free, endings = self.own_forms(lemma) - taken, sorted(set(row.endings.values()))
        root = min(map(lemma.removesuffix, self._grammar.infinitives), key=len)

        def listed(stem: str) -> float:
            return sum(self._is_attested(stem + ending) for ending in endings) / len(endings)

        if row.changes:
            stems = filter(None, (self._changed(lemma, change) for change in row.changes))
            yield from islice(((math.inf, stem) for stem in stems if listed(stem) >= _LEAST_LISTED), 1)
            return
        vouched = {form.removesuffix(ending) for form in free for ending in endings if form.endswith(ending)}
        for stem in vouched | {root} if listed(root) >= _LEAST_LISTED else vouched:
            if _compiled(row.stems).search(stem) and row.is_regular in (None, stem == root):
                shares = [frequency(stem + ending, self._language) + _RAREST_LISTED for ending in endings]
                added = len(stem) - len(root)
                fit = fmean(map(math.log, shares)) + _ALL_LISTED * listed(stem) + _VOUCHED * (stem in vouched)
                fit += _REGULAR * (stem == root) + _ADDED_LETTER * max(added, 0) + _LOST_LETTER * max(-added, 0)
                yield fit, stem

    def _chain(self, first: str, slots: dict[str, list[Change]], gender: str = "", lemma: str = "") -> dict[str, str]:
        """By slot, starting from the source of the first change."""
        forms = {next(iter(slots.values()))[0].source: first.lower()}
        for slot, changes in slots.items():
            fitting = (change for change in changes if change.source in forms and gender in change.genders)
            options = [self._changed(forms[change.source], change) for change in fitting]
            if form := self._chosen(options, lemma or first, set(forms.values())):
                forms[slot] = form
        return forms

    def _chosen(self, options: list[str | None], lemma: str, made: set[str] | None = None) -> str | None:
        """A rare word follows the first change that fits. A German noun, with its capital, cannot be trusted to."""
        own, is_regular = self.own_forms(lemma) | (made or set()), lemma.islower()
        by_letters = {_unaccented(form): form for form in sorted(own)} if is_regular else {}
        forms = [form if form in own else by_letters.get(_unaccented(form), form) for form in filter(None, options)]
        shares = {form: frequency(form, self._language) for form in forms}
        attested, usage = [form for form in forms if form in own], frequency(lemma, self._language)
        if not is_regular and not attested:
            attested = [form for form in forms if form in self._known and 0 < shares[form] < _RIVAL_RATIO * usage]
        if is_regular and set(attested) <= {lemma, *(made or ())}:
            attested = [form for form in forms if form in own or shares[form]]
        rival = max((shares[form] for form in attested if is_regular or form[-1] != "s"), default=0)
        usual = [form for form in attested if shares[form] * _RIVAL_RATIO >= rival] or forms[:is_regular]
        return next((form for form in usual if shares[form] + _RAREST_LISTED > usage / _DEFECTIVE_RATIO), None)

    def _is_attested(self, form: str) -> bool:
        return form in self._known or frequency(form, self._language) > 0

    @staticmethod
    def _changed(form: str, change: Change) -> str | None:
        changed, count = _compiled(change.pattern).subn(change.replacement, form, count=1)
        return changed if count else None


def _unaccented(word: str) -> str:
    """A Spanish plural may move its accent: joven, jóvenes."""
    return unicodedata.normalize("NFD", word).replace("\u0301", "")
