"""From the dictionary forms that a lexicon lists to what can be written in one place of a sentence."""

from parapivot.language.grammar.forms import Form
from parapivot.language.grammar.tags import ADJECTIVE, INFINITIVE, INVARIABLE, NOUN, OTHER, VERB, Tag
from parapivot.language.grammar.words import NO_PARADIGM, Reading
from parapivot.substitute.agreement.noun_phrase import elided, replacing
from parapivot.substitute.agreement.parse import Parse, Source
from parapivot.substitute.spans import Edit, Fit

_USUAL_SHARE = 0.3  # of a word's uses, for a part of speech to be usual
_RARE = 0.3  # what is left of an answer's `swap` in a part of speech that is not


class Fitter:
    def __init__(self, parse: Parse) -> None:
        self.parse, self._sentence = parse, parse.sentence
        self._forms, self._grammar = parse.sentence.forms, parse.sentence.forms.grammar

    def fit(self, answer: str, source: Source) -> Fit | None:
        """None where agreement cannot be had."""
        plain = self._grammar.plain_verb(answer) if source.readings[0].paradigm != NO_PARADIGM else None
        if (plain and not self._is_reflexive(source.readings[0])) or self.parse.is_structural(answer, as_answer=True):
            return None
        fits = {self._fit(plain or answer, reading) for reading in source.readings}
        return fits.pop() if len(fits) == 1 else None

    def usualness(self, answer: str, source: Source) -> float:
        """Less than 1 for an answer that is seldom that part of speech: most likely it was listed as another."""
        wanted, readings = source.readings[0].tag, self._forms.readings(answer)
        if " " in answer or not readings or wanted.kind == OTHER:
            return 1
        alike = (
            each for each in readings if each.tag.part == wanted.part or (each.tag.is_modifier and wanted.is_modifier)
        )
        return min(sum(each.weight for each in alike) / sum(each.weight for each in readings) / _USUAL_SHARE + _RARE, 1)

    def _is_reflexive(self, reading: Reading) -> bool:
        return reading.tag.part == VERB and self.parse.verb_phrase(reading).is_reflexive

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
        if tag.is_modifier and tag.gender and self.parse.precedes_noun and tag.part == ADJECTIVE:
            following = self._sentence.text(self._sentence.at + 1)
            text = self._forms.before_noun(form.text, tag, following)
            return None if " " in text or form.tag.part == VERB else self._in_noun_phrase(text, tag, tag)
        if tag.part == VERB and reading.paradigm != NO_PARADIGM:
            fitted = self.parse.verb_phrase(reading).fitted(form)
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
        if not self.parse.noun_phrase.has_determiner:
            is_noun = self._forms.facts.capitalises_nouns and self._sentence.span.phrase.istitle()
            return self._after_elision(Form(answer.title() if is_noun else answer, INVARIABLE, answer), [])
        allowed = [tag for tag in tags if self.parse.noun_phrase.allows(tag)]
        is_noun = self._sentence.span.phrase.istitle() or not self._forms.facts.capitalises_nouns
        is_sure = bool(allowed) and self.parse.noun_phrase.cases <= {tag.form for tag in allowed}
        return self._in_noun_phrase(answer, allowed[0], allowed[0]) if is_sure and is_noun else None

    def _in_noun_phrase(self, text: str, old: Tag, new: Tag) -> Fit | None:
        edits = self.parse.noun_phrase.edits(old, new, text)
        has_capital = new.part == NOUN and self._forms.facts.capitalises_nouns
        return None if edits is None else Fit(text.title() if has_capital else text, tuple(edits))

    def _after_elision(self, form: Form, edits: list[Edit]) -> Fit | None:
        sentence, at = self._sentence, self._sentence.at - 1
        previous = elided(sentence, at, form.text)
        if previous is None or self._breaks_determiner(form.text) or self._breaks_link(form):
            return None
        return Fit(self._forms.capitalised(form.text), (*replacing(sentence, at, at, previous), *edits))

    def _breaks_link(self, form: Form) -> bool:
        """An expression that ends in a preposition, or in `that`, stands only for another that does."""
        ends = (text.rpartition(" ")[2] for text in (form.text, self._sentence.text(self._sentence.at)))
        has_link, had_link = (end in self._grammar.linking or end in self._grammar.that for end in ends)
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
