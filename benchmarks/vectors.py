"""Training word vectors on every fifth line of the reproduction's text, against commit 354ec96, which used gensim.

That commit gets one worker, its default and the only number with which it repeats its result. `cos` is the Spearman
correlation with the ratings of ppdb-sample, on the pairs that have vectors.
"""

import sys
import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from harness import CORES, arguments, data, race, report, run

from parapivot.core.lines import read_lines
from parapivot.core.text import Text
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.monolingual.vectors.space import WordVectors, phrase_cosines

EVERY = 5
CORPORA = {"europarl-fr-en": "target", "news": "text", "wikipedia": "text"}
ARGUMENTS = """
import sys
from pathlib import Path
out, *text = map(Path, sys.argv[1:])
settings = dict(file=None, dimensions=200, window=5, epochs=3, min_count=3)
"""
OURS = f"""{ARGUMENTS}
from parapivot.monolingual.vectors.training import Vectors, train_vectors
train_vectors(text, Vectors(**settings), 1, out, {CORES})
"""
RELEASED = f"""{ARGUMENTS}
from parapivot.vectors.jobs import Job, train_vectors
train_vectors(Job(dict(vectors=settings, seed=1), dict(text=text), out, out))
"""


def quality(folder: Path) -> str:
    rows = [line.split("\t") for line in read_lines(data("ppdb-judgments")["ppdb-sample"])]
    phrases = Text.from_lists([phrase.split() for row in rows for phrase in row[2:4]])
    space, firsts = WordVectors.load(folder), np.arange(0, len(phrases), 2)
    cosines = pd.Series(phrase_cosines(space.vectors, space.rows(phrases), phrases.offsets, firsts, firsts + 1))
    ratings = pd.Series([float(row[0]) for row in rows])
    are_words = (phrases.lengths[firsts] == 1) & (phrases.lengths[firsts + 1] == 1)
    return ", ".join(
        f"cos {chosen.corr(ratings, 'spearman'):.3f} on {chosen.count():,} {name}"
        for name, chosen in {"pairs": cosines, "pairs of words": cosines[are_words]}.items()
    )


def main() -> None:
    options = arguments(__doc__, released="a clone of parapivot at 354ec96; it needs gensim installed")
    with tempfile.TemporaryDirectory() as name:
        scratch, words = Path(name), 0
        for corpus, role in CORPORA.items():
            text = tokenise(list(islice(read_lines(data(corpus)[role]), 0, None, EVERY)))
            text.save(scratch / corpus / "target")
            words += len(text.tokens)
        shards = [scratch / corpus for corpus in CORPORA]

        def ours() -> None:
            run(sys.executable, "-c", OURS, scratch / "parapivot", *shards)

        def released() -> None:
            path = f"PYTHONPATH={options.released / 'src'}"
            run("env", path, sys.executable, "-c", RELEASED, scratch / "354ec96", *shards)

        contenders = {"parapivot": ours, "354ec96": released} if options.released else {"parapivot": ours}
        for contender in contenders:
            (scratch / contender).mkdir()
        seconds = race(contenders, options.repeats, warm_up=False)
        print(f"{words:,} words, {CORES} cores")
        report(seconds, 2, {contender: quality(scratch / contender) for contender in contenders})


if __name__ == "__main__":
    main()
