"""The workflow's steps that fit the three rankers of `substitute`, and the confidence of `rewrite`."""

import shutil
from pathlib import Path

from parapivot.core.step_files import STEP_RECORD
from parapivot.core.storage import write_json
from parapivot.experiments.substitutes.changes import confidence_weights
from parapivot.experiments.substitutes.sets import DataFiles, training_sets
from parapivot.experiments.substitutes.training import bundled_examples, corpus_rows, plain_rows, pretrained_rows, task
from parapivot.lexicon.stored import StoredLexicon
from parapivot.scores.trees import Model
from parapivot.substitute import confidence
from parapivot.substitute.language_model import LanguageModel
from parapivot.substitute.pretrained import PretrainedRanker
from parapivot.substitute.ranking import PlainRanker
from parapivot.substitute.substituter import Substituter

#: How many of CoInCo's targets the language model reads in training, beside all of SWORDS dev.
_READ_TARGETS = 800


def train_substitute(bundled: Path, profiles: list[Path], data: DataFiles, seed: int, out: Path) -> None:
    """`bundled` is for the lexicon with a thesaurus, and `corpus` for any other. `profiles` are of small corpora."""
    sets, stored = training_sets(data), StoredLexicon(bundled)
    rows = {"bundled": plain_rows(*bundled_examples(sets, stored, seed), seed)}
    rows["corpus"] = corpus_rows(sets, stored, profiles, seed)
    for name, own in rows.items():
        Model(task(own, name).fit(seed), {}).save(out / f"{name}.json")


def train_pretrained(bundled: Path, language_model: dict[str, Path], data: DataFiles, seed: int, out: Path) -> None:
    """The ranker that goes on top of either. It learns from the scores of a first one that has not seen its targets."""
    sets, stored = training_sets(data), StoredLexicon(bundled)
    found, describer = bundled_examples(sets, stored, seed)
    read = [*sets["coinco-train"].sample(_READ_TARGETS, seed).targets, *sets["swords-dev"].targets]
    items, spans = {target.item for target in read}, {target.span for target in read}
    unread = plain_rows((each for each in found if each.target.item not in items), describer, seed)
    plain = PlainRanker(describer, task(unread, "bundled").fit(seed).sums)
    ranker = PretrainedRanker(plain, LanguageModel.load(language_model), None, describer.words.ids)
    rows = pretrained_rows([each for each in found if each.target.span in spans], ranker)
    Model(task(rows, "pretrained").fit(seed), {}).save(out / "pretrained.json")


def train_rewrite(
    bundled: Path, rankers: list[Path], language_model: dict[str, Path], news: Path, changes: Path, out: Path
) -> None:
    """Writes all the models of sentences: the rankers, and the confidence that goes with them."""
    for folder in rankers:
        shutil.copytree(folder, out, ignore=shutil.ignore_patterns(STEP_RECORD), dirs_exist_ok=True)
    substituter = Substituter.of(StoredLexicon(bundled), out, language_model)
    write_json(out / confidence.FILE, confidence_weights(substituter, changes, news))
