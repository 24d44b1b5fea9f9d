"""Which words of a line `rewrite` may change: never names, numbers, negations or placeholders."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import regex

from parapivot.core.errors import ParapivotError
from parapivot.core.languages import lower_case
from parapivot.language.facts import language_facts, language_name, word_values
from parapivot.language.vocabulary import is_common_word
from parapivot.substitute.guards import Guards
from parapivot.substitute.kept import Kept
from parapivot.substitute.spans import Span

_NEAR_CHARACTERS = 200
_SHORTEST_WORD = 3
#: Placeholders and markup that may hold spaces. Each is bounded, so that stray openings take linear time.
_ENCLOSED = r"""(?P<braces>\{(?:[^{}]{1,200}+|(?&braces)){0,20}+\}) | <[^<>]{1,500}+> | \[[^\[\]]{0,200}+\]
              | `{1,3}+[^`]{1,500}+` | %\([^()]{1,80}+\) | \$\([^()]{1,200}+\)"""
#: A word with nothing but a sentence's punctuation between it and the spaces around. That leaves out addresses,
#: paths, %s, $name, :name, @user, #tag, snake_case and all with a digit or a hyphen.
_BEFORE_WORD = r"""(?<=(?:^|[\s>—]|(?:^|\s)\p{L}{1,6}['’])["'(«¿¡\p{Pi}„]{0,3})"""
_AFTER_WORD = r"""(?=[.,;:!?…"')»\p{Pf}“]{0,5}+(?:$|[\s—]|</))"""
_WORD = rf"{_BEFORE_WORD} (?P<word>\p{{L}}[\p{{L}}\p{{M}}]*+) {_AFTER_WORD}"
_WORD_OR_ENCLOSED = regex.compile(f"{_ENCLOSED} | {_WORD}", regex.VERBOSE)
_FOLLOWS_CAPITAL = regex.compile(r"(?r)[^.!?:\s]\s+\p{Lu}\w*\.?\s+|\b(?:Herrn?|Frau|Dr\.)\s+")  # as in Herr Koch
_NEXT_IS_CAPITALISED = regex.compile(r"\s+\p{Lu}")
_ENDS_IN_PROSE = regex.compile(_AFTER_WORD, regex.VERBOSE)
_STARTS_IN_PROSE = regex.compile(_BEFORE_WORD, regex.VERBOSE)


class Protection:
    def __init__(self, guards: Guards, language: str, keep: Iterable[str] | None) -> None:
        facts, keep = language_facts(language), list(keep or ())
        if not keep and not facts.has_fixed_words:
            raise ParapivotError(
                f"parapivot does not know the negations and number words of {language_name(facts.code)}, "
                "so a rewrite might turn one into another.",
                "List them in a file, one a line and in all their forms, and give it as --keep FILE, or keep=.",
            )
        self._guards, self._facts, self._kept = guards, facts, Kept(keep, language)
        self._language = language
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
        """A substitute brings in no name, number, negation or kept word either."""
        words = form.replace("-", " ").split(" ")
        is_fixed = any(word in self._fixed or self._facts.is_number(word) for word in words)
        is_fixed |= any(self._kept.ranges(form))
        return not is_fixed and not self._guards.function_words.issuperset(words)

    def allowed(self, line: str, ranges: Sequence[tuple[int, int]]) -> list[bool]:
        """Whether each stretch may be replaced, with the articles and adjectives that it has taken in."""
        is_kept = np.zeros(len(line), bool)
        for start, end in self._kept.ranges(line):
            is_kept[start:end] = True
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
        is_only_first = written.istitle() and span.starts_sentence and not _NEXT_IS_CAPITALISED.match(span.right)
        return is_only_first and self._guards.is_never_name(word)
