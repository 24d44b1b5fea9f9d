"""What leans on an English span and changes with it: `a` or `an` before it, and the possessive after it."""

from functools import lru_cache
from typing import NamedTuple

import regex

from parapivot.language.articles import indefinite_article
from parapivot.language.facts import language_facts
from parapivot.language.inflection import readings
from parapivot.substitute.spans import Edit, Span

_NEAR = 1_000  # characters, since a long tag may come between
_MARKUP = r"""(?:<[^<>]*>|[*_~`"'“‘(\[])"""
#: These two read backwards, so that `match` starts at the end of the text.
_ARTICLE = regex.compile(
    rf"(?r)(?:(?<previous>\p{{L}}+) )?(?<![\w'’-])(?<article>an?)(?:\s|{_MARKUP})++", regex.IGNORECASE
)
_OPEN_QUOTE = regex.compile(r"(?r)(?<!\w)['‘][^'’]*")
_POSSESSIVE = regex.compile(r"(?:</\w+>|[*_])* ?['’](?<s>[sS]?)(?!\w)")
_NEVER_AFTER_AN_ARTICLE = {"NNS", "VBZ", "VB", "VBD"}


class _Article(NamedTuple):
    start: int
    text: str
    is_sure: bool  # and not perhaps a letter, as in `plan a`


def replaced(span: Span, substitute: str, language: str) -> list[Edit]:
    """The edit of the phrase, and those that must come with it."""
    edits = [Edit(len(span.left), len(span.left) + len(span.phrase), substitute)]
    if not language_facts(language).indefinite_articles:
        return edits
    if article := _article(span, language):
        is_first = Span(span.left[: article.start], article.text, "").starts_sentence
        shouts = span.is_shouted or (article.text.isupper() and span.phrase.isupper() and not is_first)
        fitting = article.text[0] + indefinite_article(substitute, language, shouts)[1:]
        fitting = fitting.upper() if shouts else fitting
        if fitting != article.text:
            edits.insert(0, Edit(article.start, article.start + len(article.text), fitting))
    return edits + _possessive(span, substitute, language)


def needs_a_guess(span: Span, form: str, language: str) -> bool:
    """Whether writing the form would change an `a` that may be a letter."""
    article = _article(span, language) if language_facts(language).indefinite_articles else None
    return bool(article and not article.is_sure and indefinite_article(form, language) != article.text.lower())


@lru_cache(maxsize=1)
def _article(span: Span, language: str) -> _Article | None:
    found = _ARTICLE.match(span.left, max(0, len(span.left) - _NEAR))
    if not found:
        return None
    start, text, previous = found.start("article"), found["article"], (found["previous"] or "").lower()
    if len(text) > 1:
        return _Article(start, text, True)
    is_usual_capital = span.phrase[0].isupper() or Span(span.left[:start], text, "").starts_sentence
    if text == "A" and not is_usual_capital:
        return None
    if previous not in language_facts(language).lettered:
        return _Article(start, text, True)
    tags = {tag for _, tag in readings(span.phrase.lower().partition(" ")[0], language)}
    may_be_a_verb = any(tag == "VB" for _, tag in readings(previous, language))
    return _Article(start, text, False) if may_be_a_verb and not tags <= _NEVER_AFTER_AN_ARTICLE else None


def _possessive(span: Span, substitute: str, language: str) -> list[Edit]:
    """A plural in -s takes the apostrophe alone."""
    found = _POSSESSIVE.match(span.right, endpos=_NEAR)
    if not found:
        return []
    last, end = substitute.lower().rpartition(" ")[2], len(span.left) + len(span.phrase) + found.end()
    if found["s"]:
        is_plural = last.endswith("s") and any(tag == "NNS" for _, tag in readings(last, language))
        return [Edit(end - 1, end, "")] if is_plural else []
    is_quote = not span.phrase.lower().endswith("s") or _OPEN_QUOTE.match(span.left[-_NEAR:])
    if is_quote or last.endswith("s"):
        return []
    return [Edit(end - 1, end, found[0][-1] + ("S" if span.is_shouted else "s"))]
