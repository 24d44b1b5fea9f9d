"""Which words of a line `rewrite` may change: never names, numbers, units, negations, obligations or code."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import regex

from parapivot.core.errors import ParapivotError, escape_controls
from parapivot.core.languages import lower_case
from parapivot.language.facts import language_facts, language_name
from parapivot.language.series import members
from parapivot.language.vocabulary import is_common_word
from parapivot.profile.words import Words
from parapivot.substitute.code import code_ranges
from parapivot.substitute.expressions import Expressions
from parapivot.substitute.foreign import foreign_ranges
from parapivot.substitute.guards import Guards
from parapivot.substitute.kept import Kept
from parapivot.substitute.spans import Span

_log = logging.getLogger("parapivot")
_NOT_IN_THE_LANGUAGE = (
    "warning: '%s' does not seem to be %s. Such text is left as it is: choose its lexicon with --language or --lexicon."
)
_SHOWN = 60  # characters
_NEAR_CHARACTERS = 200
_SHORTEST_WORD = 3
_LONGEST_EXPRESSION = 6  # words
#: A word with nothing but a sentence's punctuation between it and the spaces around. That leaves out addresses,
#: paths, %s, $name, :name, @user, #tag, snake_case and all with a digit or a hyphen.
_BEFORE_WORD = r"""(?<=(?:^|[\s>—]|(?:^|\s)\p{L}{1,6}['’])["'(«¿¡\p{Pi}„]{0,3})"""
_AFTER_WORD = r"""(?=[.,;:!?…"')»\p{Pf}“]{0,5}+(?:$|[\s—]|</))"""
_WORD = regex.compile(rf"{_BEFORE_WORD} \p{{L}}[\p{{L}}\p{{M}}]*+ {_AFTER_WORD}", regex.VERBOSE)
_FOLLOWS_CAPITAL = regex.compile(r"(?r)[^.!?:\s]\s+\p{Lu}\w*\.?\s+|\b(?:Herrn?|Frau|Dr\.)\s+")  # as in Herr Koch
_NEXT_IS_CAPITALISED = regex.compile(r"\s+\p{Lu}")
_ENDS_IN_PROSE = regex.compile(_AFTER_WORD, regex.VERBOSE)
_STARTS_IN_PROSE = regex.compile(_BEFORE_WORD, regex.VERBOSE)


class Protection:
    def __init__(
        self, guards: Guards, words: Words, keep: Iterable[str] | None, expressions: Expressions | None = None
    ) -> None:
        language = words.language
        facts, keep = language_facts(language), list(keep or ())
        if not keep and not facts.has_fixed_words:
            raise ParapivotError(
                f"parapivot does not know the negations and number words of {language_name(facts.code)}, "
                "so a rewrite might turn one into another.",
                "List them in a file, one a line and in all their forms, and give it as --keep FILE, or keep=.",
            )
        self._guards, self._facts, self._kept = guards, facts, Kept(keep, language)
        self._language, self._words, self._has_warned = language, words, False
        self._expressions = expressions
        self._fixed = {*facts.negations, *facts.negative_words, *facts.modal_words, *members(language)}

    def free_spans(self, line: str) -> Iterator[tuple[int, Span]]:
        """Where each word or expression that may change starts, and itself with the text near it."""
        foreign = list(foreign_ranges(line, self._words))
        if not self._has_warned and 2 * sum(end - start for start, end in foreign) > len(line):
            self._has_warned = True
            _log.warning(_NOT_IN_THE_LANGUAGE, escape_controls(line[:_SHOWN]), language_name(self._facts.code))
        is_barred = _within([*code_ranges(line), *foreign], len(line))
        words = [found.span() for found in _WORD.finditer(line) if not is_barred[found.start()]]
        for at, (start, end) in enumerate(words):
            ends = [end, *self._expression_ends(line, words[at : at + _LONGEST_EXPRESSION])]
            yield from ((start, span) for end in ends if self._is_free(span := _span_at(line, start, end)))

    def _expression_ends(self, line: str, words: list[tuple[int, int]]) -> Iterator[int]:
        """Of those that start with the first of the words."""
        for (_, previous), (start, end) in pairwise(words):
            if not self._expressions or line[previous:start] != " " or not line[start:end].islower():
                return
            if self._expressions.has_substitutes(line[words[0][0] : end].lower()):
                yield end

    def may_write(self, form: str) -> bool:
        """A substitute brings in no name, number, negation or kept word either."""
        words = form.replace("-", " ").split(" ")
        is_fixed = any(word in self._fixed or self._facts.is_number(word) for word in words)
        is_fixed |= any(self._kept.ranges(form))
        return not is_fixed and not self._guards.function_words.issuperset(words)

    def allowed(self, line: str, ranges: Sequence[tuple[int, int]]) -> list[bool]:
        """Whether each stretch may be replaced, with the articles and adjectives that it has taken in."""
        is_kept = _within(list(self._kept.ranges(line)), len(line))
        return [
            bool(_STARTS_IN_PROSE.match(line, start) and _ENDS_IN_PROSE.match(line, end))
            and not is_kept[start:end].any()
            for start, end in ranges
        ]

    def _is_free(self, span: Span) -> bool:
        written, word = span.phrase, lower_case(span.phrase, self._language)
        if len(word) < _SHORTEST_WORD or not self.may_write(word) or self._guards.is_name(word):
            return False
        if written == word:
            return True
        if self._facts.capitalises_nouns:
            is_alone = not _NEXT_IS_CAPITALISED.match(span.right) and not _FOLLOWS_CAPITAL.match(span.left)
            return written.istitle() and is_alone and is_common_word(word, self._language)
        is_only_first = (
            written == word.capitalize() and span.starts_sentence and not _NEXT_IS_CAPITALISED.match(span.right)
        )
        return is_only_first and self._guards.is_never_name(word.partition(" ")[0])


def _span_at(line: str, start: int, end: int) -> Span:
    return Span(line[max(0, start - _NEAR_CHARACTERS) : start], line[start:end], line[end : end + _NEAR_CHARACTERS])


def _within(ranges: list[tuple[int, int]], length: int) -> np.ndarray:
    """For each character, whether one of the ranges holds it."""
    opened, closed = (np.bincount(ends, minlength=length + 1) for ends in np.array(ranges, int).reshape(-1, 2).T)
    return np.cumsum(opened - closed) > 0
