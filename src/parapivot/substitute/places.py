"""From a span to the places in it that may change, each with the forms that might go there."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import regex

from parapivot.core.languages import lower_case
from parapivot.corpus.tokenise.rules import token_spans, tokenise_sentence
from parapivot.language.facts import function_words
from parapivot.language.inflection import readings
from parapivot.lexicon.lookup import HIDDEN
from parapivot.substitute.choices import Choice
from parapivot.substitute.english import English
from parapivot.substitute.entries import Entries, Entry
from parapivot.substitute.pool import Pool, gather, inflections, lemmas_of, sense_forms
from parapivot.substitute.requests import Request
from parapivot.substitute.spans import Fit, Span, shared_length
from parapivot.substitute.suitability import TOPIC_WORDS
from parapivot.substitute.tags import VERB_TAGS
from parapivot.substitute.thesaurus import Thesaurus

_NEAR_CHARACTERS = 8 * TOPIC_WORDS  # no more of a sentence is read on either side of a span
_EMPHASIS = regex.compile(r"</?\p{L}[^<>]*>|[*_]+")  # it parts no word from its neighbours
_LONGEST_PART = 3  # words
_VERB_CHANCE = 0.3
_POOLS_KEPT = 20_000
#: Given candidates are taken for dictionary forms if at least this share of them could be.
_DICTIONARY_FORMS = 0.7


class Place(NamedTuple):
    """The characters of a span's phrase from `start` to `end`."""

    start: int
    end: int
    span: Span  # of just those
    choice: Choice
    pool: Pool
    #: For each form, the given candidate that it is a form of. Empty for our own.
    origins: list[str]
    fits: Mapping[str, Fit] = MappingProxyType({})  # in a language that has a grammar: how each form is written in

    def with_forms(self, forms: list[str]) -> "Place":
        return self._replace(choice=self.choice._replace(forms=forms, support=self.pool.support(forms)))


class Tokens(NamedTuple):
    before: list[str]
    words: list[str]
    after: list[str]


