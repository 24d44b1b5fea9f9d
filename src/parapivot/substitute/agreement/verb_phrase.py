"""What a verb's clause asks of another verb in its place: its complement, pronoun, auxiliary and particle."""

from functools import cached_property
from itertools import takewhile

import regex

from parapivot.corpus.tokenise.rules import normalise
from parapivot.language.grammar.forms import Form
from parapivot.language.grammar.frames import ALONE, BE, CLAUSE, DATIVE, OBJECT, REFLEXIVE, VERBAL, frames_of
from parapivot.language.grammar.tags import INFINITIVE
from parapivot.language.grammar.words import Reading
from parapivot.substitute.agreement.noun_phrase import replacing
from parapivot.substitute.agreement.sentence import Sentence
from parapivot.substitute.spans import Edit

_PRONOUN_REACH = 3  # words before the verb
_PARTICIPLE = INFINITIVE._replace(form="participle")


class VerbPhrase:
    def __init__(self, sentence: Sentence, reading: Reading) -> None:
        self._sentence, self._tag, self._grammar = sentence, reading.tag, sentence.forms.grammar
        self._language = sentence.forms.facts.code
        self._before = list(takewhile(sentence.is_in_clause, range(sentence.at - 1, -1, -1)))
        self._after = list(takewhile(sentence.is_in_clause, range(sentence.at + 1, len(sentence.words))))
        last = self._after[-1] if self._after and self._tag.person else -1
        self._particle = last if sentence.text(last) in self._grammar.particles else None
        #: With a particle that stands apart.
        self.lemma = sentence.text(last) + reading.lemma if self._particle else reading.lemma
        self.is_reflexive = self._has_reflexive_pronoun()

    @property
    def reflexive_lemma(self) -> str:
        lemma = self.lemma
        for pattern, replacement in self._sentence.forms.facts.reflexive:
            lemma = regex.sub(pattern, replacement, lemma)
        return normalise(lemma, self._language)

    @property
    def is_in_order(self) -> bool:
        """A German clause has one finite verb, and the others stand at its end."""
        sentence = self._sentence
        if self._tag.person:
            return not any(map(self._is_finite_auxiliary, self._before + self._after))
        is_last = all(map(self._is_auxiliary, self._after))
        return is_last or (self._tag.is_attributive and sentence.is_noun(sentence.at + 1))

    def _is_finite_auxiliary(self, at: int) -> bool:
        readings = self._sentence.forms.words.readings(self._sentence.text(at))
        return any(each.tag.person and each.lemma in self._grammar.auxiliaries for each in readings)

    def fitted(self, form: Form) -> tuple[str, list[Edit]] | None:
        """The verb's text, and the edit of a particle. None if it is built otherwise than the one in the sentence."""
        sentence, particle = self._sentence, self._particle_of(form.lemma)
        if self._is_modal or (self._copulas and form.lemma not in self._copulas):
            return None
        if not (self._takes_expression(form.lemma) if " " in form.lemma else self._takes(form.lemma)):
            return None
        if at := self._particle:
            removal = [Edit(sentence.words[at - 1].end, sentence.words[at].end, "")]
            return form.text.removeprefix(particle), replacing(sentence, at, at, particle) if particle else removal
        is_second = bool(self._tag.person) and not self._particle_of(self.lemma) and not self._is_subordinate
        has_zu = self._tag == INFINITIVE and sentence.text(sentence.at - 1) in self._grammar.particles
        if particle and is_second:
            return self._parted(form.text, particle)
        is_split = particle or (" " in form.lemma and self._grammar.particles)
        return None if is_split and (is_second or has_zu) else (form.text, [])

    @property
    def _is_subordinate(self) -> bool:
        """Such a clause follows a comma, and has its verb at the end."""
        return not self._after and len(self._before) > 1 and self._sentence.text(self._before[-1] - 1) == ","

    def _parted(self, verb: str, particle: str) -> tuple[str, list[Edit]] | None:
        """With its particle at the end of the clause, if that is surely the end of the sentence."""
        words = self._sentence.words
        if not self._after or self._after[-1] != len(words) - 1:
            return None
        return verb.removeprefix(particle), [Edit(words[-1].end, words[-1].end, f" {particle}")]

    def _takes(self, verb: str) -> bool:
        """A verb that is not listed is taken to be transitive."""
        frames = frames_of(self._language).get(verb, [OBJECT] if self._own_frames else [OBJECT, ALONE])
        is_perfect = self._tag.form == "participle" and not self.is_reflexive and not self._is_passive
        if is_perfect and (BE in frames) != (BE in self._own_frames) and self._frames != {OBJECT}:
            return False
        has_pronoun = any(frame.startswith(REFLEXIVE) for frame in frames)
        if self._copulas:
            return not self.is_reflexive or has_pronoun or frames[0] == OBJECT
        has_other_use = has_pronoun and REFLEXIVE + ALONE in self._frames
        if self.is_reflexive and (frames[0] != OBJECT or has_other_use):  # the pronoun would be no object
            frames = [frame for frame in frames if frame != OBJECT]
        return self._frames.issubset(frames) if self._grammar.cases else not self._frames.isdisjoint(frames)

    @cached_property
    def _copulas(self) -> list[str]:
        """The verb's own kind, if an adjective follows it. A German one ends the clause."""
        sentence = self._sentence
        following = [at for at in self._after if not sentence.is_adverb(at)]
        places = following[-1:] if self._grammar.cases else following[:1]
        has_adjective = any(each.tag.is_modifier for at in places for each in sentence.likely(at))
        return next((own for own in self._grammar.copulas if self.lemma in own and has_adjective), [])

    @cached_property
    def _is_modal(self) -> bool:
        """As in `tener que ir`."""
        sentence = self._sentence
        return sentence.text(sentence.at + 1) in self._grammar.that and self._is_infinitive(sentence.at + 2)

    def _takes_expression(self, verb: str) -> bool:
        """One that ends in a preposition takes the object, unless it would have to merge with its article."""
        sentence, last = self._sentence, verb.rpartition(" ")[2]
        if last not in self._grammar.linking:
            return ALONE in self._frames and BE not in self._own_frames and not self.is_reflexive
        may_merge = len(self._grammar.links.get(last, ())) > 1 and sentence.is_small(sentence.at + 1)
        is_active = not self._is_passive and not self._tag.pronoun and not sentence.is_small(sentence.at - 1)
        return self._frames == {OBJECT} and is_active and not may_merge

    @cached_property
    def _own_frames(self) -> list[str]:
        return frames_of(self._language).get(self.lemma, [])

    @cached_property
    def _frames(self) -> set[str]:
        """The constructions of which the clause may be one. In German, those of which it may be any."""
        prefix = REFLEXIVE if self.is_reflexive else ""
        seen = self._seen_anywhere() if self._grammar.cases else self._seen_next()
        if not self.is_reflexive and not self._is_passive and self._is_usual_despite(seen[0] if seen else ""):
            return {self._own_frames[0]}
        if own := [prefix + frame for frame in seen if prefix + frame in self._own_frames]:
            may_have_object = own[0] == ALONE and OBJECT in own if self._grammar.cases else own[0] == REFLEXIVE + ALONE
            return {own[0], OBJECT} if may_have_object else {own[0]}
        if self.is_reflexive:
            return {OBJECT} if OBJECT in self._own_frames or self._grammar.cases else {OBJECT, REFLEXIVE + ALONE}
        return {frame for frame in self._own_frames[:1] if frame != BE} or self._unlisted_frames()

    def _is_usual_despite(self, seen: str) -> bool:
        """A complement may have moved away: dont elle dispose. And what follows may be the subject: mancano i soldi."""
        own = self._own_frames
        if not own or self._grammar.cases or self._has_object_pronoun:
            return False
        has_auxiliary = self._grammar.have in self._sentence.lemmas(self._sentence.at - 1)
        has_subject = seen == OBJECT and own[0] == ALONE and BE in own and not has_auxiliary
        return has_subject or (seen == ALONE and ALONE not in own and own[0] in self._grammar.links)

    def _unlisted_frames(self) -> set[str]:
        """Of a verb that we do not know: by the next word, and else as if it were transitive."""
        seen = self._seen_next()[0]
        if self._grammar.cases:
            return {seen if seen in self._grammar.links else OBJECT}
        is_relative = any(self._sentence.text(at) in self._grammar.that for at in self._before)
        return {seen, OBJECT} if seen == ALONE and (is_relative or self._tag.is_modifier) else {seen}

    def _seen_next(self) -> list[str]:
        """By the word that follows, likeliest first."""
        sentence, after = self._sentence, iter(self._after)
        at = next((at for at in after if not sentence.is_adverb(at)), -1)
        links = [link for link, spellings in self._grammar.links.items() if sentence.text(at) in spellings]
        if self._is_passive or self._has_object_pronoun:
            return [OBJECT]
        if sentence.text(at) in self._grammar.that:
            return [CLAUSE, OBJECT]
        if links:
            is_object = sentence.is_article(at) and not self._is_infinitive(at + 1)
            return [OBJECT, *links] if is_object else [*links, ALONE, OBJECT]
        if self._is_infinitive(at):
            return [VERBAL, ALONE]
        is_nominal = sentence.text(at) in sentence.forms.determiners or sentence.is_name(at) or sentence.is_noun(at)
        return [OBJECT, ALONE] if is_nominal or sentence.text(at)[:1].isdigit() else [ALONE, OBJECT]

    def _seen_anywhere(self) -> list[str]:
        """A German complement may stand anywhere in the clause, and its case does not always show."""
        sentence, words = self._sentence, set(map(self._sentence.text, self._before + self._after))
        links = [link for link, spellings in self._grammar.links.items() if not words.isdisjoint(spellings)]
        following = sentence.text((self._after or [sentence.at])[-1] + 2)
        usual = [frame.removeprefix(REFLEXIVE) for frame in self._own_frames]
        plain = [frame for frame in usual if frame in (OBJECT, DATIVE, ALONE)]
        later = range(sentence.at + 1, len(sentence.words))
        has_verb = any(sentence.text(at) in self._grammar.particles and self._is_infinitive(at + 1) for at in later)
        clauses = [CLAUSE] * (following in self._grammar.that) + [VERBAL] * has_verb
        return [OBJECT] * self._is_passive + clauses + links + plain

    @cached_property
    def _is_passive(self) -> bool:
        """A participle that no auxiliary of the perfect goes with."""
        if not self._tag.is_modifier:
            return False
        near = self._before + self._after if self._grammar.cases else self._before[:_PRONOUN_REACH]
        auxiliaries = [own for at in near if (own := self._sentence.lemmas(at) & self._grammar.auxiliaries)]
        if BE in self._own_frames:
            return False
        return not self.is_reflexive and (not auxiliaries or self._grammar.have not in auxiliaries[0])

    @property
    def _has_object_pronoun(self) -> bool:
        previous = self._sentence.text(self._sentence.at - 1)
        objects = set(regex.split("[ ,]", self._grammar.reflexive.pronouns)) - set(
            self._grammar.reflexive.subjects.split()
        )
        is_clitic = bool(self._tag.person) and (previous in self._sentence.forms.determiners or previous in objects)
        return not self.is_reflexive and (is_clitic or bool(self._tag.pronoun)) and OBJECT in self._own_frames

    def _is_infinitive(self, at: int) -> bool:
        return any(each.tag == INFINITIVE for each in self._sentence.readings(at)[:1])

    def _has_reflexive_pronoun(self) -> bool:
        sentence, tag, reflexive = self._sentence, self._tag, self._grammar.reflexive
        own = reflexive.spellings(tag.person, tag.number) if tag.person else reflexive.spellings()
        near = takewhile(lambda at: sentence.is_small(at) or self._is_auxiliary(at), self._before[:_PRONOUN_REACH])
        places = self._before + self._after if self._grammar.cases else list(near)
        uses = sum(sentence.text(at) in own for at in places)
        is_also_subject = own[0] in reflexive.subjects.split()  # nous nous levons
        return uses > is_also_subject or tag.pronoun.lstrip("-") in own

    def _is_auxiliary(self, at: int) -> bool:
        return not self._grammar.auxiliaries.isdisjoint(self._sentence.lemmas(at))

    def _particle_of(self, lemma: str) -> str:
        """The one that parts from it. Some stay on a verb, whose participle then has no ge-: umarmt."""
        words = self._sentence.forms.words

        def participle(verb: str) -> str | None:
            return next(
                (words.forms(own).get(_PARTICIPLE, "") for own in words.readings(verb) if own.tag == INFINITIVE), None
            )

        for particle in sorted(filter(lemma.startswith, self._grammar.particles), key=len, reverse=True):
            rest, own = participle(lemma.removeprefix(particle)), participle(lemma)
            if rest is not None and (not rest or not own or own == particle + rest):
                return particle
        return ""
