"""Every phrase's top 50 from 200,000 Europarl pairs, beside a sparse product in blocks followed by top-k."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from harness import CORES, PARAPIVOT, arguments, race, report, run
from scipy import sparse

from parapivot.core.arrays import find, offsets_of, ranges, row_numbers
from parapivot.core.parallel import blocks, thread_map
from parapivot.translation.pivot.candidates import CandidateFinder
from parapivot.translation.pivot.probability import pivot_pairs
from parapivot.translation.pivot.table import CountTable

TARGET_SPEEDUP = 3
TOP, PAIRS = 50, 200_000
ROWS_A_BLOCK = 10_000
RESCORED = 100_000

#: The length of each phrase's list, and the lists end to end, as rows of the table.
Lists = tuple[np.ndarray, np.ndarray]


def with_parapivot(folder: Path) -> Lists:
    table = CountTable(folder, CORES)
    keys = table.keys()
    found = CandidateFinder([table], keys).best(TOP, CORES)
    lengths = np.diff(np.searchsorted(found.phrases, np.arange(len(keys) + 1, dtype=np.int32)))
    return lengths, find(keys, found.vocabulary).astype(np.int32)[found.ids]


def with_scipy(folder: Path) -> Lists:
    targets, pivots, joint = pq.read_table(folder / "pairs.parquet", columns=["target_id", "pivot_id", "count"])
    counts = sparse.csr_array((np.array(joint, np.float32), (np.array(targets), np.array(pivots))))
    left = sparse.diags_array(1 / counts.sum(axis=1)).tocsr() @ counts
    right = sparse.diags_array(1 / counts.sum(axis=0)).tocsr() @ counts.T.tocsr()

    def top_of(rows: slice) -> Lists:
        """One more than is wanted, since a phrase is among its own. Short rows need no selecting."""
        product = left[rows] @ right
        sizes = np.diff(product.indptr)
        offsets = offsets_of(sizes.clip(max=TOP + 1))
        cells = ranges(product.indptr[:-1], np.diff(offsets))
        for row in np.flatnonzero(sizes > TOP).tolist():
            start, end = product.indptr[row : row + 2]
            best = np.argpartition(-product.data[start:end], TOP)[: TOP + 1]
            cells[offsets[row] : offsets[row + 1]] = start + best
        owners, ids = row_numbers(offsets), product.indices[cells]
        kept = ids != owners + rows.start
        kept[offsets[1:][np.bincount(owners, kept, len(sizes)) > TOP] - 1] = False
        return np.bincount(owners[kept], minlength=len(sizes)), ids[kept]

    lengths, ids = zip(*thread_map(top_of, blocks(counts.shape[0], ROWS_A_BLOCK), CORES), strict=True)
    return np.concatenate(lengths), np.concatenate(ids)


def compare(folder: Path, ours: Lists, theirs: Lists) -> str:
    """Lists that break a tie for last place differently are equal, so a sample is compared by its exact scores."""
    if not np.array_equal(ours[0], theirs[0]):
        return "DIFFERENT lengths"
    table, lengths = CountTable(folder), ours[0]
    counts, sample = table.counts(table.keys()), np.random.default_rng(1).choice(len(lengths), RESCORED, replace=False)
    phrases, cells = np.repeat(sample, lengths[sample]), ranges(offsets_of(lengths)[sample], lengths[sample])
    scores = [pivot_pairs([counts], phrases, ids[cells]).forward for _, ids in (ours, theirs)]
    same = np.allclose(*(own[np.lexsort((own, phrases))] for own in scores), rtol=1e-4, atol=0)
    return f"{len(lengths):,} phrases, {lengths.sum():,} pairs; {'the same' if same else 'DIFFERENT'} lists"


def main(folder: Path) -> None:
    options = arguments(__doc__)
    bitext = f"bitexts=[{{dataset: europarl-fr-en, max_pairs: {PAIRS}}}]"
    settings = [bitext, "methods=[bip]", "lexicon={top: 1, min_count: 1000}", f"cache={folder / 'cache'}"]
    run(*PARAPIVOT, "run", "lexicon", *(f"--set={setting}" for setting in settings), "--out", folder / "out")
    (table,) = (folder / "out").glob("lexicon/*/phrase_table-*")
    outputs = {name: folder / f"{name}.npy" for name in PROGRAMS}
    contenders = {
        name: lambda name=name: run(sys.executable, __file__, name, table, out=outputs[name]) for name in PROGRAMS
    }
    seconds = race(contenders, options.repeats, lambda name: outputs[name].unlink(missing_ok=True))
    with outputs["parapivot"].open("rb") as ours, outputs["scipy"].open("rb") as theirs:
        verdict = compare(table, (np.load(ours), np.load(ours)), (np.load(theirs), np.load(theirs)))
    report(seconds, TARGET_SPEEDUP, {"scipy": verdict})


PROGRAMS = {"parapivot": with_parapivot, "scipy": with_scipy}

if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] in PROGRAMS:
        for array in PROGRAMS[sys.argv[1]](Path(sys.argv[2])):
            np.save(sys.stdout.buffer, array)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
