"""Recall and precision of the synonyms file, for each preset, by a model's labels in labels/synonyms/.

    python benchmarks/synonyms.py medical=LEXICON gettext=LEXICON > results/synonyms/presets.tsv

Both lexicons are default builds: from the medical abstracts, and from the French and German catalogues of the Debian
packages in results/synonyms/packages.tsv.

Recall is on the `report` half of the needed pairs. Precision is on 100 rules drawn at random, and a rule is wrong if
any of its pairs is. Pairs that have no label yet are added to the labels with an empty cell: have them filled by a
rater who sees nothing else, and run this again. The labels are:

    useful      someone who searches this domain for one side wants documents with the other
    harmless    the same meaning, but hardly anyone would search for it
    wrong       another meaning, or a term cut short: it would bring in unrelated documents
    opposite    an opposite, or a sibling such as mean and median
"""

import argparse
import hashlib
import sys
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
from harness import PARAPIVOT, run, with_labels
from scipy.stats import binomtest

from parapivot.experiments.statistics.results import read_table
from parapivot.export.presets import PRESETS

FOLDER = Path(__file__).parents[1] / "labels" / "synonyms"
LABELS = FOLDER / "report.tsv"
SAMPLE = 100
Rules = dict[str, list[str]]


def exported(lexicon: str, preset: str) -> Rules:
    with tempfile.TemporaryDirectory() as scratch:
        run(*PARAPIVOT, "export", "--format", "solr", "--preset", preset, "--lexicon", lexicon, "--out", f"{scratch}/s")
        return read_rules(Path(scratch, "s"))


def read_rules(path: Path) -> Rules:
    lines = (line.partition(" => ") for line in path.read_text(encoding="utf-8").splitlines())
    return {phrase: others.replace("\\, ", "\\,").split(", ")[1:] for phrase, _, others in lines}


def terms(phrase: str) -> str:
    """As an engine reads it."""
    return " ".join(phrase.lower().replace("-", " ").split())


def needed_pairs(corpus: str, half: str, rules: Rules) -> pd.DataFrame:
    """With whether each is `found`. Those that differ only by a hyphen for a space need no rule, and are left out."""
    pairs = {(terms(phrase), terms(other)) for phrase, others in rules.items() for other in others}
    needed = read_table(FOLDER / f"needed-{corpus}.tsv")
    needed[["phrase", "paraphrase"]] = needed[["phrase", "paraphrase"]].map(terms)
    needed = needed[(needed["half"] == half) & (needed["phrase"] != needed["paraphrase"])]
    sides = zip(needed["phrase"], needed["paraphrase"], strict=True)
    return needed.assign(found=[pair in pairs or pair[::-1] in pairs for pair in sides])


def sampled_pairs(corpus: str, rules: Rules) -> pd.DataFrame:
    """Drawn by a hash, so that presets and rebuilds share most of their sample, and its labels."""
    phrases = sorted(rules, key=lambda phrase: hashlib.sha256(f"report {phrase}".encode()).digest())[:SAMPLE]
    rows = [(corpus, phrase, *sorted((phrase, other))) for phrase in phrases for other in rules[phrase]]
    return pd.DataFrame(rows, columns=["corpus", "rule", "phrase", "paraphrase"])


def share(name: str, outcomes: pd.Series) -> dict[str, Any]:
    low, high = binomtest(int(outcomes.sum()), len(outcomes)).proportion_ci(method="wilson")
    return {"measure": name, "count": outcomes.sum(), "of": len(outcomes), "low": low, "high": high}


def measures(needed: pd.DataFrame, sample: pd.DataFrame) -> list[dict[str, Any]]:
    def rules_with(*labels: str) -> pd.Series:
        return sample["label"].isin(labels).groupby(sample["rule"]).any()

    wrong = rules_with("wrong", "opposite")
    return [
        share("needed pairs found", needed["found"]),
        *(share(f"needed pairs found: {kind}", pairs["found"]) for kind, pairs in needed.groupby("kind")),
        share("rules not wrong", ~wrong),
        share("rules useful", rules_with("useful") & ~wrong),
        share("rules with an opposite or sibling", rules_with("opposite")),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lexicons", nargs="+", metavar="CORPUS=LEXICON", type=lambda text: text.split("=", 1))
    files = {
        (corpus, preset): exported(lexicon, preset)
        for corpus, lexicon in parser.parse_args().lexicons
        for preset in PRESETS
    }
    samples = [sampled_pairs(corpus, rules) for (corpus, _), rules in files.items()]
    labels = with_labels(pd.concat(samples).drop(columns="rule").drop_duplicates(), LABELS)
    rows = [
        {"corpus": corpus, "preset": preset, "rules": len(rules)} | measure
        for ((corpus, preset), rules), sample in zip(files.items(), samples, strict=True)
        for measure in measures(needed_pairs(corpus, "report", rules), sample.merge(labels))
    ]
    pd.DataFrame(rows).to_csv(sys.stdout, sep="\t", index=False, float_format="%.2f")


if __name__ == "__main__":
    main()
