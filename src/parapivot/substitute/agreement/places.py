"""The places of a span in a language that has a grammar. What may go there depends on the words around it."""

from collections.abc import Iterator, Sequence

from parapivot.corpus.tokenise.rules import token_spans, tokenise_sentence
from parapivot.language.grammar.forms import Forms
from parapivot.language.grammar.tagging import Tagger
from parapivot.substitute.agreement.fitting import Fitter
from parapivot.substitute.agreement.parse import Parse
from parapivot.substitute.agreement.sentence import Sentence
from parapivot.substitute.entries import Entries, Entry
from parapivot.substitute.places import Place, Places, Tokens
from parapivot.substitute.pool import gather
from parapivot.substitute.requests import Request
from parapivot.substitute.spans import Fit, Span

_BOUND_CHANCE = 0.15  # that a word of a listed expression can be replaced
_Part = tuple[int, int, Tokens, Fitter]


class AgreeingPlaces(Places):
    def __init__(self, entries: Entries, forms: Forms, tokenized: bool) -> None:
        super().__init__(entries, None, forms.facts.code, tokenized)
        self._forms, self._tagger = forms, Tagger(forms)

    def of(self, requests: Sequence[Request]) -> list[list[Place]]:
        """The whole phrase, and then each of its content words."""
        parts = [list(self._parts(request.span, request.candidates is None)) for request in requests]
        fitters = [fitter for own in parts for *_, fitter in own]
        phrases = {source.phrase for fitter in fitters for source in fitter.parse.sources}
        entries = self._entries(phrases.union(*(fitter.parse.expressions() for fitter in fitters)))
        return [
            [self._place(request, *part, entries) for part in own] for request, own in zip(requests, parts, strict=True)
        ]

    def _parts(self, span: Span, with_words: bool) -> Iterator[_Part]:
        before, words, after = tokens = self._tokens(span)
        if not words:
            return
        yield 0, len(span.phrase), tokens, self._fitter(span, " ".join(words))
        written = tokenise_sentence(span.phrase, self._language, self._tokenized)
        if with_words and len(written) == len(words) > 1:
            for at, (start, end) in enumerate(token_spans(span.phrase, written)):
                if words[at][0].isalpha() and words[at] not in self._tagger.small:
                    own = Tokens(before + words[:at], [words[at]], words[at + 1 :] + after)
                    yield start, end, own, self._fitter(span.part(start, end), words[at])

    def _fitter(self, span: Span, phrase: str) -> Fitter:
        return Fitter(Parse(Sentence(span, phrase, self._forms, self._tagger)))

    def _place(
        self, request: Request, start: int, end: int, tokens: Tokens, fitter: Fitter, entries: dict[str, list[Entry]]
    ) -> Place:
        phrase, fits, listed = " ".join(tokens.words), dict[str, Fit](), list[Entry]()
        freedom = _BOUND_CHANCE if any(map(entries.get, fitter.parse.expressions())) else 1
        found = [
            (
                entry._replace(swap=entry.swap * freedom * source.chance * fitter.usualness(entry.paraphrase, source)),
                source,
            )
            for source in fitter.parse.sources
            for entry in entries.get(source.phrase, [])
        ]
        for entry, source in sorted(found, key=lambda each: -each[0].swap):
            if (fit := fitter.fit(entry.paraphrase, source)) and (form := fit.text.lower()) not in fits:
                fits[form] = fit
                listed.append(entry._replace(paraphrase=form, rank=len(listed)))
        pool = gather(phrase, {phrase: listed}, None, self._language)
        forms, origins = pool.offered, list(request.candidates or [])
        if origins:
            forms = [self._given_form(" ".join(self.words(each)), fitter, fits) for each in origins]
            pool.unfit.update(form for form in forms if form not in fits)
        if fitter.parse.is_noun:  # its article may change, and must not speak for the substitutes of the old gender
            tokens = tokens._replace(before=["" if word in self._forms.determiners else word for word in tokens.before])
        choice = self._choice(tokens, forms, pool, is_given=bool(origins))
        return Place(start, end, request.span.part(start, end), choice, pool, origins, fits)

    @staticmethod
    def _given_form(candidate: str, fitter: Fitter, fits: dict[str, Fit]) -> str:
        """As it was given, if it cannot be made to agree."""
        fit = next(filter(None, (fitter.fit(candidate, source) for source in fitter.parse.sources)), None)
        if fit:
            fits[fit.text.lower()] = fit
        return fit.text.lower() if fit else candidate
