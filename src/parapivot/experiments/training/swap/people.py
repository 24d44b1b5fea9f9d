"""Labels for whole lists, from the substitutes that were given for English words and phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from parapivot.experiments.substitutes.readers import read_expressions, read_multimwa, read_sws
from parapivot.experiments.substitutes.sets import DataFiles
from parapivot.experiments.substitutes.targets import TAGS, Target
from parapivot.language.inflection import inflected, readings

#: A substitute that this many people gave counts in full.
_ENOUGH_PEOPLE = 3
#: A list that was meant to be complete is as sure as the substitutes from so many sentences.
_SENTENCES_A_LIST = 9


def phrase_targets(data: DataFiles, everyday: Path) -> list[Target]:
    """People's substitutes for phrases in sentences, and our model-labelled lists for those that people lack."""
    listed = [target for targets in read_expressions(everyday).values() for target in targets]
    linked = [target for path in data["multimwa"].values() for target in read_multimwa(path)]
    own = {target.phrase for target in listed}
    given = [target for target in read_sws(data["sws"]["targets"]) + linked if " " in target.phrase]
    sure = [replace(target, given=dict.fromkeys(target.given, _ENOUGH_PEOPLE)) for target in listed]
    return [target for target in given if target.phrase not in own] + sure * _SENTENCES_A_LIST


def inflected_substitutes(target: Target) -> dict[str, float]:
    """The given lemmas as they would stand in the target's place, each with the number of people who gave it."""
    if not target.part_of_speech:
        return target.given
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
