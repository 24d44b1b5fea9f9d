"""The one schema of every set of substitutes."""

import random
from dataclasses import dataclass, replace
from functools import cache

from parapivot.language.inflection import readings
from parapivot.substitute.spans import Span

#: How the Penn Treebank tags of each part of speech begin.
TAGS = {"NOUN": "NN", "VERB": "VB", "ADJ": "JJ", "ADV": "RB"}


@dataclass(frozen=True)
class Target:
    """A word or phrase in a sentence, which is `left + phrase + right`."""

    item: str
    left: str
    phrase: str
    right: str
    #: What people gave, in lower case, each with a weight above 0: a count, or a share of the votes.
    given: dict[str, float]
    #: What the data set offers for ranking, given or not.
    candidates: tuple[str, ...] = ()
    #: NOUN, VERB, ADJ or ADV where the substitutes are lemmas; None where they are inflected to fit.
    part_of_speech: str | None = None

    @property
    def span(self) -> Span:
        return Span(self.left, self.phrase, self.right)

    @property
    def headword(self) -> tuple[str, str]:
        """The lemma, and the first letter of its tag, for a target that has a part of speech."""
        return lemma(self.phrase.lower(), self.part_of_speech), TAGS[self.part_of_speech or ""][0]

    def spelled(self, paraphrase: str) -> str:
        """A paraphrase as the data set would write it: in lower case, and as a lemma if its substitutes are."""
        paraphrase = paraphrase.lower()
        if self.part_of_speech is None or paraphrase in self.given:
            return paraphrase
        return lemma(paraphrase, self.part_of_speech)

    def weight(self, paraphrase: str) -> float:
        """0 if nobody gave it."""
        return self.given.get(self.spelled(paraphrase), 0.0)


@dataclass(frozen=True)
class TargetSet:
    name: str
    targets: list[Target]

    @property
    def phrases(self) -> list[str]:
        """One for each target. Intervals resample these."""
        return [target.phrase.lower() for target in self.targets]

    def sample(self, size: int, seed: int) -> "TargetSet":
        """At most so many targets, in their order. A larger sample holds every smaller one."""
        rows = list(range(len(self.targets)))
        random.Random(seed).shuffle(rows)
        return TargetSet(self.name, [self.targets[row] for row in sorted(rows[:size])])

    def single_word_candidates(self) -> "TargetSet":
        """Without substitutes that have a space or a hyphen, as the published GAP figures leave them out."""

        def is_single(substitute: str) -> bool:
            return " " not in substitute and "-" not in substitute

        targets = [
            replace(
                target,
                given={substitute: weight for substitute, weight in target.given.items() if is_single(substitute)},
                candidates=tuple(filter(is_single, target.candidates)),
            )
            for target in self.targets
        ]
        return TargetSet(self.name, [target for target in targets if target.given])


@cache
def lemma(phrase: str, part_of_speech: str) -> str:
    """A verb is inflected in its first word, and anything else in its last."""
    words = phrase.split(" ")
    head = 0 if part_of_speech == "VERB" else -1
    lemmas = [lemma for lemma, tag in readings(words[head], "en") if tag.startswith(TAGS[part_of_speech])]
    if lemmas and words[head] not in lemmas:
        words[head] = min(lemmas, key=len)
    return " ".join(words)