class Places:
    def __init__(
        self,
        entries: Entries,
        thesaurus: Thesaurus | None,
        language: str,
        tokenized: bool,
        english: English | None = None,
    ) -> None:
        self._entries, self.thesaurus, self.english = entries, thesaurus, english
        self._language, self._tokenized = language, tokenized
        self._kept: dict[str, Pool] = {}

    def of(self, requests: Sequence[Request]) -> list[list[Place]]:
        """The whole phrase is the first place of each. A span with nothing visible in it has none."""
        tokens = [self._tokens(request.span) for request in requests]
        pools = self._pools({" ".join(each.words[slice(*part)]) for each in tokens for part in _parts(len(each.words))})
        places: list[list[Place]] = []
        for (span, candidates), each in zip(requests, tokens, strict=True):
            if not each.words:
                places.append([])
            elif candidates is None:
                places.append(self._own(span, each, pools))
            else:
                places.append([self._given(span, each, pools[" ".join(each.words)], candidates)])
        return places

    def words(self, text: str) -> list[str]:
        return tokenise_sentence(lower_case(text, self._language), self._language, self._tokenized)

    def _pools(self, phrases: Collection[str]) -> dict[str, Pool]:
        kept = self._kept = self._kept if len(self._kept) < _POOLS_KEPT else {}
        new = [phrase for phrase in phrases if phrase not in kept]
        entries = self._entries_with_lemmas(new)
        kept.update((phrase, self._pool(phrase, entries)) for phrase in new)
        return kept

    def _pool(self, phrase: str, entries: dict[str, list[Entry]]) -> Pool:
        """Only the bundled lexicon, which has the thesaurus, offers more than its own entries."""
        by_sense = sense_forms(phrase, self.english.inventory) if self.english and self.thesaurus else {}
        return gather(phrase, entries, self.thesaurus, self._language, by_sense)

    def _entries_with_lemmas(self, phrases: list[str]) -> dict[str, list[Entry]]:
        lemmas = [lemma for phrase in phrases for lemma in lemmas_of(phrase, self._language)]
        return self._entries(phrases + lemmas)

    def _tokens(self, span: Span) -> Tokens:
        sides = span.left[-_NEAR_CHARACTERS:], span.right[:_NEAR_CHARACTERS]
        before, after = (self.words(_EMPHASIS.sub("", side)) for side in sides)
        if len(span.left) > _NEAR_CHARACTERS:  # the outermost words may be cut
            before = before[1:]
        if len(span.right) > _NEAR_CHARACTERS:
            after = after[:-1]
        return Tokens(before, self.words(span.phrase), after)

    def _own(self, span: Span, tokens: Tokens, pools: dict[str, Pool]) -> list[Place]:
        whole = " ".join(tokens.words)
        if len(tokens.words) == 1 or (self.english and self.english.expressions.fixed(whole)):
            return [self._offered(span, 0, len(span.phrase), tokens, pools[whole])]
        written = tokenise_sentence(span.phrase, self._language, self._tokenized)
        if len(written) != len(tokens.words):  # its capitals split it otherwise
            return []
        characters, places = token_spans(span.phrase, written), []
        edits = _edits(tokens.words, self._entries([whole]).get(whole, [])) if pools[whole].offered else {}
        for first, last in _parts(len(tokens.words)):
            words, is_whole = tokens.words[first:last], last - first == len(tokens.words)
            own = Tokens(tokens.before + tokens.words[:first], words, tokens.words[last:] + tokens.after)
            phrase = " ".join(words)
            if (first, last) in edits:
                pool = self._pool_with(phrase, edits[first, last])
            elif is_whole or (phrase[:1].isalpha() and not function_words(self._language).issuperset(words)):
                pool = pools[phrase]
            else:
                continue
            place = self._offered(span, characters[first][0], characters[last - 1][1], own, pool)
            if place.choice.forms or is_whole or len(words) == 1:
                places.append(place)
        return places

    def _offered(self, span: Span, start: int, end: int, tokens: Tokens, pool: Pool) -> Place:
        choice = self._choice(tokens, [], pool, is_given=False)
        if choice.bound_in:
            forms = []
        elif choice.tags is not None and len(tokens.words) == 1:
            forms = pool.of_its_part(choice.tags)
        else:
            forms = pool.offered
        return Place(start, end, span.part(start, end), choice, pool, []).with_forms(forms)

    def _pool_with(self, phrase: str, more: list[Entry]) -> Pool:
        """Where a paraphrase is listed twice, the better entry counts."""
        entries = self._entries_with_lemmas([phrase])
        entries[phrase] = sorted([*entries.get(phrase, []), *more], key=lambda entry: -entry.swap)
        return self._pool(phrase, entries)

    def _given(self, span: Span, tokens: Tokens, pool: Pool, candidates: Sequence[str]) -> Place:
        phrase, spelled = " ".join(tokens.words), {each: " ".join(self.words(each)) for each in candidates}
        inflects = _are_dictionary_forms(list(spelled.values()), self._language)
        origins, forms = [], []
        for candidate, text in spelled.items():
            for form in inflections(text, phrase, self._language) if inflects else [text]:
                origins.append(candidate)
                forms.append(form)
        return Place(0, len(span.phrase), span, self._choice(tokens, forms, pool, is_given=True), pool, origins)

    def _choice(self, tokens: Tokens, forms: list[str], pool: Pool, is_given: bool) -> Choice:
        before, words, after = tokens
        phrase, tags, bound_in = " ".join(words), None, None
        if self.english:
            tags = self.english.tagger.chances(before, phrase, after)
            bound_in = self.english.expressions.holding(*tokens, is_verb=tags[VERB_TAGS].sum() > _VERB_CHANCE)
        return Choice(before, phrase, after, forms, pool.support(forms), is_given, bound_in, tags)


def _parts(length: int) -> list[tuple[int, int]]:
    """The first and the end token of the whole, and then of its short parts."""
    sizes = range(1, min(length - 1, _LONGEST_PART) + 1)
    return [(0, length)] + [(first, first + size) for size in sizes for first in range(length - size + 1)]


def _changed(words: list[str], others: list[str]) -> tuple[int, int, str]:
    """Where the first phrase differs from the second, and what the second has there."""
    start = shared_length(words, others)
    end = shared_length(words[start:][::-1], others[start:][::-1])
    return start, len(words) - end, " ".join(others[start : len(others) - end])


def _edits(words: list[str], entries: list[Entry]) -> dict[tuple[int, int], list[Entry]]:
    """The entries that keep an end of the phrase, as entries of the part that they change."""
    edits = defaultdict(list)
    for entry in entries:
        first, last, text = _changed(words, entry.paraphrase.split(" "))
        if text and 0 < last - first < len(words) and entry.relation not in HIDDEN:
            edits[first, last].append(entry._replace(paraphrase=text))
    return edits


def _are_dictionary_forms(candidates: list[str], language: str) -> bool:
    known = [(word, own) for word in candidates if " " not in word and (own := readings(word, language))]
    lemmas = sum(any(lemma == word for lemma, _ in own) for word, own in known)
    return lemmas >= _DICTIONARY_FORMS * len(known)
