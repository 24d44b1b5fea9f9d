"""From the dictionary forms that a lexicon lists to what can be written in one place of a sentence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import regex

from parapivot.language.facts import word_values
from parapivot.language.grammar.forms import Form
from parapivot.language.grammar.tags import ADJECTIVE, INFINITIVE, INVARIABLE, NOUN, OTHER, VERB, Tag
from parapivot.language.grammar.words import NO_PARADIGM, Reading
from parapivot.substitute.agreement.noun_phrase import NounPhrase, elided, replacing
from parapivot.substitute.agreement.sentence import Sentence
from parapivot.substitute.agreement.verb_phrase import VerbPhrase
from parapivot.substitute.spans import Edit, Fit

_LEAST_CHANCE = 0.25  # of a lemma and part of speech, for its answers to be tried
_UNANIMOUS = 0.85  # a substitute must be written alike for this much of the inflections that the word may be in
_USUAL_SHARE = 0.3  # of a word's uses, for a part of speech to be usual
_RARE = 0.3  # what is left of an answer's `swap` in a part of speech that is not
_PASSIVE_CHANCE = 0.6  # that a verb with a reflexive pronoun means what it does without


class Source(NamedTuple):
    """An entry of the lexicon that the span may stand for."""

    phrase: str
    chance: float
    readings: list[Reading]  # of one lemma in one part of speech, the likeliest first


class Fitter:
    def __init__(self, sentence: Sentence) -> None:
        self._sentence, self._forms, self._grammar = sentence, sentence.forms, sentence.forms.grammar
        self._verb_phrases: dict[Reading, VerbPhrase] = {}

    @cached_property
    def sources(self) -> list[Source]:
        """The likeliest first. A word that nothing is known of stands for itself."""
        phrase, groups = self._sentence.text(self._sentence.at), defaultdict(list)
        if self._is_structural(phrase):
            return []
        for reading in self._sentence.readings(self._sentence.at):
            groups[reading.lemma, OTHER if reading.tag.kind == OTHER else reading.tag.part].append(reading)
        if self._is_perfect(groups.values()):
            groups = defaultdict(list, {key: own for key, own in groups.items() if key[1] == VERB})
        chances = {key: sum(each.weight for each in readings) for key, readings in groups.items()}
        found, most = list[Source](), max(chances.values(), default=0)
        for key in sorted(groups, key=lambda key: -chances[key]):
            if (chance := self._alike(groups, key, chances)) >= min(_LEAST_CHANCE, most):
                readings = self._narrowed(groups[key])
                found += self._sources(phrase, min(chance / most, 1), readings) if readings else []
        return found if groups else [Source(phrase, 1, [Reading(phrase, INVARIABLE, 1, NO_PARADIGM)])]

    def fit(self, answer: str, source: Source) -> Fit | None:
        """None where agreement cannot be had."""
        plain = self._grammar.plain_verb(answer) if source.readings[0].paradigm != NO_PARADIGM else None
        if (plain and not self._is_reflexive(source.readings[0])) or self._is_structural(answer, as_answer=True):
            return None
        fits = {self._fit(plain or answer, reading) for reading in source.readings}
        return fits.pop() if len(fits) == 1 else None

    def _is_perfect(self, groups: Iterable[list[Reading]]) -> bool:
        """A participle after `have` is no adjective."""
        sentence, at = self._sentence, self._sentence.at - 1
        has_participle = any(each.tag.part == VERB and each.tag.is_modifier for own in groups for each in own)
        has_auxiliary = self._grammar.have in sentence.lemmas(at - sentence.is_adverb(at))
        return has_participle and has_auxiliary and not sentence.is_noun(sentence.at) and not self._grammar.cases

    def expressions(self) -> list[str]:
        """That start with a preposition and hold the span, if the lexicon has them: par erreur, em cima de."""
        sentence, at = self._sentence, self._sentence.at
        starts = filter(sentence.is_preposition, (at - 1, at - 2))
        return [" ".join(map(sentence.text, range(start, end))).strip() for start in starts for end in (at + 1, at + 2)]

    def usualness(self, answer: str, source: Source) -> float:
        """Less than 1 for an answer that is seldom that part of speech: most likely it was listed as another."""
        wanted, readings = source.readings[0].tag, self._forms.readings(answer)
        if " " in answer or not readings or wanted.kind == OTHER:
            return 1
        alike = (
            each for each in readings if each.tag.part == wanted.part or (each.tag.is_modifier and wanted.is_modifier)
        )
        return min(sum(each.weight for each in alike) / sum(each.weight for each in readings) / _USUAL_SHARE + _RARE, 1)

    def _is_structural(self, phrase: str, as_answer: bool = False) -> bool:
        """Determiners, numbers, prepositions and auxiliaries each have a grammar of their own."""
        grammar, language = self._grammar, self._forms.facts.code
        readings = self._forms.readings(phrase) if as_answer else self._sentence.readings(self._sentence.at)
        likeliest = max(readings, key=lambda each: each.weight, default=None)
        if regex.fullmatch(grammar.numbers, phrase):
            return True
        if phrase in grammar.prepositions or phrase in grammar.cases or phrase in grammar.particles:
            return likeliest is None or likeliest.tag.part == OTHER
        is_auxiliary = bool(likeliest and likeliest.tag.part == VERB and likeliest.lemma in grammar.auxiliaries)
        is_value = phrase in word_values(language) and not (likeliest and likeliest.tag.part == VERB)
        return is_auxiliary or is_value or phrase in self._forms.determiners or phrase in grammar.linking

    @staticmethod
    def _alike(
        groups: dict[tuple[str, str], list[Reading]], key: tuple[str, str], chances: dict[tuple[str, str], float]
    ) -> float:
        """A participle and the adjective of the same form are hardly two readings."""
        is_modifier = groups[key][0].tag.is_modifier
        return sum(chances[each] for each in groups if each == key or (is_modifier and groups[each][0].tag.is_modifier))

    def _sources(self, phrase: str, chance: float, readings: list[Reading]) -> Iterator[Source]:
        first = readings[0]
        if first.tag.part != VERB or first.paradigm == NO_PARADIGM:
            yield from (Source(each, chance, readings) for each in dict.fromkeys([first.lemma, phrase]))
            return
        clause = self._verb_phrase(first)
        if clause.is_reflexive:
            yield Source(clause.reflexive_lemma, chance, readings)
            chance *= _PASSIVE_CHANCE
        own = [phrase] if clause.lemma == first.lemma and not first.tag.pronoun else []
        yield from (Source(each, chance, readings) for each in dict.fromkeys([clause.lemma, *own]))

    def _narrowed(self, readings: list[Reading]) -> list[Reading]:
        """To those that the determiners or the noun allow, and then to the likely ones."""
        tag = readings[0].tag
        if tag.part == NOUN:
            allowed = [each for each in readings if self._noun_phrase.allows(each.tag)]
            if tag.form:  # the neighbours say little of a case
                is_open = self._noun_phrase.follows_noun  # der Helfer may then be a genitive plural
                return [each for each in allowed if is_open or each.tag.number == allowed[0].tag.number]
            readings = allowed or readings
        elif tag.part == ADJECTIVE and tag.gender:
            genders = self._head_genders(tag.number)
            agreeing = [each for each in readings if each.tag.gender in genders]
            readings = agreeing if agreeing or not genders else readings
        elif tag.part == VERB and self._grammar.cases:
            readings = [each for each in readings if self._verb_phrase(each).is_in_order]
        total, kept = sum(each.weight for each in readings), list[Reading]()
        for each in readings:
            if sum(own.weight for own in kept) < _UNANIMOUS * total or each.tag == tag._replace(gender=each.tag.gender):
                kept.append(each)
        return kept

    def _head_genders(self, number: str) -> set[str]:
        """Of the noun beside an adjective, if it has that number; or else of all that might be its subject."""
        sentence, at = self._sentence, self._sentence.at
        previous = at - 1 - (sentence.text(at - 1) in self._grammar.degrees)
        if self._precedes_noun:
            heads = [at + 1]
        elif sentence.is_noun(previous):
            heads = [previous, previous - 2] if sentence.text(previous - 1) in self._grammar.linking else [previous]
        else:
            return self._subject_genders(number) or {"m"}
        genders = {gender for head in heads for gender in self._genders(head, number)}
        return genders or self._subject_genders(number)

    def _subject_genders(self, number: str) -> set[str]:
        """A noun that follows a preposition is the subject only if no other is."""
        sentence = self._sentence
        genders = {head: self._genders(head, number) for head in range(sentence.at)}
        free = [head for head in genders if not sentence.is_preposition(head - 1 - sentence.is_article(head - 1))]
        return set().union(*map(genders.__getitem__, free)) or set().union(*genders.values())

    def _genders(self, at: int, number: str) -> set[str]:
        sentence = self._sentence
        if sentence.text(at).isalpha() and not sentence.readings(at) and not sentence.is_small(at):  # a name
            return {"m", "f"}
        if not sentence.is_noun(at):
            return {gender for gender, words in self._grammar.pronouns.items() if sentence.text(at) in words}
        return {each.tag.gender for each in sentence.likely(at) if (each.tag.part, each.tag.number) == (NOUN, number)}

    @cached_property
    def _precedes_noun(self) -> bool:
        return self._sentence.is_noun(self._sentence.at + 1) and not self._sentence.is_noun(self._sentence.at - 1)

    @cached_property
    def _noun_phrase(self) -> NounPhrase:
        return NounPhrase(self._sentence)

    def _verb_phrase(self, reading: Reading) -> VerbPhrase:
        if reading not in self._verb_phrases:
            self._verb_phrases[reading] = VerbPhrase(self._sentence, reading)
        return self._verb_phrases[reading]

    def _is_reflexive(self, reading: Reading) -> bool:
        return reading.tag.part == VERB and self._verb_phrase(reading).is_reflexive

    def _fit(self, answer: str, reading: Reading) -> Fit | None:
        form, tag = self._forms.matching(answer, reading._replace(weight=0)), reading.tag
        if form is None:
            return None
        if tag.part == NOUN:
            return None if self._is_converted(form) else self._in_noun_phrase(form.text, tag, form.tag)
        if self._sentence.text(self._sentence.at) in self._grammar.degrees and not self._is_degree(form.text):
            return None
        if not self._sentence.readings(self._sentence.at):
            return self._for_unknown_word(answer)
        if tag.is_modifier and tag.gender and self._precedes_noun and tag.part == ADJECTIVE:
            following = self._sentence.text(self._sentence.at + 1)
            text = self._forms.before_noun(form.text, tag, following)
            return None if " " in text or form.tag.part == VERB else self._in_noun_phrase(text, tag, tag)
        if tag.part == VERB and reading.paradigm != NO_PARADIGM:
            fitted = self._verb_phrase(reading).fitted(form)
            return fitted and self._after_elision(form._replace(text=fitted[0]), fitted[1])
        return self._after_elision(form, [])

    def _is_degree(self, word: str) -> bool:
        """Or an adverb that is made from an adjective, as any may be one."""
        tags = (each.tag for each in self._forms.readings(word))
        return word in self._grammar.degrees or any(tag.form in ("adverb", "plain") for tag in tags)

    def _is_converted(self, noun: Form) -> bool:
        """A German adjective that serves as a noun still ends as its article asks. An infinitive has no plural."""
        if not self._grammar.cases:
            return False
        tags = [each.tag for each in self._forms.words.readings(noun.lemma)]
        is_declined = noun.tag.gender == "m" and any(tag.is_attributive for tag in tags)
        return is_declined or (noun.tag.gender == "n" and noun.tag.number == "p" and INFINITIVE in tags)

    def _for_unknown_word(self, answer: str) -> Fit | None:
        """Only the determiners say what it is."""
        tags = [each.tag for each in self._forms.readings(answer) if each.tag.part == NOUN]
        if not self._noun_phrase.has_determiner:
            is_noun = self._forms.facts.capitalises_nouns and self._sentence.span.phrase.istitle()
            return self._after_elision(Form(answer.title() if is_noun else answer, INVARIABLE, answer), [])
        allowed = [tag for tag in tags if self._noun_phrase.allows(tag)]
        is_noun = self._sentence.span.phrase.istitle() or not self._forms.facts.capitalises_nouns
        return self._in_noun_phrase(answer, allowed[0], allowed[0]) if allowed and is_noun else None

    def _in_noun_phrase(self, text: str, old: Tag, new: Tag) -> Fit | None:
        edits = self._noun_phrase.edits(old, new, text)
        has_capital = new.part == NOUN and self._forms.facts.capitalises_nouns
        return None if edits is None else Fit(text.title() if has_capital else text, tuple(edits))

    def _after_elision(self, form: Form, edits: list[Edit]) -> Fit | None:
        sentence, at = self._sentence, self._sentence.at - 1
        previous = elided(sentence, at, form.text)
        if previous is None or self._breaks_determiner(form.text) or self._breaks_link(form):
            return None
        return Fit(self._forms.capitalised(form.text), (*replacing(sentence, at, at, previous), *edits))

    def _breaks_link(self, form: Form) -> bool:
        """An expression that ends in a preposition stands only for another that does."""
        words, sentence = form.text.split(" "), self._sentence
        has_link = words[-1] in self._grammar.linking
        had_link = sentence.text(sentence.at).rpartition(" ")[2] in self._grammar.linking
        return form.tag.part != VERB and has_link != had_link

    def _breaks_determiner(self, text: str) -> bool:
        """Of a noun that we do not know, or that comes later: the substitute must then start as the word did."""
        sentence = self._sentence
        rows = self._forms.determiners.get(sentence.text(sentence.at - 1), [])
        is_elided = any(sentence.text(sentence.at - 1) in row.values() for row in self._grammar.elided)
        return not is_elided and any(
            self._grammar.spelled(spellings, text) != self._grammar.spelled(spellings, sentence.text(sentence.at))
            for row in rows
            for spellings in row.values()
            if sentence.text(sentence.at - 1) in spellings.values()
        )
