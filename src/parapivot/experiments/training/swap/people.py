"""Labels for whole lists, from the substitutes that people gave for English words in sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import pandas as pd

from parapivot.experiments.substitutes.targets import TAGS, Target
from parapivot.language.inflection import inflected, readings

#: A substitute that this many people gave counts in full.
_ENOUGH_PEOPLE = 3


def inflected_substitutes(target: Target) -> dict[str, float]:
    """The given lemmas as they would stand in the target's place, each with the number of people who gave it."""
    assert target.part_of_speech, "the training data gives lemmas"
    base, own_readings = TAGS[target.part_of_speech], readings(target.phrase.lower(), "en")
    tags = {reading.tag for reading in own_readings if reading.tag.startswith(base)} or {base}
    own = {reading.lemma for reading in own_readings} | {target.phrase.lower()}
    forms: dict[str, float] = {}
    for substitute, people in target.given.items():
        for tag in tags if substitute not in own else ():
            form = inflected(substitute, tag, "en") or substitute
            forms[form] = max(people, forms.get(form, 0))
    return forms


def people_labels(targets: Iterable[Target]) -> pd.DataFrame:
    """A row for each substitute of each word, out of context. Any other pair of such a word has the label 0.

    `given` is the share of the word's `sentences` in which someone gave it. `label` also counts how many did.
    """
    sentences: Counter[str] = Counter()
    votes = defaultdict(list)
    for target in targets:
        sentences[target.phrase.lower()] += 1
        for form, people in inflected_substitutes(target).items():
            votes[target.phrase.lower(), form].append((1 + min(people, _ENOUGH_PEOPLE)) / (1 + _ENOUGH_PEOPLE))
    rows = [
        (phrase, form, sentences[phrase], len(cast) / sentences[phrase], sum(cast) / sentences[phrase])
        for (phrase, form), cast in sorted(votes.items())
    ]
    return pd.DataFrame(rows, columns=["phrase", "candidate", "sentences", "given", "label"])
