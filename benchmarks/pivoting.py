"""Every phrase's top 50 from 200,000 Europarl pairs, beside a sparse product in blocks followed by top-k."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import CORES, PARAPIVOT, arguments, race, report, run

from parapivot.core.arrays import pack, row_numbers
from parapivot.core.parallel import blocks, thread_map
from parapivot.pivot.candidates import CandidateFinder, frequent_phrases
from parapivot.pivot.probability import pivot_pairs
from parapivot.pivot.table import CountTable

TARGET_SPEEDUP = 3
TOP, MIN_COUNT, PAIRS = 50, 5, 200_000


def with_parapivot(table: CountTable, keys: np.ndarray) -> np.ndarray:
    found = CandidateFinder([table]).best(keys, TOP, CORES)
    return pack(table.rows(keys)[found.phrases], table.rows(found.keys))


def with_scipy(table: CountTable, keys: np.ndarray) -> np.ndarray:
    counts, rows = table.matrix().astype(np.float32), table.rows(keys)
    left = counts[rows].multiply(1 / counts.sum(axis=1)[rows, None]).tocsr()
    right = counts.multiply(1 / counts.sum(axis=0)).T.tocsr()

    def top_of(block: slice) -> np.ndarray:
        product = left[block] @ right
        product.data[product.indices == rows[block][row_numbers(product.indptr)]] = 0
        lists = []
        for row, start, end in zip(rows[block], product.indptr, product.indptr[1:], strict=False):
            scores = product.data[start:end]
            best = np.argpartition(-scores, TOP)[:TOP] if len(scores) > TOP else np.arange(len(scores))
            lists.append(row << 32 | product.indices[start + best[scores[best] > 0]])
        return np.concatenate(lists)

    return np.concatenate(list(thread_map(top_of, blocks(len(rows), 1000), CORES)))


def listed_scores(table: CountTable, path: Path) -> np.ndarray:
    """Each phrase's scores in order. Lists that break a tie for last place differently are still equal."""
    phrases, candidates = np.divmod(np.load(path), 2**32)
    scores = pivot_pairs([table.counts], [phrases], [candidates]).forward
    return scores[np.lexsort((scores, phrases))]


def main(folder: Path) -> None:
    options = arguments(__doc__)
    bitext = f"bitexts=[{{dataset: europarl-fr-en, max_pairs: {PAIRS}}}]"
    settings = [bitext, "methods=[bip]", "judgments=[]", "lexicon.top=1", f"cache={folder / 'cache'}"]
    run(*PARAPIVOT, "run", "lexicon", *(f"--set={setting}" for setting in settings), "--out", folder / "out")
    (table,) = (folder / "out").glob("lexicon/*/phrase_table-*")
    contenders = {
        name: lambda name=name: run(sys.executable, __file__, name, table, folder / f"{name}.npy") for name in PROGRAMS
    }
    seconds = race(contenders, options.repeats)
    ours, theirs = (listed_scores(CountTable(table), folder / f"{name}.npy") for name in PROGRAMS)
    same = ours.shape == theirs.shape and np.allclose(ours, theirs, rtol=1e-4, atol=0)
    report(seconds, TARGET_SPEEDUP, {"scipy": f"{len(theirs):,} pairs; {'the same' if same else 'DIFFERENT'} lists"})


PROGRAMS = {"parapivot": with_parapivot, "scipy": with_scipy}

if __name__ == "__main__":
    if len(sys.argv) == 4 and sys.argv[1] in PROGRAMS:
        source = CountTable(Path(sys.argv[2]))
        np.save(sys.argv[3], PROGRAMS[sys.argv[1]](source, frequent_phrases([source], MIN_COUNT)))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
