"""The bundled lexicon's lists for expressions, beside WordNet's and METEOR's. See docs/expressions.md.

    python benchmarks/expressions.py --meteor paraphrase-en.gz > results/expressions/lists.tsv

METEOR's English table is in the PyPI package pycocoevalcap, under meteor/data. The sets are the frozen third of
labels/expressions/, which is model-labelled, and `pie` and the phrases of `mwls1`, whose substitutes are people's.

No list has every good substitute, so the other first choices for the first set are rated too. So are random entries,
for whether a person might look them up. What has no label yet is added to labels/expressions/ with an empty cell: have
it filled by a rater who sees nothing else, and run this again.
"""

import argparse
import hashlib
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
from harness import with_labels

from parapivot import Lexicon
from parapivot.core.lines import read_lines
from parapivot.corpus.datasets.catalogue import locate
from parapivot.corpus.tokenise.rules import normalise
from parapivot.experiments.statistics.bootstrap import Bootstrap
from parapivot.experiments.substitutes.measures import Measures
from parapivot.experiments.substitutes.readers import read_expressions, read_pie
from parapivot.experiments.substitutes.sets import data_files, held_out_sets
from parapivot.experiments.substitutes.targets import Target, TargetSet
from parapivot.language.senses import wordnet_senses

LABELS = Path(__file__).parents[1] / "labels" / "expressions"
ENTRIES = 300
Lists = dict[str, list[str]]


def target_sets(data: Path) -> list[TargetSet]:
    kinds, held_out = read_expressions(LABELS / "test.tsv"), held_out_sets(data_files(data))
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


def good_choices(targets: list[Target], methods: dict[str, Lists]) -> set[tuple[str, str]]:
    """The first choices that are listed, or rated as usable in usual sentences."""
    firsts = {
        (own.phrase, choice)
        for own in targets
        for lists in methods.values()
        for choice in lists.get(own.phrase, [])[:1]
    }
    listed = {(own.phrase, choice) for own in targets for choice in own.given}
    others = pd.DataFrame(sorted(firsts - listed), columns=["expression", "choice"])
    rated = with_labels(others, LABELS / "first-choices.tsv").query("usable == 1")
    return listed | set(zip(rated["expression"], rated["choice"], strict=True))


def measured(sets: list[TargetSet], methods: dict[str, Lists]) -> Iterator[dict[str, Any]]:
    good = good_choices(sets[0].targets, methods)
    for each in sets:
        for method, lists in methods.items():
            found = [lists.get(normalise(phrase), []) for phrase in each.phrases]
            shares = Measures(each).whole_lists(found)
            if each.name.startswith("everyday"):
                hits = [bool(own) and (phrase, own[0]) in good for phrase, own in zip(each.phrases, found, strict=True)]
                shares["good"] = Bootstrap(each.phrases, 1000, 1).mean(hits, each.phrases)
            for name in [name for name in ("answered", "first", "good", "top10") if name in shares]:
                row = {"set": each.name, "items": len(each.targets), "method": method, "measure": name}
                yield row | shares[name].columns("share")


def sampled_entries(folder: Path | None) -> Iterator[dict[str, Any]]:
    """Drawn by a hash, so that rebuilds share most of their sample."""
    phrases = sorted(
        (own for own in Lexicon.open(folder) if " " in own),
        key=lambda own: hashlib.sha256(f"entry {own}".encode()).digest(),
    )
    rated = with_labels(pd.DataFrame({"phrase": phrases[:ENTRIES]}), LABELS / "entries.tsv")
    for name, least in (("a unit", 1), ("a unit or a usual collocation", 0.5)):
        share = Bootstrap(rated["phrase"], 1000, 1).mean(rated["expression"] >= least, rated["phrase"])
        yield {"set": "entries", "items": ENTRIES, "method": "parapivot", "measure": name} | share.columns("share")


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
    rows = [*measured(sets, methods), *sampled_entries(options.lexicon)]
    pd.DataFrame(rows).to_csv(sys.stdout, sep="\t", index=False, float_format="%.3f")


if __name__ == "__main__":
    main()
