"""Which words of a line `rewrite` may change: never names, numbers, negations or placeholders."""

from collections.abc import Iterator

import regex

from parapivot.core.languages import lower_case
from parapivot.language.facts import language_facts, word_values
from parapivot.substitute.guards import Guards
from parapivot.substitute.spans import Span

_NEAR_CHARACTERS = 200
_SHORTEST_WORD = 3
#: Placeholders and markup that may hold spaces. Each is bounded, so that stray openings take linear time.
_ENCLOSED = r"""(?P<braces>\{(?:[^{}]{1,200}+|(?&braces)){0,20}+\}) | <[^<>]{1,500}+> | \[[^\[\]]{0,200}+\]
              | `{1,3}+[^`]{1,500}+` | %\([^()]{1,80}+\) | \$\([^()]{1,200}+\)"""
#: A word with nothing but a sentence's punctuation between it and the spaces around. That leaves out addresses,
#: paths, %s, $name, :name, @user, #tag, snake_case and all with a digit or a hyphen.
_WORD = r"""(?<=(?:^|[\s>—]|(?:^|\s)\p{L}{1,6}['’])["'(«¿¡\p{Pi}„]{0,3}) (?P<word>\p{L}[\p{L}\p{M}]*+)
            (?=[.,;:!?…"')»\p{Pf}“]{0,5}+(?:$|[\s—]|</))"""
_WORD_OR_ENCLOSED = regex.compile(f"{_ENCLOSED} | {_WORD}", regex.VERBOSE)
_NEXT_IS_CAPITALISED = regex.compile(r"\s+\p{Lu}")


class Protection:
    def __init__(self, guards: Guards, language: str) -> None:
        facts = language_facts(language)
        self._guards, self._language = guards, language
        self._fixed = {*facts.negations, *facts.negative_words, *word_values(language)}

    def free_spans(self, line: str) -> Iterator[tuple[int, Span]]:
        """Where each word that may change starts, and that word with the text near it."""
        for found in _WORD_OR_ENCLOSED.finditer(line):
            if found["word"]:
                start, end = found.span()
                left, right = line[max(0, start - _NEAR_CHARACTERS) : start], line[end : end + _NEAR_CHARACTERS]
                if self._is_free(span := Span(left, found["word"], right)):
                    yield start, span

    def may_write(self, form: str) -> bool:
        """A substitute brings in no name, number or negation either."""
        words = form.replace("-", " ").split(" ")
        return self._fixed.isdisjoint(words) and not self._guards.function_words.issuperset(words)

    def _is_free(self, span: Span) -> bool:
        written, word = span.phrase, lower_case(span.phrase, self._language)
        if len(word) < _SHORTEST_WORD or not self.may_write(word) or self._guards.is_name(word):
            return False
        if written == word:
            return True
        is_only_first = written.istitle() and span.starts_sentence and not _NEXT_IS_CAPITALISED.match(span.right)
        return is_only_first and self._guards.is_never_name(word)
