"""The rows that the rankers of `substitute` learn from: forms in training sentences, and whether people gave them."""

import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from parapivot.core.arrays import Floats
from parapivot.experiments.substitutes.targets import TAGS, Target, TargetSet
from parapivot.experiments.substitutes.thesaurus import count_given, passage
from parapivot.language.inflection import TAGS as ALL_TAGS
from parapivot.language.inflection import forms as forms_of
from parapivot.language.inflection import readings, tag_bits
from parapivot.substitute.places import Place, Places
from parapivot.substitute.requests import Request
from parapivot.substitute.thesaurus import KINDS, Thesaurus

PlacesWith = Callable[[Thesaurus | None], Places]
_FOLDS = 5
_JUDGED_WEIGHT = 3
_GIVEN_A_TARGET = 36
_FEWEST_RIVALS = 5


class Example(NamedTuple):
    target: Target
    place: Place

    @property
    def is_judged(self) -> bool:
        """SWORDS has shares of votes on each candidate, and CoInCo counts of the people who thought of it."""
        return any(weight < 1 for weight in self.target.given.values())

    @property
    def weight(self) -> float:
        """SWORDS is far smaller, and only it tells a bad substitute from one that nobody thought of."""
        return _JUDGED_WEIGHT if self.is_judged else 1

    def labels(self) -> Floats:
        """A substitute counts only in the target's own inflection, and for less if only one person gave it."""
        target, forms = self.target, self.place.choice.forms
        prefix = TAGS[target.part_of_speech or ""]
        of_its_kind = sum(1 << place for place, tag in enumerate(ALL_TAGS) if tag.startswith(prefix))
        wanted = tag_bits(self.place.choice.phrase, "en") & of_its_kind
        weights = np.array([target.weight(each) for each in self.place.origins or forms])
        disagrees = [bool(wanted and tag_bits(form, "en") and not tag_bits(form, "en") & wanted) for form in forms]
        if prefix not in ("NN", "VB"):  # participles and nouns serve as adjectives
            disagrees = [wrong and form not in target.given for wrong, form in zip(disagrees, forms, strict=True)]
        return np.where(
            disagrees, 0, (1.4 * weights if self.is_judged else 0.2 + 0.4 * weights).clip(max=1) * (weights > 0)
        )


class _Without(Thesaurus):
    """A thesaurus as it would be had people not been asked about some targets."""

    def __init__(self, whole: Thesaurus, targets: Sequence[Target]) -> None:
        self._whole = whole
        self._less_asked, self._less_given = count_given(targets)

    def asked(self, head: str) -> int:
        return self._whole.asked(head) - self._less_asked[head]

    def links(self, head: str) -> tuple[list[str], Floats]:
        (word, _, letter), (others, fields) = head.rpartition("."), self._whole.links(head)
        less = [(self._less_given[word, letter, other], self._less_given[other, letter, word]) for other in others]
        votes = (fields[:, -2:] - np.reshape(less, (-1, 2))).round(2)  # the last two fields are people's
        kept = votes.any(axis=1) | (fields[:, 0] != KINDS.index("none"))
        return list(compress(others, kept)), np.hstack([fields[:, :-2], votes])[kept]


def examples(
    sets: dict[str, TargetSet], places: PlacesWith, thesaurus: Thesaurus | None, seed: int
) -> Iterator[Example]:
    """Each target with our own pool, and if it has rivals, again with candidates as a user might give them.

    A fold is a stretch of CoInCo's documents, and SWORDS' targets are CoInCo's too. What people gave in a fold is
    taken out of the thesaurus for that fold, or the ranker would learn to trust it blindly.
    """
    coinco, draw = sets["coinco-train"].targets, random.Random(seed)
    bounds = np.quantile(list(map(passage, coinco)), np.arange(1, _FOLDS) / _FOLDS).tolist()
    strangers = sorted({substitute for target in coinco for substitute in target.given})
    for fold in range(_FOLDS):
        own, judged = (
            [target for target in sets[name].targets if bisect_left(bounds, passage(target)) == fold]
            for name in ("coinco-train", "swords-dev")
        )
        finder = places(thesaurus and _Without(thesaurus, own))
        yield from _examples(_with_rivals(own) + judged, finder, strangers, draw)
    yield from _examples(_with_rivals(sets["sentences"].targets), places(thesaurus), strangers, draw)


def _examples(targets: list[Target], finder: Places, strangers: list[str], draw: random.Random) -> Iterator[Example]:
    for target, found in zip(targets, finder.of([Request(target.span) for target in targets]), strict=True):
        yield from (Example(target, place) for place in found[:1])
    targets = [target for target in targets if len(target.candidates) >= len(target.given) + _FEWEST_RIVALS]
    given = finder.of([Request(target.span, _candidates(target, strangers, draw)) for target in targets])
    for target, found in zip(targets, given, strict=True):
        yield from (Example(target, _with_wrong_form(target, place, draw)) for place in found)


def _with_rivals(targets: list[Target]) -> list[Target]:
    """The candidates become what people gave for the same word within these targets.

    CoInCo's own lists pool all folds. There, a candidate that the thesaurus lacks would give itself away.
    """
    pooled: dict[tuple[str, str], set[str]] = defaultdict(set)
    for target in targets:
        pooled[target.headword].update(target.given)
    return [replace(target, candidates=tuple(sorted(pooled[target.headword]))) for target in targets]


def _candidates(target: Target, strangers: list[str], draw: random.Random) -> list[str]:
    """Some of the target's candidates, and two that have nothing to do with it."""
    chosen = draw.sample(target.candidates, min(len(target.candidates), _GIVEN_A_TARGET))
    return chosen + draw.choices(strangers, k=2)


def _with_wrong_form(target: Target, place: Place, draw: random.Random) -> Place:
    """With one substitute that people gave in another inflection, since the data has no such mistakes."""
    choice, right = place.choice, {tag for _, tag in readings(place.choice.phrase, "en")}
    wrong = [
        (substitute, form)
        for substitute in target.given
        for tag, form in forms_of(substitute, "en").items()
        if tag not in right and tag.startswith(("NN", "VB")) and form not in choice.forms
    ]
    if not right or not wrong:
        return place
    origin, form = draw.choice(wrong)
    return place.with_forms([*choice.forms, form])._replace(origins=[*place.origins, origin])
