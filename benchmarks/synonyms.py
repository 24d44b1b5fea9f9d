"""The precision of a lexicon's synonym rules, and of each ranker's first choice, from a rater's labels.

    python benchmarks/synonyms.py LEXICON LABELS.tsv

If the labels do not exist, this writes them as a blind sheet: fill `synonym` with 1 or 0, and run it again.
"""

import random
import sys
import tempfile
from pathlib import Path

import pandas as pd
from harness import PARAPIVOT, run
from scipy.stats import binomtest

from parapivot import Lexicon
from parapivot.experiments.statistics.results import read_table

SAMPLE = 100
RANKERS = ["bip", "ppdb", "mipa"]


def exported(lexicon: str) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as scratch:
        run(*PARAPIVOT, "export", "--format", "tsv", "--filter", "--lexicon", lexicon, "--out", f"{scratch}/tsv")
        return read_table(Path(scratch, "tsv"))[["phrase", "paraphrase"]]


def main(lexicon: str, labels: Path) -> None:
    rules, opened = exported(lexicon), Lexicon.open(lexicon)
    phrases = random.Random(2).sample(sorted(set(rules["phrase"])), SAMPLE)
    samples = {"rules": rules[rules["phrase"].isin(phrases)]}
    for method in RANKERS:  # unfiltered, as `lookup` gives them
        firsts = [opened.lookup(phrase, method, 1)[0].paraphrase for phrase in phrases]
        samples[f"first by {method}"] = pd.DataFrame({"phrase": phrases, "paraphrase": firsts})
    if not labels.exists():
        sheet = pd.concat(samples.values()).drop_duplicates().sample(frac=1, random_state=1)
        sheet.assign(synonym="").to_csv(labels, sep="\t", index=False)
        return
    print(f"{rules['phrase'].nunique():,} rules with {len(rules):,} pairs")
    rated = {name: sample.merge(read_table(labels), how="left") for name, sample in samples.items()}
    if any(table["synonym"].isna().any() for table in rated.values()):
        sys.exit(f"{labels} lacks some of this lexicon's sample.")
    outcomes = {name: table["synonym"] for name, table in rated.items()}
    outcomes = {"pairs of the rules": outcomes.pop("rules")} | outcomes
    outcomes["rules with every pair right"] = rated["rules"].groupby("phrase")["synonym"].min()
    for name, right in outcomes.items():
        low, high = binomtest(int(right.sum()), len(right)).proportion_ci(method="wilson")
        print(f"{name}\t{right.sum():.0f} of {len(right)}\t{right.mean():.2f} [{low:.2f}, {high:.2f}]")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
