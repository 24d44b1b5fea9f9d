"""What the word of a span is in its sentence, and so which of the lexicon's entries it stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from parapivot.language.facts import word_values
from parapivot.language.grammar.tags import ADJECTIVE, INVARIABLE, NOUN, OTHER, VERB
from parapivot.language.grammar.words import NO_PARADIGM, Reading
from parapivot.substitute.agreement.noun_phrase import NounPhrase
from parapivot.substitute.agreement.sentence import Sentence
from parapivot.substitute.agreement.verb_phrase import VerbPhrase

_LEAST_CHANCE = 0.35  # of a lemma and part of speech, for its answers to be tried
_UNANIMOUS = 0.85  # a substitute must be written alike for this much of the inflections that the word may be in
_PASSIVE_CHANCE = 0.6  # that a verb with a reflexive pronoun means what it does without


class Source(NamedTuple):
    """An entry of the lexicon that the span may stand for."""

    phrase: str
    chance: float
    readings: list[Reading]  # of one lemma in one part of speech, the likeliest first


class Parse:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self._forms, self._grammar = sentence, sentence.forms, sentence.forms.grammar
        self._verb_phrases: dict[Reading, VerbPhrase] = {}

    @cached_property
    def sources(self) -> list[Source]:
        """The likeliest first. A word that nothing is known of stands for itself."""
        phrase, groups = self.sentence.text(self.sentence.at), defaultdict(list)
        if self.is_structural(phrase) or self._is_fixed_here(phrase):
            return []
        for reading in self.sentence.readings(self.sentence.at):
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

    def expressions(self) -> list[str]:
        """That start with a preposition and hold the span, if the lexicon has them: par erreur, em cima de."""
        sentence, at = self.sentence, self.sentence.at
        starts = filter(sentence.is_preposition, (at - 1, at - 2))
        return [" ".join(map(sentence.text, range(start, end))).strip() for start in starts for end in (at + 1, at + 2)]

    def is_structural(self, phrase: str, as_answer: bool = False) -> bool:
        """Determiners, numbers, prepositions and auxiliaries each have a grammar of their own."""
        grammar, language = self._grammar, self._forms.facts.code
        readings = self._forms.readings(phrase) if as_answer else self.sentence.readings(self.sentence.at)
        likeliest = max(readings, key=lambda each: each.weight, default=None)
        if re.fullmatch(self._forms.facts.further_numbers, phrase):
            return True
        if phrase in grammar.prepositions or phrase in grammar.cases or phrase in grammar.particles:
            return likeliest is None or likeliest.tag.part == OTHER
        is_auxiliary = bool(likeliest and likeliest.tag.part == VERB and likeliest.lemma in grammar.auxiliaries)
        is_value = phrase in word_values(language) and not (likeliest and likeliest.tag.part == VERB)
        is_listed = any(phrase in own for own in (self._forms.determiners, grammar.linking, grammar.quantifiers))
        return is_auxiliary or is_value or is_listed

    @property
    def is_noun(self) -> bool:
        return self.sentence.is_noun(self.sentence.at)

    @cached_property
    def precedes_noun(self) -> bool:
        return self.sentence.is_noun(self.sentence.at + 1) and not self.sentence.is_noun(self.sentence.at - 1)

    @cached_property
    def noun_phrase(self) -> NounPhrase:
        return NounPhrase(self.sentence)

    def verb_phrase(self, reading: Reading) -> VerbPhrase:
        if reading not in self._verb_phrases:
            self._verb_phrases[reading] = VerbPhrase(self.sentence, reading)
        return self._verb_phrases[reading]

    def _is_perfect(self, groups: Iterable[list[Reading]]) -> bool:
        """A participle after `have` is no adjective."""
        sentence, at = self.sentence, self.sentence.at - 1
        has_participle = any(each.tag.part == VERB and each.tag.is_modifier for own in groups for each in own)
        has_auxiliary = self._grammar.have in sentence.lemmas(at - sentence.is_adverb(at))
        return has_participle and has_auxiliary and not self.is_noun and not self._grammar.cases

    def _is_fixed_here(self, word: str) -> bool:
        """A verb's particle, or part of a fixed phrase: beaucoup de, avant de, avoir lieu."""
        sentence, grammar, at = self.sentence, self._grammar, self.sentence.at
        may_be_small = word in grammar.degrees or word in grammar.prepositions
        if may_be_small and sentence.text(at + 1) in grammar.linking and not self.noun_phrase.has_determiner:
            return True
        if word in grammar.particles and not sentence.is_in_clause(at + 1):
            return True
        return self._has_bare_noun(at) or self._has_bare_noun(at - 1)

    def _has_bare_noun(self, verb: int) -> bool:
        """Of a light verb. A plural, or a noun with an adjective, is a free object."""
        sentence = self.sentence
        if self._grammar.light_verbs.isdisjoint(sentence.lemmas(verb)) or sentence.is_noun(verb):
            return False
        is_singular = any(each.tag.number == "s" for each in sentence.readings(verb + 1)[:1])
        has_adjective = any(each.tag.is_modifier for each in sentence.readings(verb + 2)[:1])
        return sentence.is_noun(verb + 1) and is_singular and not has_adjective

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
        clause = self.verb_phrase(first)
        if clause.is_reflexive:
            yield Source(clause.reflexive_lemma, chance, readings)
            chance *= _PASSIVE_CHANCE
        own = [phrase] if clause.lemma == first.lemma and not first.tag.pronoun else []
        yield from (Source(each, chance, readings) for each in dict.fromkeys([clause.lemma, *own]))

    def _narrowed(self, readings: list[Reading]) -> list[Reading]:
        """To those that the determiners or the noun allow, and then to the likely ones."""
        tag = readings[0].tag
        if tag.part == NOUN:
            allowed = [each for each in readings if self.noun_phrase.allows(each.tag)]
            if tag.form:  # the neighbours say little of a case
                is_open = self.noun_phrase.follows_noun  # der Helfer may then be a genitive plural
                numbers = [each.tag.number for each in allowed]
                is_singular = self.noun_phrase.has_determiner and "s" in numbers
                return [each for each in allowed if is_open or each.tag.number == ("s" if is_singular else numbers[0])]
            readings = allowed or readings
        elif tag.part == ADJECTIVE and tag.gender:
            genders = self._head_genders(tag.number)
            agreeing = [each for each in readings if each.tag.gender in genders]
            readings = agreeing if agreeing or not genders else readings
        elif tag.part == VERB and self._grammar.cases:
            readings = [each for each in readings if self.verb_phrase(each).is_in_order]
        total, kept = sum(each.weight for each in readings), list[Reading]()
        for each in readings:
            if sum(own.weight for own in kept) < _UNANIMOUS * total or each.tag == tag._replace(gender=each.tag.gender):
                kept.append(each)
        return kept

    def _head_genders(self, number: str) -> set[str]:
        """Of the noun beside an adjective, if it has that number; or else of all that might be its subject."""
        sentence, at = self.sentence, self.sentence.at
        previous = at - 1 - (sentence.text(at - 1) in self._grammar.degrees)
        if self.precedes_noun:
            heads = [at + 1]
        elif sentence.is_noun(previous):
            heads = [previous, previous - 2] if sentence.text(previous - 1) in self._grammar.linking else [previous]
        else:
            return self._subject_genders(number) or {"m"}
        genders = {gender for head in heads for gender in self._genders(head, number)}
        return genders or self._subject_genders(number)

    def _subject_genders(self, number: str) -> set[str]:
        """A noun that follows a preposition is the subject only if no other is."""
        sentence = self.sentence
        genders = {head: self._genders(head, number) for head in range(sentence.at)}
        free = [head for head in genders if not sentence.is_preposition(head - 1 - sentence.is_article(head - 1))]
        return set().union(*map(genders.__getitem__, free)) or set().union(*genders.values())

    def _genders(self, at: int, number: str) -> set[str]:
        sentence = self.sentence
        if sentence.text(at).isalpha() and not sentence.readings(at) and not sentence.is_small(at):  # a name
            return {"m", "f"}
        if not sentence.is_noun(at):
            return {gender for gender, words in self._grammar.pronouns.items() if sentence.text(at) in words}
        return {each.tag.gender for each in sentence.likely(at) if (each.tag.part, each.tag.number) == (NOUN, number)}
