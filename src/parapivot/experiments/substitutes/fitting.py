"""The workflow's steps that fit the three rankers of `substitute`, and the confidence of `rewrite`."""

import shutil
from pathlib import Path

from parapivot.core.step_files import STEP_RECORD
from parapivot.core.storage import write_json
from parapivot.experiments.substitutes.changes import confidence_weights
from parapivot.experiments.substitutes.sets import DataFiles, Labelled
from parapivot.experiments.substitutes.training import Teaching, plain_rows, pretrained_rows, task
from parapivot.lexicon.stored import StoredLexicon
from parapivot.scores.trees import Model
from parapivot.substitute import confidence
from parapivot.substitute.language_model import LanguageModel
from parapivot.substitute.pretrained import PretrainedRanker
from parapivot.substitute.ranking import PlainRanker
from parapivot.substitute.substituter import Substituter

#: How many targets of each set the language model reads in training.
_READ_TARGETS = {"coinco-train": 600, "swords-dev": 370, "sentences": 400}


def train_substitute(
    bundled: Path, senses: Path, profiles: list[Path], data: DataFiles, labelled: Labelled, seed: int, out: Path
) -> None:
    """`bundled` is for the lexicon with a thesaurus, and `corpus` for any other. `profiles` are of small corpora."""
    for name, rows in Teaching(bundled, senses, data, labelled, seed).rows(profiles).items():
        Model(task(rows, name).fit(seed), {}).save(out / f"{name}.json")


def train_pretrained(
    bundled: Path,
    senses: Path,
    language_model: dict[str, Path],
    data: DataFiles,
    labelled: Labelled,
    seed: int,
    out: Path,
) -> None:
    """The ranker that goes on top of either. It learns from the scores of a first one that has not seen its targets."""
    teaching = Teaching(bundled, senses, data, labelled, seed)
    found, describer = teaching.bundled_examples()
    read = [target for name, size in _READ_TARGETS.items() for target in teaching.sets[name].sample(size, seed).targets]
    items, spans = {target.item for target in read}, {target.span for target in read}
    unread = plain_rows((each for each in found if each.target.item not in items), describer, seed)
    plain = PlainRanker(describer, task(unread, "bundled").fit(seed).sums)
    ranker = PretrainedRanker(plain, LanguageModel.load(language_model), None, describer.words.ids)
    rows = pretrained_rows([each for each in found if each.target.span in spans], ranker)
    Model(task(rows, "pretrained").fit(seed), {}).save(out / "pretrained.json")


def train_rewrite(
    bundled: Path,
    senses: Path,
    rankers: list[Path],
    language_model: dict[str, Path],
    news: Path,
    changes: Path,
    out: Path,
) -> None:
    """Writes all the models of sentences: the rankers, and the confidence that goes with them."""
    for folder in rankers:
        shutil.copytree(folder, out, ignore=shutil.ignore_patterns(STEP_RECORD), dirs_exist_ok=True)
    substituter = Substituter.of(StoredLexicon(bundled), out, language_model, senses=senses)
    write_json(out / confidence.FILE, confidence_weights(substituter, changes, news))
