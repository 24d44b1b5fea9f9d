"""How often a build's first choice is usable, by a model's labels in labels/first-choices/. See docs/swap.md.

    python benchmarks/first_choices.py BUILD=LEXICON... > results/first-choices/usable.tsv

Choices that have no label yet are added to the labels with an empty cell: have them filled with 1 or 0 by a rater who
sees nothing else, and run this again.
"""

import argparse
import sys
from pathlib import Path

import pandas as pd
from harness import with_labels

from parapivot import Lexicon
from parapivot.experiments.statistics.bootstrap import Bootstrap
from parapivot.lexicon.stored import StoredLexicon
from parapivot.profile import USAGE
from parapivot.profile.words import Words

LABELS = Path(__file__).parents[1] / "labels" / "first-choices" / "pairs.tsv"
WORDS = 300
MIN_COUNT = 5
SEED = 1


def first_choices(build: str, lexicon: str) -> pd.DataFrame:
    """Of words drawn evenly from the bitext's distinct content words, whether or not they have an entry."""
    known = Words.load(StoredLexicon.open(lexicon).profile(USAGE))
    words = known.texts.filter(known.is_content & (known.counts >= MIN_COUNT)).to_pylist()
    words = pd.Series(sorted(words)).sample(WORDS, random_state=SEED).tolist()
    lists = zip(words, Lexicon.open(lexicon).lookup_many(words, top=1), strict=True)
    return pd.DataFrame({"build": build, "word": word, "choice": own[0].paraphrase} for word, own in lists if own)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lexicons", nargs="+", metavar="BUILD=LEXICON", type=lambda text: text.split("=", 1))
    choices = with_labels(pd.concat(first_choices(*each) for each in parser.parse_args().lexicons), LABELS)
    rows = [
        {"build": build, "words": WORDS, "answered": len(own)}
        | Bootstrap(own["word"], 1000, SEED).mean(own["usable"], own["word"]).columns("usable")
        for build, own in choices.groupby("build")
    ]
    pd.DataFrame(rows).to_csv(sys.stdout, sep="\t", index=False, float_format="%.2f")


if __name__ == "__main__":
    main()
