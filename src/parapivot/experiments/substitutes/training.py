"""What the rankers of `substitute` learn from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parapivot.core.parallel import blocks
from parapivot.experiments.substitutes.examples import Example, examples
from parapivot.experiments.substitutes.targets import TargetSet
from parapivot.experiments.training.boosting import Task, group_of, names_in
from parapivot.language.inflection import tag_bits
from parapivot.lexicon.stored import StoredLexicon
from parapivot.profile import USAGE
from parapivot.profile.storage import load
from parapivot.profile.usage import Usage
from parapivot.profile.words import Words
from parapivot.substitute.entries import Entry, stored_entries
from parapivot.substitute.features import Choice, Describer
from parapivot.substitute.places import Places
from parapivot.substitute.pretrained import PretrainedRanker
from parapivot.substitute.thesaurus import THESAURUS, Thesaurus

_EXAMPLES_A_BLOCK = 1_000
_KEPT_WRONG = 0.3  # of the forms of our own pools that nobody gave. Those kept weigh more.
_OTHER_SENSES = 0.5  # the weight of the imitated senses, beside 1 for the real ones
_OF_THE_PAIR = ("cosine", "same_start", "same_end", "frequency_gain", "words_gain", "frequency_of_target")
_TREES = {
    "bundled": {"num_iterations": 400, "max_depth": 6, "num_leaves": 40, "learning_rate": 0.06},
    "corpus": {"num_iterations": 250, "max_depth": 5, "num_leaves": 24, "learning_rate": 0.08},
    "pretrained": {"num_iterations": 500, "max_depth": 4, "num_leaves": 16, "learning_rate": 0.04},
}
#: The second ranker sees the language model's groups, the first one's score, and these again.
_OF_THE_SECOND = ("plain", "expected", "likeness")
_SEEN_AGAIN = ["pool.is_given", "size.frequency", "size.frequency_gain", "size.frequency_of_target", "size.words"]
_SEEN_AGAIN += ["tags.agrees", "letters.same_start"]
#: More of a feature whose name has one of these words never lowers the score.
_RISING = {"plain", "swap", "given", "cosine", "context", "nearest", "company", "attraction", "agree"}
_RISING |= {"agrees", "content", "left", "right", "expected", "belongs", "fits"}
_NOT_RISING = {"target", "rank", "is", "repeats", "pieces"}


def task(rows: pd.DataFrame, model: str) -> Task:
    return Task(rows, names_in(rows), _TREES[model] | {"min_data_in_leaf": 100}, _is_rising)


def bundled_examples(sets: dict[str, TargetSet], bundled: StoredLexicon, seed: int) -> tuple[list[Example], Describer]:
    folder, places = (
        bundled.profile(USAGE),
        partial(Places, partial(stored_entries, bundled), language="en", tokenized=False),
    )
    assert folder, "the bundled lexicon has its usage"
    found = list(examples(sets, places, Thesaurus.load(bundled.check(THESAURUS)), seed))
    return found, Describer(Words.load(folder), load(Usage, folder))


def corpus_rows(sets: dict[str, TargetSet], bundled: StoredLexicon, profiles: list[Path], seed: int) -> pd.DataFrame:
    """Users' lexicons are imitated by small corpora's profiles, with the bundled entries whose words occur there.

    Each is used as English and as an unknown language, which has no inflection, on a share of the targets.
    """
    parts: list[pd.DataFrame] = []
    for profile, language in product(profiles, ("en", "und")):
        words = replace(Words.load(profile / USAGE), language=language)
        share = {name: TargetSet(name, own.targets[len(parts) :: 2 * len(profiles)]) for name, own in sets.items()}
        places = partial(Places, partial(_entries_within, bundled, words), language=language, tokenized=False)
        parts.append(
            plain_rows(examples(share, places, None, seed), Describer(words, load(Usage, profile / USAGE)), seed)
        )
    return pd.concat(parts, ignore_index=True)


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
    parts = []
    for at in blocks(len(thinned), _EXAMPLES_A_BLOCK):
        rows = _described(thinned[at], describer).assign(label=np.hstack(labels[at]), weight=np.hstack(weights[at]))
        parts += [rows, _in_other_senses(rows, thinned[at], describer, draw)]
    return pd.concat(parts, ignore_index=True)


def _described(choices: list[Choice], describer: Describer) -> pd.DataFrame:
    phrases = [choice.phrase for choice in choices for _ in choice.forms]
    return pd.DataFrame(describer.features(choices), dtype=np.float32).assign(phrase=phrases)


def _in_other_senses(rows: pd.DataFrame, choices: list[Choice], describer: Describer, draw: Any) -> pd.DataFrame:
    """The same forms, as wrong ones, in the sentences of other words of the same inflection.

    CoInCo has few documents, so its words seldom change their sense, and the trees would hardly heed the sentence.
    These rows imitate another sense: a form is as close to the word as ever, but does not suit its neighbours.
    """
    alike = defaultdict(list)
    for choice in choices:
        alike[tag_bits(choice.phrase, "en")].append(choice)
    moved = []
    for choice in choices:
        hosts = alike[tag_bits(choice.phrase, "en")]
        host = hosts[draw.integers(len(hosts))]
        moved.append(host._replace(forms=choice.forms, support=choice.support, is_given=choice.is_given))
    others = _described(moved, describer)
    kept = (others["phrase"] != rows["phrase"]) & (draw.random(len(rows)) < 0.5)
    unmoved = {name: rows[name] for name in rows if name.endswith(_OF_THE_PAIR) or name == "phrase"}
    return others.assign(**unmoved, label=0, weight=2 * _OTHER_SENSES * rows["weight"])[kept]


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
