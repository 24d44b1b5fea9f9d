"""Does augmenting help a classifier? TF-IDF and logistic regression on Banking77, from 5 examples of each class.

    python benchmarks/augmenting.py > results/augmenting.tsv

It needs scikit-learn, and for nlpaug NLTK with its WordNet and tagger. Every method adds three texts for each example.
Each seed draws other examples, and the 95% intervals are of the mean over the seeds, by Student's t.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd
from harness import PARAPIVOT, data, run
from scipy.stats import ttest_1samp
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

EXAMPLES, VARIANTS, SEEDS = 5, 3, range(1, 11)
SYNTHETIC = Path(__file__).parents[1] / "labels" / "rewrite" / "intents.tsv"


def rewritten(rows: pd.DataFrame, seed: int, *options: str) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as scratch:
        rows.to_csv(table := Path(scratch, "train.csv"), index=False)
        arguments = "--column", "text", "--variants", VARIANTS, "--seed", seed, *options
        run(*PARAPIVOT, "rewrite", table, *arguments, out=Path(scratch, "out.csv"))
        return pd.read_csv(Path(scratch, "out.csv"), keep_default_na=False)


def by_nlpaug(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """With its own defaults, which change three words in ten."""
    from nlpaug.augmenter.word import SynonymAug
    from nlpaug.util import Randomness

    Randomness.seed(seed)
    copies = pd.concat([rows] * VARIANTS)
    return copies.assign(text=SynonymAug(aug_src="wordnet").augment(copies["text"].tolist()))


METHODS: dict[str, Callable[[pd.DataFrame, int], pd.DataFrame]] = {
    "none": lambda rows, _: rows[:0],
    "duplication": lambda rows, _: pd.concat([rows] * VARIANTS),
    "rewrite": rewritten,
    "rewrite --rate 0.3": lambda rows, seed: rewritten(rows, seed, "--rate", "0.3"),
    "nlpaug": by_nlpaug,
}


def accuracies(pool: pd.DataFrame, test: pd.DataFrame | None, seed: int) -> dict[str, float]:
    """Without `test`, on the rest of the pool."""
    rows, found = pool.groupby("category").sample(EXAMPLES, random_state=seed), {}
    test = pool.drop(rows.index) if test is None else test
    for name, added in METHODS.items():
        train = pd.concat([rows, added(rows, seed)])
        model = make_pipeline(TfidfVectorizer(), LogisticRegression(max_iter=1000)).fit(
            train["text"], train["category"]
        )
        found[name] = 100 * model.score(test["text"], test["category"])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--development", action="store_true", help="use synthetic intents, for choosing defaults")
    if parser.parse_args().development:
        pool, test = pd.read_csv(SYNTHETIC, sep="\t"), None
    else:
        pool, test = (pd.read_csv(data("banking77")[part]) for part in ("train", "test"))
    table, rows = pd.DataFrame(map(partial(accuracies, pool, test), SEEDS)), []
    for name, own in table.items():
        rows.append({"method": name, "seeds": len(own), "accuracy": own.mean()})
        for baseline in sorted({"none", "duplication"} - {name}):
            low, high = ttest_1samp(gains := own - table[baseline], 0).confidence_interval()
            rows[-1] |= {f"over_{baseline}": gains.mean(), f"over_{baseline}_low": low, f"over_{baseline}_high": high}
    pd.DataFrame(rows).to_csv(sys.stdout, sep="\t", index=False, float_format="%.2f")


if __name__ == "__main__":
    main()
