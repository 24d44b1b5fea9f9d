"""How often a build's first choice is usable, beside an older parapivot's, from a blind sheet. See docs/swap.md.

python benchmarks/first_choices.py draw NEW OLD FOLDER    # NEW and OLD each hold one lexicon for each build
python benchmarks/first_choices.py measure FOLDER         # once FOLDER/model-labels.tsv is filled
"""

import argparse
from pathlib import Path

import pandas as pd

from parapivot import Lexicon
from parapivot.experiments.statistics.bootstrap import Bootstrap
from parapivot.experiments.statistics.results import read_table, write_table
from parapivot.lexicon.stored import StoredLexicon
from parapivot.scores.swap.vocabulary import Vocabulary

WORDS = 300
MIN_COUNT = 5
SEED = 1


def content_words(lexicon: Path) -> list[str]:
    """Drawn evenly from the distinct words of the bitext, whether or not they have an entry."""
    vocabulary = Vocabulary.load(StoredLexicon.open(lexicon).inputs()["profiles"] / "vocabulary.parquet")
    words = vocabulary.words.filter(vocabulary.is_content & (vocabulary.occurrences >= MIN_COUNT)).to_pylist()
    return pd.Series(sorted(words)).sample(WORDS, random_state=SEED).tolist()


def draw(new: Path, old: Path, folder: Path) -> None:
    rows = []
    for build in sorted(path.parent.name for path in new.glob("*/lexicon.json") if path.parent.suffix != ".private"):
        words = content_words(new / build)
        for system, root in ("new", new), ("old", old):
            lists = Lexicon.open(root / build).lookup_many(words, top=1)
            for number, (word, found) in enumerate(zip(words, lists, strict=True), 1):
                choice = found[0].paraphrase if found else None
                rows.append({"build": build, "draw": number, "word": word, "system": system, "choice": choice})
    choices = pd.DataFrame(rows)
    sheet = choices.dropna()[["build", "word", "choice"]].drop_duplicates().sample(frac=1, random_state=SEED)
    folder.mkdir(parents=True, exist_ok=True)
    write_table(folder / "choices.tsv", choices)
    write_table(folder / "model-labels.tsv", sheet.sort_values("build", kind="stable").assign(usable=None))


def measure(folder: Path) -> None:
    choices = read_table(folder / "choices.tsv").merge(read_table(folder / "model-labels.tsv"), how="left")
    if choices["usable"].isna().ne(choices["choice"].isna()).any():
        raise SystemExit("Give every row of model-labels.tsv a `usable` of 1 or 0.")
    rows = []
    for words in 100, WORDS:
        for (build, system), own in choices[choices["draw"] <= words].groupby(["build", "system"]):
            answered = own.dropna()
            usable = Bootstrap(answered["word"], 1000, SEED).mean(answered["usable"], answered["word"])
            row = {"build": build, "system": system, "words": words, "answered": len(answered)}
            rows.append(row | {"usable_answers": int(answered["usable"].sum())} | usable.columns("share"))
    write_table(folder / "usable.tsv", rows)
    print(pd.DataFrame(rows).round(2).to_string(index=False))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["draw", "measure"])
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    {"draw": draw, "measure": measure}[arguments.step](*arguments.folders)
