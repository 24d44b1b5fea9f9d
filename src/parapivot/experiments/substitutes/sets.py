"""Which targets may be trained on, and which only tested on.

SWORDS was cut from CoInCo crosswise: its test set lies in `coinco_dev`, and its dev set in `coinco_test`.
So CoInCo's two files serve against their names.
"""

from itertools import compress
from pathlib import Path

import pandas as pd

from parapivot.corpus.datasets.catalogue import locate
from parapivot.experiments.statistics.splits import is_development
from parapivot.experiments.substitutes import DATA_SETS, readers
from parapivot.experiments.substitutes.targets import TargetSet

DataFiles = dict[str, dict[str, Path]]  # by data set, and then by role
Labelled = dict[str, Path]  # our own labels, and the texts that they point into


def data_files(folder: Path) -> DataFiles:
    return {name: locate(name, folder) for name in DATA_SETS}


def training_sets(data: DataFiles) -> dict[str, TargetSet]:
    """The only sets on which anything may be fitted or chosen."""
    swords = TargetSet("swords-dev", readers.read_swords(data["swords"]["dev"]))
    return _by_name(_lexsub("coinco-train", data, "coinco", ["test"]), swords)


def sentence_sets(data: DataFiles, labelled: Labelled) -> dict[str, TargetSet]:
    """Those, and our own, in which a word changes its sense far more often than in CoInCo's few documents."""
    real = readers.read_sentences(labelled["sentences"], {name: labelled[name] for name in ("news", "wikipedia")})
    return training_sets(data) | _by_name(TargetSet("sentences", real + readers.read_marked(labelled["synthetic"])))


def development_sets(data: DataFiles) -> dict[str, TargetSet]:
    """The fifth of the training words that `swap` is not fitted on, for choosing defaults."""
    training = training_sets(data)["coinco-train"]
    chosen = is_development(pd.DataFrame({"phrase": training.phrases}))
    return _by_name(TargetSet("coinco-development", list(compress(training.targets, chosen))))


def held_out_sets(data: DataFiles) -> dict[str, TargetSet]:
    """The sets for testing whole lists."""
    groups = readers.read_mwls1(data["mwls1"]["targets"])

    def mwls1(name: str, *chosen: str) -> TargetSet:
        return TargetSet(name, [target for group in chosen for target in groups.get(group, [])])

    return _by_name(
        TargetSet("benchls", readers.read_benchls(data["benchls"]["targets"])),
        mwls1("mwls1-words", "BIBLE1", "BIOMED1", "EUROPARL1"),
        mwls1("mwls1-words-outside-europarl", "BIBLE1", "BIOMED1"),
        mwls1("mwls1-phrases-outside-europarl", "BIBLE2", "BIBLE3", "BIOMED2", "BIOMED3"),
        mwls1("mwls1-phrases-in-europarl", "EUROPARL2", "EUROPARL3"),
        _lexsub("semeval-2007", data, "semeval", ["trial", "test"]),
        TargetSet("swords-test", readers.read_swords(data["swords"]["test"])),
        _lexsub("coinco-held-out", data, "coinco", ["dev"]),
    )


def judged_sets(data: DataFiles) -> dict[str, TargetSet]:
    """For testing only: one set of candidates, judged for grammar and for meaning."""
    path = data["substitution-judgments"]["judgments"]
    return _by_name(
        TargetSet("judgments-grammar", readers.read_substitution_judgments(path, "grammar")),
        TargetSet("judgments-meaning", readers.read_substitution_judgments(path, "meaning")),
    )


def _lexsub(name: str, data: DataFiles, source: str, parts: list[str]) -> TargetSet:
    files = data["lexsub"]
    sentences = [files[f"{source}-{part}"] for part in parts]
    return TargetSet(name, readers.read_lexsub(sentences, files[f"{source}-gold"], files[f"{source}-candidates"]))


def _by_name(*sets: TargetSet) -> dict[str, TargetSet]:
    return {each.name: each for each in sets}
