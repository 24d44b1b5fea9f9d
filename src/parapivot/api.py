"""`Lexicon`, the Python interface. A look-up imports neither numba nor pandas."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from parapivot.core.errors import ParapivotError
from parapivot.lexicon.arguments import checked_count, checked_pairs, checked_share, checked_text, checked_texts
from parapivot.lexicon.derived import entries_of
from parapivot.lexicon.explanation import Explanation, Pivot, explain
from parapivot.lexicon.layout import GIVE_A_LEXICON
from parapivot.lexicon.lookup import Paraphrase, Selection, look_up
from parapivot.lexicon.senses import Sense, senses_of
from parapivot.lexicon.stored import StoredLexicon
from parapivot.lexicon.suggestions import suggestions
from parapivot.substitute.answers import Substitute

if TYPE_CHECKING:
    from parapivot.substitute.substituter import Substituter

__all__ = ["Explanation", "Lexicon", "Paraphrase", "Pivot", "Sense", "Substitute"]

Answer = TypeVar("Answer")


class Lexicon:
    """The output of `parapivot build` or `parapivot run`. When its folder is built again, it follows."""

    def __init__(self, folder: str | Path | None = None, language: str | None = None) -> None:
        if not isinstance(folder, str | os.PathLike | None):
            raise ParapivotError(f"A lexicon is opened by its path, not by {folder!r}.", GIVE_A_LEXICON)
        self._opened = StoredLexicon.open(folder, None if language is None else checked_text(language, "language"))
        self._prepared: tuple[StoredLexicon, Substituter] | None = None

    @classmethod
    def open(cls, path: str | Path | None = None, language: str | None = None) -> "Lexicon":
        """Without a path, a lexicon that comes with the package: for en, the default, or de, es, fr, it or pt."""
        return cls(path, language)

    @property
    def methods(self) -> list[str]:
        return list(self._newest().description.methods)

    @property
    def default_method(self) -> str:
        return self._newest().description.ranking

    @property
    def learned_model(self) -> str | None:
        """Which model gave the `learned` scores: corpus-only or pretrained."""
        return self._newest().description.learned_model

    def __len__(self) -> int:
        """How many phrases have an entry."""
        return len(self._newest().phrases)

    def __iter__(self) -> Iterator[str]:
        """The phrases that have an entry, in order."""
        return iter(self._newest().phrases["phrase"].to_pylist())

    def __contains__(self, phrase: object) -> bool:
        stored = self._newest()
        return isinstance(phrase, str) and len(entries_of(stored, [stored.normalise(phrase)])) > 0

    def __repr__(self) -> str:
        return f"Lexicon.open({str(self._opened.root)!r})"

    def __reduce__(self) -> tuple[type["Lexicon"], tuple[Path]]:
        """Another process opens the files for itself."""
        return type(self), (self._opened.root,)

    def lookup(
        self,
        phrase: str,
        method: str | None = None,
        top: int = 10,
        *,
        all: bool = False,
        relations: str | Iterable[str] | None = None,
    ) -> list[Paraphrase]:
        """The phrase's paraphrases, best first; none if it has no entry.

        Opposites, alternatives, forms and fragments are left out, unless `all` is true, `relations` names the kinds
        to give, or `method` names another method than `swap`.
        """
        return self.lookup_many([checked_text(phrase, "phrase")], method, top, all=all, relations=relations)[0]

    def lookup_many(
        self,
        phrases: Iterable[str],
        method: str | None = None,
        top: int = 10,
        *,
        all: bool = False,
        relations: str | Iterable[str] | None = None,
    ) -> list[list[Paraphrase]]:
        """What `lookup` gives for each phrase, in their order, and many times faster."""
        stored = self._newest()
        selection = _selection(stored, method, top, all, relations)
        return look_up(stored, list(map(stored.normalise, checked_texts(phrases, "phrases"))), selection)

    def senses(
        self,
        phrase: str,
        method: str | None = None,
        top: int = 10,
        *,
        all: bool = False,
        relations: str | Iterable[str] | None = None,
    ) -> list[Sense]:
        """What `lookup` gives, grouped by part of speech and sense, with up to `top` paraphrases in each."""
        stored = self._newest()
        selection = _selection(stored, method, top, all, relations)
        return senses_of(stored, stored.normalise(checked_text(phrase, "phrase")), selection)

    def substitute(
        self,
        sentence: str,
        candidates: Iterable[str] | None = None,
        top: int | None = None,
        *,
        pretrained: bool = False,
    ) -> list[Substitute]:
        """What can stand in the span that square brackets mark, best first; none if nothing fits.

        With `candidates`, those are ranked. Without `top`, the list has ten at most, or all the candidates.
        """
        from parapivot.substitute.requests import Request, checked_candidates
        from parapivot.substitute.spans import Span

        span = Span.marked(checked_text(sentence, "sentence"))
        given = None if candidates is None else checked_candidates(checked_texts(candidates, "candidates"))
        limit = None if top is None else checked_count(top, "top")
        return self._answer(self._substituter).substitute([Request(span, given)], limit, pretrained)[0]

    def rewrite(
        self,
        text: str,
        variants: int = 1,
        seed: int = 1,
        *,
        pretrained: bool = False,
        keep: Iterable[str] | None = None,
        rate: float | None = None,
    ) -> list[str]:
        """Distinct variants of a sentence or paragraph: fewer than asked for, or none, if little is safe to change.

        The words and phrases of `keep` are neither changed nor brought in. `rate` is the share of words to change.
        """
        from parapivot.substitute.rewriter import Rewriter

        line, count = checked_text(text, "text"), checked_count(variants, "variants")
        kept = None if keep is None else checked_texts(keep, "keep")
        rewriter = Rewriter(
            self._answer(self._substituter), kept, None if rate is None else checked_share(rate, "rate")
        )
        return rewriter.rewrite([line], count, checked_count(seed, "seed"), pretrained)[0]

    def suggest(self, phrase: str, top: int = 5) -> list[str]:
        """Phrases with an entry that are spelled much like this one."""
        stored = self._newest()
        return suggestions(stored.phrases, stored.normalise(checked_text(phrase, "phrase")), checked_count(top, "top"))

    def why(self, phrase: str, paraphrase: str) -> Explanation:
        """The pivots behind a pair. A compact lexicon knows only the main one, and no sentences."""
        first, second = checked_text(phrase, "phrase"), checked_text(paraphrase, "paraphrase")
        return self._answer(lambda stored: explain(stored, stored.normalise(first), [stored.normalise(second)])[0])

    def score(
        self, pairs: Iterable[tuple[str, str]], threads: int = 1, *, trust: bool = False
    ) -> list[dict[str, float | None]]:
        """Every method's exact score for any pairs, listed in the lexicon or not.

        A method that is Python code in someone else's lexicon is run only with `trust`, and else gives None.
        """
        from parapivot.lexicon.rescoring import score_pairs

        texts, cores = checked_pairs(pairs, "pairs"), checked_count(threads, "threads", least=1)
        return self._answer(lambda stored: score_pairs(stored, texts, cores, trust))

    def _substituter(self, stored: StoredLexicon) -> "Substituter":
        from parapivot.substitute.substituter import Substituter

        if self._prepared is None or self._prepared[0] is not stored:
            self._prepared = stored, Substituter.of(stored)
        return self._prepared[1]

    def _newest(self) -> StoredLexicon:
        if self._opened.is_replaced():
            with suppress(ParapivotError):  # it is still being copied in, and the open one serves meanwhile
                self._opened = StoredLexicon(self._opened.root)
        return self._opened

    def _answer(self, question: Callable[[StoredLexicon], Answer]) -> Answer:
        """For what opens further tables, which a rebuild may remove at any moment."""
        stored = self._newest()
        try:
            return question(stored)
        except ParapivotError:
            if self._newest() is stored:
                raise
        return question(self._newest())


def _selection(
    stored: StoredLexicon, method: str | None, top: int, show_all: bool, relations: str | Iterable[str] | None
) -> Selection:
    if isinstance(relations, str):
        relations = [relations]
    names = [] if relations is None else checked_texts(relations, "relations")
    return Selection.of(stored, method, checked_count(top, "top"), show_all, names)
