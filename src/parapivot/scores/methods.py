"""The two papers' methods. Each maps pairs to one column: higher is better, and NaN is undefined."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from parapivot.scores.undefined import defined

if TYPE_CHECKING:  # planning a run reads the methods' needs, and should not wait for numba
    from parapivot.core.arrays import Floats
    from parapivot.scores.pairs import Pairs


class Method(NamedTuple):
    score: Callable[[Pairs], Floats]
    needs: tuple[str, ...]  # besides the count table that it pivots over


METHODS: dict[str, Method] = {}


def method(*needs: str) -> Callable[[Callable[[Pairs], Floats]], Callable[[Pairs], Floats]]:
    def register(function: Callable[[Pairs], Floats]) -> Callable[[Pairs], Floats]:
        METHODS[function.__name__] = Method(function, needs)
        return function

    return register


@method()
def bip(pairs: Pairs) -> Floats:
    """Chan et al.'s equation 4; the sum is in pivot/probability.py."""
    return defined(pairs.pivoted.forward)


@method()
def bip_kn(pairs: Pairs) -> Floats:
    """Equation 4 with Kneser-Ney probabilities."""
    return defined(pairs.pivoted.smoothed_forward)


@method("labelled")
def syntbip(pairs: Pairs) -> Floats:
    """The maximum over labels s of p(e2|e1,s)."""
    return defined(pairs.constrained.probability)


@method("text", "signatures")
def monods(pairs: Pairs) -> Floats:
    """The cosine between the two phrases' context vectors."""
    settings = pairs.evidence.monods
    if settings.exact:
        return pairs.evidence.cosines(settings.weighting).between(pairs.first, pairs.second)[:, 0]
    return pairs.evidence.signatures(settings.bits).cosine(pairs.first, pairs.second)


@method()
def ppdb(pairs: Pairs) -> Floats:
    """log p(e2|e1) + log p(e1|e2)."""
    pivoted = pairs.pivoted
    if pairs.evidence.scoring.smoothing:
        return np.log(defined(pivoted.smoothed_forward * pivoted.smoothed_backward))
    return np.log(defined(pivoted.forward * pivoted.backward))


@method("text", "contexts")
def pmi(pairs: Pairs) -> Floats:
    """log p(e2|e1)/p(e2) + log p(e1|e2)/p(e1), which is twice the PMI."""
    log_probabilities = pairs.evidence.log_probabilities()
    return ppdb(pairs) - log_probabilities[pairs.first] - log_probabilities[pairs.second]


@method("vectors")
def cos(pairs: Pairs) -> Floats:
    return pairs.vector_cosine


@method("text", "contexts", "vectors")
def mipa(pairs: Pairs) -> Floats:
    """As published. Where the PMI is negative, a higher cosine therefore lowers the score."""
    return cos(pairs) * pmi(pairs)
