"""What `substitute` is compared with: the language model alone, and the lexicon without the sentence."""

from collections.abc import Sequence

import numpy as np
import regex

from parapivot.core.columns import numpy_scores
from parapivot.experiments.substitutes.targets import Target
from parapivot.language.facts import function_words
from parapivot.lexicon.lookup import Selection, look_up
from parapivot.lexicon.stored import StoredLexicon
from parapivot.substitute.language_model import Gap, LanguageModel
from parapivot.substitute.pool import inflections
from parapivot.substitute.pretrained import other_words
from parapivot.substitute.spans import Span

Scores = dict[str, float]
_WHOLE_LIST = 1_000


def looked_up(stored: StoredLexicon, targets: Sequence[Target]) -> list[list[str]]:
    phrases = [stored.normalise(target.phrase) for target in targets]
    found = look_up(stored, phrases, Selection.of(stored, None, _WHOLE_LIST))
    return [[entry.paraphrase for entry in entries] for entries in found]


def listed_scores(stored: StoredLexicon, targets: Sequence[Target], method: str) -> list[Scores]:
    """One of the lexicon's methods for the targets' candidates; NaN for a pair that it does not list."""
    table = stored.entries(stored.normalise(target.phrase) for target in targets)
    pairs = zip(table["phrase"].to_pylist(), table["paraphrase"].to_pylist(), strict=True)
    scores = dict(zip(pairs, numpy_scores(table[method]).tolist(), strict=True))
    return [
        {each: scores.get((stored.normalise(target.phrase), each), np.nan) for each in target.candidates}
        for target in targets
    ]


class ModelAlone:
    """Ranks by the model's probability at a mask, with the original sentence beside it (Qiang et al. 2020).

    Function words and forms of the original are left out, as they are from what it proposes to `substitute`.
    """

    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def whole(self, target: Target) -> list[str]:
        """One mask for the whole span."""
        return list(self._proposals(target.span))

    def by_parts(self, target: Target) -> list[str]:
        """A mask for the whole, and for each content word in turn."""
        span, scores = target.span, self._proposals(target.span)
        for word in regex.finditer(r"\S+", span.phrase):
            if word[0].lower() not in function_words("en"):
                for proposal, score in self._proposals(span.part(*word.span())).items():
                    scores[span.phrase[: word.start()] + proposal + span.phrase[word.end() :]] = score
        return sorted(scores, key=scores.__getitem__, reverse=True)

    def scores(self, target: Target) -> Scores:
        """A candidate that is a lemma counts by its likeliest inflection."""
        (gap,), phrase = self._model.read([target.span]), target.phrase.lower()
        return {
            each: max(self._expected(gap, inflections(each, phrase, "en") if target.part_of_speech else [each]))
            for each in target.candidates
        }

    def _proposals(self, span: Span) -> Scores:
        (gap,) = self._model.read([span])
        words = other_words(span.phrase.lower(), self._model.proposals(gap))
        return dict(zip(words, self._expected(gap, words), strict=True))

    def _expected(self, gap: Gap, forms: list[str]) -> list[float]:
        return list(self._model.expectations(gap, forms)["expected.of_others"].tolist())
