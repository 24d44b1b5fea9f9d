"""Which targets may be trained on, and which only tested on.

SWORDS was cut from CoInCo crosswise: its test set lies in `coinco_dev`, and its dev set in `coinco_test`.
So CoInCo's two files serve against their names.
"""

from pathlib import Path

from parapivot.corpus.datasets.catalogue import locate
from parapivot.experiments.substitutes import readers
from parapivot.experiments.substitutes.targets import TargetSet


def training_sets(data: Path) -> dict[str, TargetSet]:
    """The only sets on which anything may be fitted or chosen. `data` is the data folder."""
    swords = TargetSet("swords-dev", readers.read_swords(locate("swords", data)["dev"]))
    return _by_name(_lexsub("coinco-train", data, "coinco", ["test"]), swords)


def held_out_sets(data: Path) -> dict[str, TargetSet]:
    """The sets for testing whole lists."""
    groups = readers.read_mwls1(locate("mwls1", data)["targets"])

    def mwls1(name: str, *chosen: str) -> TargetSet:
        return TargetSet(name, [target for group in chosen for target in groups.get(group, [])])

    return _by_name(
        TargetSet("benchls", readers.read_benchls(locate("benchls", data)["targets"])),
        mwls1("mwls1-words", "BIBLE1", "BIOMED1", "EUROPARL1"),
        mwls1("mwls1-words-outside-europarl", "BIBLE1", "BIOMED1"),
        mwls1("mwls1-phrases-outside-europarl", "BIBLE2", "BIBLE3", "BIOMED2", "BIOMED3"),
        mwls1("mwls1-phrases-in-europarl", "EUROPARL2", "EUROPARL3"),
        _lexsub("semeval-2007", data, "semeval", ["trial", "test"]),
        TargetSet("swords-test", readers.read_swords(locate("swords", data)["test"])),
        _lexsub("coinco-held-out", data, "coinco", ["dev"]),
    )


def judged_sets(data: Path) -> dict[str, TargetSet]:
    """For testing only: one set of candidates, judged for grammar and for meaning."""
    path = locate("substitution-judgments", data)["judgments"]
    return _by_name(
        TargetSet("judgments-grammar", readers.read_substitution_judgments(path, "grammar")),
        TargetSet("judgments-meaning", readers.read_substitution_judgments(path, "meaning")),
    )


def _lexsub(name: str, data: Path, source: str, parts: list[str]) -> TargetSet:
    files = locate("lexsub", data)
    sentences = [files[f"{source}-{part}"] for part in parts]
    return TargetSet(name, readers.read_lexsub(sentences, files[f"{source}-gold"], files[f"{source}-candidates"]))


def _by_name(*sets: TargetSet) -> dict[str, TargetSet]:
    return {each.name: each for each in sets}
