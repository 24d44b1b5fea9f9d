"""Parsing words and expressions, and putting one into the form of another. All text is normalised."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import regex

from parapivot.core.languages import base_language
from parapivot.core.shipped import FORMS
from parapivot.language.facts import language_facts
from parapivot.language.grammar.rules import Spellings, grammar_of
from parapivot.language.grammar.table import Table, table_path
from parapivot.language.grammar.tags import ADJECTIVE, INFINITIVE, INVARIABLE, NOUN, OTHER, VERB, Tag
from parapivot.language.grammar.words import NO_PARADIGM, Reading, WordForms

_REMEMBERED = 1 << 17
_PASSIVE_ODDS = 0.2  # that a reflexive infinitive means what its plain verb does
_ADVERB_SHARE = 0.3  # of its uses, for a word to count as one


class Form(NamedTuple):
    text: str
    tag: Tag
    lemma: str


class Forms:
    def __init__(self, table: Table, language: str) -> None:
        grammar = grammar_of(language)
        assert grammar, "a table is made from a grammar"
        self.words, self.grammar, self.facts = WordForms(table), grammar, language_facts(language)
        self._full_adjectives = {short: full for full, short in grammar.before_noun.items()}
        self.determiners: dict[str, list[dict[Tag, Spellings]]] = {}  # the rows that have each spelling
        for row in grammar.determiners:
            for text in {text for spellings in row.values() for text in spellings.values()}:
                self.determiners.setdefault(text, []).append(row)
        self.readings = lru_cache(_REMEMBERED)(self._readings)
        self.matching = lru_cache(_REMEMBERED)(self._matching)

    def _readings(self, phrase: str) -> list[Reading]:
        """An expression has those of its head, with its own lemma. One that has no head is invariable."""
        words, plain = phrase.split(" "), self.grammar.plain_verb(phrase)
        if plain and (verbs := [each for each in self.readings(plain) if each.tag == INFINITIVE]):
            passives = [each._replace(weight=each.weight * _PASSIVE_ODDS) for each in self._with_pronoun(phrase)]
            return [Reading(phrase, INFINITIVE, verbs[0].weight, NO_PARADIGM), *passives]
        if len(words) == 1:
            return self._of_word(phrase)
        found = []
        for head in self._heads(words):
            rest = self._changed(words, head, next(iter(self.words.forms(head))))
            found += [head._replace(lemma=" ".join(rest))] if rest else []
        return found or [Reading(phrase, INVARIABLE, 1, NO_PARADIGM)]

    def _matching(self, answer: str, reading: Reading) -> Form | None:
        """The answer in the reading's form. A noun keeps its own gender, unless it has one for each sex."""
        wanted, words = reading.tag, answer.split(" ")
        options = sorted(self.readings(answer), key=lambda own: (own.lemma != answer, -own.weight))
        if wanted.kind == OTHER and self._is_adverb(answer):
            return Form(answer, INVARIABLE, answer)
        if reading.paradigm == NO_PARADIGM and wanted == INVARIABLE:
            return Form(answer, INVARIABLE, answer)
        for own in options:
            if own.paradigm == NO_PARADIGM:  # as `de moda` is, which may stand for an adjective
                is_uninflected = wanted.form == "plain" or (not wanted.form and words[0] in self.grammar.linking)
                is_modifier = own.tag == INVARIABLE and wanted.part == ADJECTIVE and is_uninflected
                return Form(answer, own.tag, answer) if is_modifier or own.tag == wanted else None
            head = own._replace(lemma=own.lemma.split(" ")[self._head_place(words, own.tag)])
            for tag in self._counterparts(head, reading):
                if changed := self._changed(words, head, tag):
                    return Form(" ".join(changed), tag, own.lemma)
        return None

    def text_matching(self, answer: str, reading: Reading) -> str | None:
        """Out of context, a word that we do not know may stand beside a dictionary form as it is."""
        form = self.matching(answer, reading)
        is_unknown = " " not in answer and not self.words.readings(answer)
        return form.text if form else answer if is_unknown and self._is_lemma(reading) else None

    def before_noun(self, adjective: str, tag: Tag, noun: str) -> str:
        """As in buen día, and bel homme."""
        sound, short = self.grammar.before_noun_sound, self.grammar.before_noun.get(adjective)
        is_short = short and tag.number == "s" and (not sound or self.grammar.sounds[sound].match(noun))
        return short if short and is_short else adjective

    def capitalised(self, phrase: str) -> str:
        """With the capitals of the nouns within a German expression."""
        if not self.facts.capitalises_nouns or " " not in phrase:
            return phrase
        *words, last = phrase.split(" ")
        return (
            " ".join(word.title() if self._is_noun(word) else word for word in words)
            + " "
            + (last.title() if self._is_noun(last) and self.readings(phrase)[0].tag.part != VERB else last)
        )

    def _is_noun(self, word: str) -> bool:
        likeliest = max(self.readings(word), key=lambda each: each.weight, default=None)
        return bool(likeliest and likeliest.tag.part == NOUN and word not in self.facts.function_words)

    def _is_lemma(self, reading: Reading) -> bool:
        return reading.paradigm == NO_PARADIGM or self.words.forms(reading).get(reading.tag) == reading.lemma

    def _has_both_genders(self, reading: Reading) -> bool:
        paradigm = self.words.table.paradigms[reading.paradigm]
        return len({self.words.table.tags[tag].gender for tag, _, _ in paradigm}) > 1

    def _has_feminine(self, reading: Reading) -> bool:
        """That is another word than the masculine."""
        forms = self.words.forms(reading) if reading.paradigm != NO_PARADIGM else {}
        return len({form for tag, form in forms.items() if tag.number == "s" and tag.form in ("", "nom")}) > 1

    def _of_word(self, word: str) -> list[Reading]:
        if found := self.words.readings(word):
            short = self.words.readings(self._full_adjectives[word]) if word in self._full_adjectives else []
            return found + [each for each in short if each.tag.part == ADJECTIVE]
        if word in self._full_adjectives:
            return self.words.readings(self._full_adjectives[word])
        return [] if word in self.facts.function_words else self._with_pronoun(word) or self.words.guesses(word)

    def _with_pronoun(self, word: str) -> list[Reading]:
        if not self.grammar.enclitic or not (pronoun := regex.search(self.grammar.enclitic, word)):
            return []
        found = self.words.readings(word[: pronoun.start()] + self.grammar.enclitic_drops)
        return [each._replace(tag=each.tag._replace(pronoun=pronoun[0])) for each in found if each.tag.part == VERB]

    def _is_adverb(self, phrase: str) -> bool:
        """A German adjective is one as it stands."""
        readings = self.readings(phrase)
        adverbs = [each for each in readings if each.tag.kind == OTHER or each.tag == Tag(ADJECTIVE, "plain")]
        return sum(each.weight for each in adverbs) > _ADVERB_SHARE * sum(each.weight for each in readings)

    def _counterparts(self, own: Reading, reading: Reading) -> Iterator[Tag]:
        """The tags, likeliest first, that an answer with the first reading takes in place of the second."""
        wanted = reading.tag
        if own.tag.part == wanted.part == NOUN:
            if wanted.gender == "m" or self._has_both_genders(reading):
                yield wanted
            if not self._has_feminine(reading):  # no man's title stands for a woman's, nor hers for his
                yield wanted._replace(gender=own.tag.gender)
        elif own.tag.part == wanted.part and not own.tag.pronoun:
            yield wanted
        elif wanted.part == ADJECTIVE and own.tag.is_modifier and own.tag.part == VERB:
            verbal = own.tag.form.partition("_")[0]
            yield wanted._replace(part=VERB, form="_".join(filter(None, [verbal, wanted.form.removeprefix("plain")])))

    def _heads(self, words: list[str]) -> Iterator[Reading]:
        if words[0] in self.facts.function_words and not self.words.readings(words[0]):
            return
        for head in self.words.readings(words[0]) if not self.grammar.adjectives else ():
            is_small = words[0] in self.facts.function_words and head.lemma not in self.grammar.auxiliaries
            if head.tag.part != OTHER and not is_small and words[0] not in self.grammar.degrees:
                yield head
        if self.grammar.adjectives and words[0] not in self.grammar.reflexive.pronouns.split():
            yield from (head for head in self.words.readings(words[-1]) if head.tag == INFINITIVE)

    def _head_place(self, words: list[str], tag: Tag) -> int:
        return len(words) - 1 if self.grammar.adjectives and tag.part == VERB else 0

    def _changed(self, words: list[str], head: Reading, tag: Tag) -> list[str] | None:
        """With the head in another form, and with it the adjectives that follow a noun."""
        place = self._head_place(words, head.tag)
        form = self.words.forms(head).get(tag._replace(pronoun=""))
        if form is None or (len(words) > 1 and (tag.pronoun or (place and tag.person))):
            return None
        if tag.pronoun:
            form = form.removesuffix(self.grammar.enclitic_drops) + tag.pronoun
        changed = [*words[:place], form, *words[place + 1 :]]
        agreeing = takewhile(lambda word: word not in self.facts.function_words, words[1:] if tag.part != VERB else [])
        for at, word in enumerate(agreeing, 1):
            changed[at] = self.agreeing(word, head.tag, tag) or word
        return changed

    def agreeing(self, word: str, old: Tag, new: Tag) -> str | None:
        """A word that agreed with one noun, as it would with another. None if it did not."""
        for own in sorted(self.readings(word), key=lambda own: (own.tag.part == NOUN, -own.weight)):
            may_agree = own.tag.is_modifier or (old.part == ADJECTIVE and own.tag.part == NOUN)
            if may_agree and (own.tag.gender, own.tag.number) == (old.gender, old.number):
                return self.words.forms(own).get(own.tag._replace(gender=new.gender, number=new.number))
        return None


def forms_of(language: str, folder: Path = FORMS) -> Forms | None:
    """None for a language without a grammar."""
    return _loaded(base_language(language), folder) if grammar_of(language) else None


@cache
def _loaded(language: str, folder: Path) -> Forms:
    return Forms(Table.load(table_path(folder, language)), language)
