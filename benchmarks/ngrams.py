"""Time and memory of signing a fixed lexicon from more and more n-gram counts.

Web 1T is not free, so the counts are those of pieces of the Wikipedia text, written in its format.
"""

import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
from harness import data, write_lines
from workflow_runs import measure

from parapivot.core.arrays import number
from parapivot.core.lines import read_lines
from parapivot.corpus.tokenise.corpus import tokenise

SENTENCES_A_FILE = 50_000
FILES = [2, 16]
SETTINGS = {
    "bitexts": [{"dataset": "europarl-fr-en", "max_pairs": 20_000}],
    "contexts": {"from_bitexts": False},
    "methods": ["bip", "monods"],
    "judgments": [],
}
RULES = ["read_monolingual", "tokenise_monolingual", "unigrams", "count_contexts", "signatures"]


def write_ngrams(sentences: list[str], path: Path) -> int:
    text = tokenise(sentences)
    starts, lengths = text.ngrams(5)
    ids, examples = number(text.keys(starts, lengths))
    rows = zip(text.phrases(starts[examples], lengths[examples]).to_pylist(), np.bincount(ids).tolist(), strict=True)
    write_lines(path, [f"{ngram}\t{count}" for ngram, count in rows])
    return len(examples)


def main(folder: Path) -> None:
    sentences, counts, sizes = read_lines(data("wikipedia")["text"]), folder / "counts", []
    counts.mkdir()
    print("ngrams", "rule", "jobs", "seconds", "peak_mb", sep="\t")
    for files in FILES:
        while len(sizes) < files:
            sizes.append(write_ngrams(list(islice(sentences, SENTENCES_A_FILE)), counts / str(len(sizes))))
        usage = measure("lexicon", SETTINGS | {"monolingual": [{"file": str(counts), "format": "web1t"}]}, folder)
        for row in usage.rules[usage.rules["rule"].isin(RULES)].itertuples():
            print(sum(sizes), row.rule, row.jobs, row.seconds, row.peak_mb, sep="\t", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
