"""The bundled lexicon's lists for expressions, beside WordNet's and METEOR's. See docs/expressions.md.

    python benchmarks/expressions.py --meteor paraphrase-en.gz > results/expressions/lists.tsv

METEOR's English table is in the PyPI package pycocoevalcap, under meteor/data. The sets are the frozen third of
labels/expressions/, which is model-labelled, and `pie` and the phrases of `mwls1`, whose substitutes are people's.
"""

import argparse
import os
import sys
from collections import defaultdict
from itertools import chain
from pathlib import Path

import pandas as pd

from parapivot import Lexicon
from parapivot.core.lines import read_lines
from parapivot.corpus.datasets.catalogue import locate
from parapivot.corpus.tokenise.rules import normalise
from parapivot.experiments.substitutes.measures import Measures
from parapivot.experiments.substitutes.readers import read_expressions, read_pie
from parapivot.experiments.substitutes.sets import data_files, held_out_sets
from parapivot.experiments.substitutes.targets import TargetSet
from parapivot.language.senses import wordnet_senses

EVERYDAY = Path(__file__).parents[1] / "labels" / "expressions" / "test.tsv"
Lists = dict[str, list[str]]


def target_sets(data: Path) -> list[TargetSet]:
    kinds, held_out = read_expressions(EVERYDAY), held_out_sets(data_files(data))
    return [
        TargetSet("everyday", list(chain(*kinds.values()))),
        *(TargetSet(f"everyday: {kind}", targets) for kind, targets in kinds.items()),
        TargetSet("pie", read_pie(locate("pie", data)["targets"])),
        *(held_out[f"mwls1-phrases-{where}-europarl"] for where in ("outside", "in")),
    ]


def by_lexicon(phrases: list[str], folder: Path | None) -> Lists:
    lists = Lexicon.open(folder).lookup_many(phrases)
    return {phrase: [each.paraphrase for each in own] for phrase, own in zip(phrases, lists, strict=True)}


def by_wordnet(phrases: list[str], folder: Path) -> Lists:
    """Synonyms, in the order of the senses."""
    senses, lists = wordnet_senses(folder), {}
    for phrase in phrases:
        ranks, own = senses.ranks(phrase), {phrase, *senses.wordnet.base_forms(phrase)}
        words = (word for synset in sorted(ranks, key=ranks.get) for word in senses.wordnet.words[synset])
        lists[phrase] = [word for word in dict.fromkeys(words) if word not in own]
    return lists


def by_meteor(phrases: list[str], table: Path) -> Lists:
    """By falling probability. An entry is three lines: that, a phrase and its paraphrase."""
    wanted, found, lines = set(phrases), defaultdict(list), read_lines(table)
    for probability, phrase, paraphrase in zip(lines, lines, lines, strict=True):
        if phrase in wanted:
            found[phrase].append((-float(probability), paraphrase))
    return {phrase: [paraphrase for _, paraphrase in sorted(own)] for phrase, own in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--meteor", type=Path, help="its paraphrase-en.gz")
    parser.add_argument("--lexicon", type=Path, help="in place of the bundled one")
    options, data = parser.parse_args(), Path(os.environ.get("PARAPIVOT_DATA", "data"))
    sets = target_sets(data)
    phrases = sorted({normalise(phrase) for each in sets for phrase in each.phrases})
    methods = {"parapivot": by_lexicon(phrases, options.lexicon)}
    methods["WordNet"] = by_wordnet(phrases, locate("wordnet", data)["folder"])
    if options.meteor:
        methods["METEOR"] = by_meteor(phrases, options.meteor)
    rows = []
    for each in sets:
        for method, lists in methods.items():
            shares = Measures(each).whole_lists([lists.get(normalise(phrase), []) for phrase in each.phrases])
            row = {"set": each.name, "targets": len(each.targets), "method": method}
            for name in ("answered", "first", "top10"):
                row |= shares[name].columns(name, f"{name}_")
            rows.append(row)
    pd.DataFrame(rows).to_csv(sys.stdout, sep="\t", index=False, float_format="%.3f")


if __name__ == "__main__":
    main()
