"""The words around a span, and what each is likeliest to be."""

from itertools import takewhile
from typing import NamedTuple

import regex

from parapivot.corpus.tokenise.rules import respell
from parapivot.language.facts import conjunctions
from parapivot.language.grammar.forms import Forms
from parapivot.language.grammar.tagging import NAME, Tagger
from parapivot.language.grammar.tags import NOUN, OTHER, VERB
from parapivot.language.grammar.words import Reading
from parapivot.substitute.spans import Span

_NEAR_CHARACTERS = 200
_MARKUP = r'</?\w[^<>]*>|[*_"«»“”„]'  # words agree across it
_WORD = r"\p{L}[\p{L}\p{M}-]*(?:['’](?= ?(?:\p{L}|$)))?|\d[\d.,]*(?<!\D)|\S"
_TOKEN = regex.compile(f"(?:{_MARKUP})(*SKIP)(*FAIL)|{_WORD}")
_SENTENCE_ENDS = set(".!?;:\n")
_LIKELY = 0.15


class Word(NamedTuple):
    text: str  # normalised
    start: int  # this and the next are in the span's whole sentence
    end: int
    has_capital: bool  # other than at the start of its sentence


class Sentence:
    """`words[at]` is the span's phrase, taken as one word."""

    def __init__(self, span: Span, phrase: str, forms: Forms, tagger: Tagger) -> None:
        self.span, self.forms, self._tagger = span, forms, tagger
        text, start, end = "".join(span), len(span.left), len(span.left) + len(span.phrase)
        before = reversed(list(_TOKEN.finditer(text, max(start - _NEAR_CHARACTERS, 0), start)))
        after = _TOKEN.finditer(text, end, end + _NEAR_CHARACTERS)
        left, right = (
            [_word(found[0], *found.span()) for found in takewhile(lambda found: found[0] not in _SENTENCE_ENDS, side)]
            for side in (before, after)
        )
        self.at, self.words = len(left), [*left[::-1], Word(phrase, start, end, span.phrase[0].isupper()), *right]
        first = next((at for at, word in enumerate(self.words) if word.text[:1].isalnum()), 0)
        self._first, self.words[first] = first, self.words[first]._replace(has_capital=False)
        self._readings: dict[int, list[Reading]] = {}

    def text(self, at: int) -> str:
        """Empty beyond the sentence."""
        return self.words[at].text if 0 <= at < len(self.words) else ""

    def is_small(self, at: int) -> bool:
        return self.text(at) in self._tagger.small

    def is_article(self, at: int) -> bool:
        """The definite one, with no preposition in it. Portuguese `a` is either."""
        return self.forms.grammar.determiners[0] in self.forms.determiners.get(self.text(at), [])

    def is_preposition(self, at: int) -> bool:
        word, grammar = self.text(at), self.forms.grammar
        return (word in grammar.prepositions or word in grammar.linking) and not self.is_article(at)

    def is_unknown(self, at: int) -> bool:
        return self.text(at).isalpha() and not (self.readings(at) or self.is_small(at) or self.is_name(at))

    def is_name(self, at: int) -> bool:
        if not self.text(at) or not self.words[at].has_capital or self.span.is_shouted:
            return False
        return not self.forms.facts.capitalises_nouns or not self.forms.words.readings(self.text(at))

    def readings(self, at: int) -> list[Reading]:
        """The likeliest first, with weights that add up to 1. A name or a small word beside the span has none."""
        if at not in self._readings:
            is_passed = at != self.at and (not self.text(at) or self.is_name(at) or self.is_small(at))
            self._readings[at] = [] if is_passed else self._weighed(at)
        return self._readings[at]

    def likely(self, at: int) -> list[Reading]:
        return [reading for reading in self.readings(at) if reading.weight > _LIKELY]

    def is_noun(self, at: int) -> bool:
        return sum(reading.weight for reading in self.readings(at) if reading.tag.part == NOUN) > 0.5

    def is_adverb(self, at: int) -> bool:
        likeliest = [] if self.is_preposition(at) else self.readings(at)[:1]
        return self.text(at) in self.forms.grammar.degrees or any(each.tag.kind == OTHER for each in likeliest)

    def is_in_clause(self, at: int) -> bool:
        """Punctuation, `and` and `or` stand between clauses."""
        return self.text(at)[:1].isalnum() and self.text(at) not in conjunctions(self.forms.facts.code)

    def lemmas(self, at: int) -> set[str]:
        return {reading.lemma for reading in self.forms.words.readings(self.text(at))}

    def _weighed(self, at: int) -> list[Reading]:
        found = self._possible(at, self.forms.readings(self.text(at)))
        before, after = (
            [NAME if self.is_name(other) else self.text(other) for other in others if self.text(other)]
            for others in (range(at - 3, at), range(at + 1, at + 4))
        )
        return self._tagger.weighed(before, found, after) if found else []

    def _possible(self, at: int, found: list[Reading]) -> list[Reading]:
        """What a capital or the previous word rules out, the tagger is not asked about."""
        previous, grammar = self.text(at - 1), self.forms.grammar
        if self.forms.facts.capitalises_nouns and at != self._first and not self.span.is_among_capitals:
            fitting = [each for each in found if (each.tag.part == NOUN) == self.words[at].has_capital]
            return fitting or (self._as_noun(at, 1) if self.words[at].has_capital else [])
        if previous in self.forms.determiners and found and all(each.tag.person for each in found):
            return found + self._as_noun(at, sum(each.weight for each in found))  # which the table lacks
        if previous in self.forms.determiners:
            return found if self._may_be_noun(at + 1) else _as_head(found)
        if previous in grammar.reflexive.spellings():  # the third person's can be nothing else
            return [each for each in found if each.tag.part == VERB] or found
        if previous in list(grammar.links)[:2]:  # the others may also be pronouns or conjunctions
            return [each for each in found if not each.tag.person] or found
        return found

    def _may_be_noun(self, at: int) -> bool:
        """Out of context. So may a word that we do not know."""
        if self.is_small(at) or not self.text(at).isalpha():
            return False
        found = self.forms.readings(self.text(at))
        nouns = sum(each.weight for each in found if each.tag.part == NOUN)
        return self.is_name(at) or nouns >= _LIKELY * sum(each.weight for each in found)

    def _as_noun(self, at: int, weight: float) -> list[Reading]:
        guesses = self.forms.words.guesses(self.text(at))
        return [each._replace(weight=weight) for each in guesses if each.tag.part == NOUN]


def _as_head(readings: list[Reading]) -> list[Reading]:
    """After a determiner and before no noun, a word is the noun if it can be: o direito de. Or a pronoun's verb."""
    nouns, verbs = ([each for each in readings if each.tag.part == part] for part in (NOUN, VERB))
    if not nouns:
        return readings
    scale = sum(each.weight for each in readings if each.tag.part != VERB) / sum(each.weight for each in nouns)
    return [each._replace(weight=each.weight * scale) for each in nouns] + verbs


def _word(written: str, start: int, end: int) -> Word:
    return Word(respell(written).lower(), start, end, written[0].isupper())
