"""A span of a sentence: how a user marks one, and how a substitute is written into it."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

import regex

from parapivot.core.errors import ParapivotError

MAX_SPAN_CHARACTERS = 200
_NEAR = 30  # characters
_LONG_WORD = regex.compile(r"\b(\p{L})\p{L}{4}")
_BRACKETS = regex.compile(r"\\[\[\]\\]|[\[\]]")
_MARK = "Put square brackets around one word or phrase: She was [reluctant] to go."
_LETTER = regex.compile(r"[\p{L}\p{M}\p{N}--\p{Han}--\p{Hiragana}--\p{Katakana}--\p{Thai}]", regex.V1)
#: It reads backwards, so that `match` starts at the end of the text.
_STARTS_SENTENCE = regex.compile(r"(?r)(^|[.!?:]\s|\n|[\"“‘])[\s\p{P}]*")


class Edit(NamedTuple):
    """The text that replaces some characters of a sentence."""

    start: int
    end: int
    text: str


class Fit(NamedTuple):
    """A substitute as the sentence's grammar wants it."""

    text: str  # with a German noun's capital
    edits: tuple[Edit, ...]  # of the words around it


class Span(NamedTuple):
    """The sentence is `left + phrase + right`."""

    left: str
    phrase: str
    right: str

    @classmethod
    def marked(cls, sentence: str) -> "Span":
        """From a sentence with one span in square brackets. A backslash makes a bracket or a backslash literal."""
        marks = [mark for mark in _BRACKETS.finditer(sentence) if len(mark[0]) == 1]
        shape = "".join(mark[0] for mark in marks)
        if not shape:
            raise ParapivotError("The sentence has no span.", _MARK)
        if shape != "[]":
            spans = shape.count("[]")
            cause = f"The sentence has {spans} spans." if shape == "[]" * spans else "The brackets do not pair up."
            raise ParapivotError(cause, r"Mark one span, and write any other bracket as \[ or \].")
        start, end = (mark.start() for mark in marks)
        parts = sentence[:start], sentence[start + 1 : end], sentence[end + 1 :]
        return cls.checked(*(_BRACKETS.sub(lambda mark: mark[0][-1], part) for part in parts))

    @classmethod
    def checked(cls, left: str, phrase: str, right: str) -> "Span":
        """Spaces at the ends of the phrase go to the text around it."""
        if not phrase.strip():
            raise ParapivotError("The span is empty.", "Put the word or phrase to replace in it.")
        before, words, after = phrase.partition(phrase.strip())
        left, right = left + before, after + right
        if len(words) > MAX_SPAN_CHARACTERS:
            cause = f"The span is longer than the limit of {MAX_SPAN_CHARACTERS} characters."
            raise ParapivotError(cause, "Mark a word or a short phrase.")
        if _joins(left, words) or _joins(words, right):
            cause = f"The span {words!r} starts or ends inside a word."
            raise ParapivotError(cause, "Take in the whole word, and keep the spaces around it.")
        return cls(left, words, right)

    @property
    def starts_sentence(self) -> bool:
        return _STARTS_SENTENCE.match(self.left) is not None

    @property
    def is_among_capitals(self) -> bool:
        return (self.left[-_NEAR:] + self.right[:_NEAR]).isupper()

    @property
    def is_shouted(self) -> bool:
        return self.phrase.isupper() and self.is_among_capitals

    @property
    def is_in_title(self) -> bool:
        """Whether the longer words near it all start with a capital, as in a headline."""
        initials = _LONG_WORD.findall(f"{self.left[-2 * _NEAR :]} {self.right[: 2 * _NEAR]}")
        return len(initials) > 1 and "".join(initials).isupper()

    def part(self, start: int, end: int) -> "Span":
        """Some characters of the phrase, as a span of the same sentence."""
        return Span(self.left + self.phrase[:start], self.phrase[start:end], self.phrase[end:] + self.right)

    def edited(self, edits: Iterable[Edit]) -> "Span":
        """The edits do not overlap. One that starts in the phrase is part of it."""
        text, start, end = "".join(self), len(self.left), len(self.left) + len(self.phrase)
        for edit in sorted(edits, reverse=True):
            text, growth = text[: edit.start] + edit.text + text[edit.end :], len(edit.text) - edit.end + edit.start
            start, end = start + growth * (edit.start < start), end + growth * (edit.start < end)
        return Span(text[:start], text[start:end], text[end:])


def shared_length(first: Sequence[str], second: Sequence[str]) -> int:
    """Of the start that two texts, or two lists of words, have in common."""
    return sum(takewhile(bool, map(eq, first, second)))


def _joins(before: str, after: str) -> bool:
    return bool(_LETTER.match(before[-1:]) and _LETTER.match(after[:1]))
