"""What the rankers of `substitute` learn from."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.core.parallel import blocks
from parapivot.experiments.substitutes.examples import Example, PlacesWith, examples
from parapivot.experiments.substitutes.sets import DataFiles, Labelled, sentence_sets
from parapivot.experiments.substitutes.targets import TargetSet
from parapivot.experiments.training.boosting import Task, group_of, names_in
from parapivot.lexicon.layout import THESAURUS
from parapivot.lexicon.stored import StoredLexicon
from parapivot.profile import USAGE
from parapivot.profile.words import Words
from parapivot.substitute.choices import Choice
from parapivot.substitute.english import English
from parapivot.substitute.entries import Entries, Entry, stored_entries
from parapivot.substitute.features import Describer
from parapivot.substitute.places import Places
from parapivot.substitute.pretrained import PretrainedRanker
from parapivot.substitute.suitability import Suitability
from parapivot.substitute.thesaurus import Thesaurus

_EXAMPLES_A_BLOCK = 1_000
_KEPT_WRONG = 0.3  # of the forms of our own pools that nobody gave. Those kept weigh more.
_TREES = {
    "bundled": {"num_iterations": 450, "max_depth": 6, "num_leaves": 40, "learning_rate": 0.06},
    "corpus": {"num_iterations": 250, "max_depth": 5, "num_leaves": 24, "learning_rate": 0.08},
    "pretrained": {"num_iterations": 500, "max_depth": 4, "num_leaves": 16, "learning_rate": 0.04},
}
#: The second ranker sees the language model's groups, the first one's score, and these again.
_OF_THE_SECOND = ("plain", "expected", "likeness")
_SEEN_AGAIN = ["pool.is_given", "size.frequency", "size.frequency_gain", "size.frequency_of_target", "size.words"]
_SEEN_AGAIN += ["tags.agrees", "letters.same_start", "senses.listed", "senses.usually"]
#: More of a feature whose name has one of these words never lowers the score.
_RISING = {"plain", "swap", "given", "cosine", "context", "nearest", "company", "attraction", "agree"}
_RISING |= {"agrees", "content", "left", "right", "expected", "belongs", "fits", "listed", "close", "fellows", "back"}
_NOT_RISING = {"target", "rank", "is", "repeats", "pieces"}


def task(rows: pd.DataFrame, model: str) -> Task:
    return Task(rows, names_in(rows), _TREES[model] | {"min_data_in_leaf": 100}, _is_rising)


class Teaching:
    """`bundled` is the English lexicon, and `senses` is like the package's folder of that name."""

    def __init__(self, bundled: Path, senses: Path, data: DataFiles, labelled: Labelled, seed: int) -> None:
        self._stored, self._seed = StoredLexicon(bundled), seed
        self._english, self.sets = English(senses, self._stored), sentence_sets(data, labelled)

    def rows(self, profiles: list[Path]) -> dict[str, pd.DataFrame]:
        """For each of the two plain rankers."""
        return {"bundled": plain_rows(*self.bundled_examples(), self._seed), "corpus": self._corpus_rows(profiles)}

    def bundled_examples(self) -> tuple[list[Example], Describer]:
        english, thesaurus = self._english, Thesaurus.load(self._stored.check(THESAURUS))
        found = examples(self.sets, self._places(partial(stored_entries, self._stored)), thesaurus, self._seed)
        return list(found), Describer(english.reader.suitability, english)

    def _corpus_rows(self, profiles: list[Path]) -> pd.DataFrame:
        """Users' lexicons are imitated by small corpora's profiles, with the bundled entries of their words."""
        parts: list[pd.DataFrame] = []
        for number, profile in enumerate(profiles):
            describer = Describer(Suitability.load(profile / USAGE), self._english)
            share = {name: TargetSet(name, own.targets[number :: len(profiles)]) for name, own in self.sets.items()}
            places = self._places(partial(_entries_within, self._stored, describer.words))
            parts.append(plain_rows(examples(share, places, None, self._seed), describer, self._seed))
        return pd.concat(parts, ignore_index=True)

    def _places(self, entries: Entries) -> PlacesWith:
        return partial(Places, entries, language="en", tokenized=False, english=self._english)


def _entries_within(bundled: StoredLexicon, words: Words, phrases: Iterable[str]) -> dict[str, list[Entry]]:
    def occurs(phrase: str) -> bool:
        return all(word in words.ids for word in phrase.split(" "))

    entries = stored_entries(bundled, filter(occurs, phrases))
    kept = {phrase: [entry for entry in own if occurs(entry.paraphrase)] for phrase, own in entries.items()}
    return {phrase: [entry._replace(rank=rank) for rank, entry in enumerate(own)] for phrase, own in kept.items()}


def plain_rows(examples: Iterable[Example], describer: Describer, seed: int) -> pd.DataFrame:
    draw, thinned, labels, weights = np.random.default_rng(seed), [], [], []
    for example in examples:
        own, choice = example.labels(), example.place.choice
        chances = np.where((own > 0) | choice.is_given, 1, _KEPT_WRONG)
        kept = np.flatnonzero(draw.random(len(own)) < chances)
        if len(kept):
            thinned.append(choice._replace(forms=[choice.forms[row] for row in kept], support=choice.support[kept]))
            labels.append(own[kept])
            weights.append(example.weight / chances[kept])
    rows = pd.concat(
        [_described(thinned[at], describer) for at in blocks(len(thinned), _EXAMPLES_A_BLOCK)], ignore_index=True
    )
    return rows.assign(label=np.hstack(labels), weight=np.hstack(weights))


def _described(choices: list[Choice], describer: Describer) -> pd.DataFrame:
    phrases = [choice.phrase for choice in choices for _ in choice.forms]
    return pd.DataFrame(describer.features(choices), dtype=np.float32).assign(phrase=phrases)


def pretrained_rows(examples: Sequence[Example], ranker: PretrainedRanker) -> pd.DataFrame:
    """The plain ranker within `ranker` must not have been fitted to these examples."""
    scored = ranker.score([example.place for example in examples])
    widened = (Example(example.target, place) for example, place in zip(examples, scored.places, strict=True))
    labels = np.concatenate([example.labels() for example in widened])
    weights = np.repeat([each.weight for each in examples], [len(place.choice.forms) for place in scored.places])
    seen = {
        name: own for name, own in scored.features.items() if group_of(name) in _OF_THE_SECOND or name in _SEEN_AGAIN
    }
    return pd.DataFrame(seen, dtype=np.float32).assign(label=labels, weight=weights)


def _is_rising(name: str) -> bool:
    words = name.replace(".", "_").split("_")
    return not _RISING.isdisjoint(words) and _NOT_RISING.isdisjoint(words)
