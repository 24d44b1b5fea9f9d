"""Online LSH of the same events at 512 bits, beside Jerboa. Both read them as text and write the signatures."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import numpy as np
from harness import CORES, arguments, data, race, report, run

from parapivot.core.lines import read_lines
from parapivot.corpus.tokenise.corpus import tokenise

TARGET_SPEEDUP = 20
BITS, POOL = 512, 10_000
SENTENCES, MIN_COUNT = 1_000_000, 5


def write_events(folder: Path) -> list[Path]:
    """The neighbours of the frequent words and bigrams of part of Europarl, with their counts: one file a core."""
    import pandas as pd

    text = tokenise(list(islice(read_lines(data("europarl-fr-en")["target"]), SENTENCES))).lowercased()
    starts, lengths = text.ngrams(2)
    inside = (starts > 0) & (starts + lengths < len(text.tokens))
    starts, lengths = starts[inside], lengths[inside]
    phrases = text.phrases(starts, lengths).dictionary_encode()
    ids, words = phrases.indices.to_numpy(), np.array(text.vocabulary.to_pylist(), object)
    spans = pd.DataFrame({"phrase": ids, "L": text.tokens[starts - 1], "R": text.tokens[starts + lengths]})
    spans = spans[np.bincount(ids)[ids] >= MIN_COUNT]
    sides = {side: spans.groupby(["phrase", side]).size().reset_index(name="count") for side in "LR"}
    events = pd.concat(rows.assign(feature=(side + words)[rows[side]]) for side, rows in sides.items())
    events = events.sort_values("phrase", kind="stable")[["phrase", "feature", "count"]]
    paths = [folder / f"events{core}" for core in range(CORES)]
    for core, path in enumerate(paths):
        own = events[events["phrase"] % CORES == core]
        own = own.assign(phrase=phrases.dictionary.take(own["phrase"].to_numpy()).to_pylist())
        own.to_csv(path, sep="\t", header=False, index=False, quoting=3)
    return paths


def main(folder: Path) -> None:
    options, here = arguments(__doc__, jerboa="Jerboa's jar, or the folder of its classes"), Path(__file__).parent
    files = write_events(folder)

    def parapivot() -> None:
        run(sys.executable, here / "sign.py", BITS, POOL, *files, out=folder / "parapivot.bits")

    def jerboa() -> None:
        """It has one thread, so each core gets a process and its share of the phrases."""
        java = [
            "java",
            "-Xmx8g",
            f"-DSLSH.numBits={BITS}",
            f"-DSLSH.poolSize={POOL}",
            "-cp",
            f"{options.jerboa}:{folder}",
        ]
        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(lambda path: run(*java, "Sign", path, out=folder / f"jerboa-{path.name}.bits"), files))

    contenders = {"parapivot": parapivot}
    if options.jerboa:
        run("javac", "-cp", options.jerboa, "-d", folder, here / "Sign.java")
        contenders["jerboa"] = jerboa
    seconds, events = race(contenders, options.repeats), sum(path.read_bytes().count(b"\n") for path in files)
    signed = {name: sum(path.stat().st_size for path in folder.glob(f"{name}*.bits")) * 8 // BITS for name in seconds}
    report(
        seconds, TARGET_SPEEDUP, {name: f"{events:,} events, {count:,} signatures" for name, count in signed.items()}
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
