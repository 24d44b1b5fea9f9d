"""Fitting the weights of the clues to a sense. No set names senses, so the substitutes that were given stand in."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from parapivot.core.arrays import Floats
from parapivot.experiments.substitutes.targets import TAGS, Target
from parapivot.language.inventory import PARTS, ListedSense
from parapivot.substitute.english import English
from parapivot.substitute.places import Places
from parapivot.substitute.requests import Request
from parapivot.substitute.senses import SenseClues

_PENALTY = 10  # on the weights of standardised clues
_DIGITS = 4


def sense_weights(targets: Sequence[Target], english: English) -> dict[str, float]:
    places = Places(lambda _: {}, None, "en", False, english).of([Request(target.span, []) for target in targets])
    found = english.reader.read([own[0].choice for own in places])
    return fit_weights(found, _agreements(found, targets))


def _agreements(found: SenseClues, targets: Sequence[Target]) -> Floats:
    """How well each sense explains its target's substitutes, where the best one has 1."""
    sums = np.array(
        [_agreement(sense, targets[owner]) for sense, owner in zip(found.senses, found.owners, strict=True)]
    )
    best = np.zeros(len(targets))
    np.maximum.at(best, found.owners, sums)
    return (sums / best[found.owners].clip(min=1e-9)) ** 2


def fit_weights(found: SenseClues, agreement: Floats) -> dict[str, float]:
    """By the likelihood of the senses that agree, whichever of them was meant."""
    rows = np.bincount(found.owners, agreement)[found.owners] > 0
    owners, agreement = np.unique(found.owners[rows], return_inverse=True)[1], agreement[rows]
    inputs = np.column_stack(list(found.clues.values()))[rows]
    spreads = inputs.std(axis=0).clip(min=1e-9)
    inputs = (inputs - inputs.mean(axis=0)) / spreads

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp((inputs @ weights).clip(-50, 50))
        of_all, of_right = np.bincount(owners, odds), np.bincount(owners, odds * agreement)
        gradient = inputs.T @ (odds / of_all[owners] - odds * agreement / of_right[owners]) + _PENALTY * weights
        return np.log(of_all / of_right).sum() + _PENALTY / 2 * weights @ weights, gradient

    weights = minimize(loss, np.zeros(len(spreads)), jac=True, method="L-BFGS-B").x / spreads
    return dict(zip(found.clues, weights.round(_DIGITS).tolist(), strict=True))


def _agreement(sense: ListedSense, target: Target) -> float:
    is_of_its_part = TAGS.get(target.part_of_speech or "") == PARTS[sense.part]
    given = sum(target.given.get(substitute, 0) / (3 + rank) for rank, substitute in enumerate(sense.substitutes))
    return given * (1 if is_of_its_part else 0.5)
