"""Time and memory of the papers' run without parsing, CBOW and the learned ranker, at three sizes of corpus.

The monolingual text is cut in the same proportion as the bitext. Each size starts with an empty cache.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from harness import data
from workflow_runs import measure

from parapivot.core.lines import read_lines

PAPERS = "workflow/experiments/papers.yaml"
SETTINGS = {"methods": ["bip", "bip_kn", "monods", "ppdb", "pmi"], "reports": ["chan2011"]}
SLICES = [20_000, 200_000]
TARGET_MINUTES, TARGET_MB = 20, 6000


def main(folder: Path) -> None:
    pairs = sum(1 for _ in read_lines(data("europarl-fr-en")["target"]))
    lines = {name: sum(1 for _ in read_lines(data(name)["text"])) for name in ("news", "wikipedia")}
    print("pairs", "rule", "jobs", "seconds", "peak_mb", sep="\t")
    for size in [*SLICES, pairs]:
        corpora = {
            "bitexts": [{"dataset": "europarl-fr-en", "max_pairs": size}],
            "monolingual": [{"dataset": name, "max_lines": count * size // pairs} for name, count in lines.items()],
        }
        lexicon = measure("lexicon", SETTINGS | (corpora if size < pairs else {}), folder / str(size), PAPERS)
        for row in lexicon.rules.itertuples():
            print(size, row.rule, row.jobs, row.seconds, row.peak_mb, sep="\t")
        print(
            size,
            "whole lexicon",
            lexicon.rules["jobs"].sum(),
            round(lexicon.seconds),
            lexicon.peak_mb,
            sep="\t",
            flush=True,
        )
    tables = measure("chan2011", SETTINGS, folder / str(pairs), PAPERS)
    print(pairs, "then chan2011", "", round(tables.seconds), tables.peak_mb, sep="\t")
    minutes, peak = (lexicon.seconds + tables.seconds) / 60, max(lexicon.peak_mb, tables.peak_mb)
    print(f"{minutes:.1f} minutes (target {TARGET_MINUTES}), {peak} MB (target {TARGET_MB})", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a new folder in which the runs stay")
    if keep := parser.parse_args().keep:
        keep.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        main(keep.absolute() if keep else Path(scratch))
