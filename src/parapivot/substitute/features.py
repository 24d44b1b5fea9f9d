"""How well each candidate suits its sentence, as `group.feature`. No feature depends on the other candidates."""

from collections.abc import Sequence

import numpy as np

from parapivot.core.arrays import Floats, Ints
from parapivot.core.matrices import vector_products
from parapivot.profile.words import RESERVED
from parapivot.substitute.choices import Choice, Forms
from parapivot.substitute.english import English
from parapivot.substitute.pool import Support
from parapivot.substitute.suitability import Features, Suitability

#: For these, the trees also see how well the phrase itself fits.
_OF_THE_TARGET_TOO = ("size.frequency", "size.words", "bigrams.attraction", "company.attraction")


class Describer:
    def __init__(self, suitability: Suitability, english: English | None = None) -> None:
        self.words, self._suitability, self._english = suitability.words, suitability, english

    def features(self, choices: Sequence[Choice]) -> Features:
        """A row for each form of each choice, end to end."""
        texts, forms, targets, owners = all_forms = Forms.of(choices)
        phrases = self._suitability.phrases(texts)
        contexts = self._suitability.contexts((each.before, each.after) for each in choices)

        support = Support(*np.concatenate([choice.support for choice in choices]).T)
        features = {f"pool.{name}": column for name, column in support._asdict().items()} | {
            "pool.is_given": np.array([choice.is_given for choice in choices])[owners],
            "pool.is_bound": np.array([choice.bound_in is not None for choice in choices])[owners],
            "pool.best_swap": np.fmax(support.swap, support.lemma_swap),
            "pool.given_share": support.given / (support.asked + 1),
            "company.repeats": np.any(contexts.topics[owners] == phrases.rarest[forms, None], axis=1)
            & (phrases.rarest[forms] >= len(RESERVED)),
            "letters.same_start": _same_start(phrases.texts, forms, targets[owners]),
            "letters.same_end": _same_start([text[::-1] for text in phrases.texts], forms, targets[owners]),
        }

        for space, vectors in phrases.vectors.items():
            features[f"{space}.cosine"] = np.nan_to_num(vector_products(vectors, forms, targets[owners]))

        # The phrase itself is fitted to its place as well, in the last rows, to see what each form gains or loses.
        rows, places = np.concatenate([forms, targets]), np.concatenate([owners, np.arange(len(choices))])
        for name, values in self._suitability.of(phrases, rows, contexts, places).items():
            of_forms, of_target = values[: len(forms)], values[len(forms) :][owners]
            features[name], features[f"{name}_gain"] = of_forms, of_forms - of_target
            if name in _OF_THE_TARGET_TOO:
                features[f"{name}_of_target"] = of_target
        return features | (self._english.features(choices, all_forms) if self._english else {})


def _same_start(texts: list[str], forms: Ints, targets: Ints) -> Floats:
    """How many of their first six letters two phrases share."""
    letters = np.array(texts, "U6").view(np.uint32).reshape(-1, 6)
    return np.cumprod(letters[forms] == letters[targets], axis=1).sum(axis=1)
