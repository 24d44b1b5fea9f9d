"""Online LSH of the same events at 512 bits, beside Jerboa. Both read the events from one text file."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
from harness import CORES, arguments, race, report, run
from pyarrow import csv

from parapivot.core.arrays import pack
from parapivot.core.keys import phrase_keys
from parapivot.core.parallel import blocks, thread_map
from parapivot.signatures.lsh import Projection, sign

TARGET_SPEEDUP = 20
BITS, POOL = 512, 10_000
SENTENCES = 500_000
COLUMNS = ["phrase", "feature", "count"]


def write_events(path: Path) -> int:
    """The neighbours of the frequent words and bigrams of part of Europarl, each once with its count."""
    from itertools import islice

    import pandas as pd
    from harness import data

    from parapivot.core.lines import read_lines
    from parapivot.tokenise.corpus import tokenise

    text = tokenise(list(islice(read_lines(data("europarl-fr-en")["target"]), SENTENCES))).lowercased()
    starts, lengths = (column[1:-4] for column in text.ngrams(2))
    starts, lengths = starts[starts > 0], lengths[starts > 0]
    spans = pd.DataFrame({"phrase": pd.Categorical(text.phrases(starts, lengths).dictionary_encode().to_pandas())})
    spans = spans.assign(L=text.tokens[starts - 1], R=text.tokens[starts + lengths])
    spans = spans[spans["phrase"].map(spans["phrase"].value_counts()).astype(int) >= 5]
    words = np.array(text.vocabulary.to_pylist(), object)
    tables = [
        spans.groupby(["phrase", side], observed=True).size().rename_axis(COLUMNS[:2]).reset_index() for side in "LR"
    ]
    events = pd.concat([t.assign(feature=side + words[t["feature"]]) for side, t in zip("LR", tables, strict=True)])
    events.sort_values("phrase").to_csv(path, sep="\t", header=False, index=False, quoting=3)
    return len(events)


def sign_file(path: Path) -> None:
    names = pa.dictionary(pa.int32(), pa.string())
    table = csv.read_csv(
        path,
        csv.ReadOptions(column_names=COLUMNS),
        csv.ParseOptions(delimiter="\t", quote_char=False),
        csv.ConvertOptions(column_types={"phrase": names, "feature": names}),
    )
    phrases, features, counts = (column.combine_chunks() for column in table.unify_dictionaries().columns)
    events, counts = pack(phrases.indices.to_numpy(), features.indices.to_numpy()), np.array(counts)
    keys, projection = phrase_keys(features.dictionary), Projection.draw(BITS, POOL, 1)

    def sign_block(rows: slice) -> bytes:
        own = slice(*np.searchsorted(events, [rows.start << 32, rows.stop << 32]))  # they are grouped by phrase
        return sign([(events[own], counts[own])], range(rows.start, rows.stop), keys, projection).bits.tobytes()

    sys.stdout.buffer.writelines(thread_map(sign_block, blocks(len(phrases.dictionary), 20_000), CORES))


def main(folder: Path) -> None:
    options = arguments(__doc__, jerboa="Jerboa's jar, or the folder of its classes")
    events = folder / "events"
    count = write_events(events)
    contenders = {"parapivot": lambda: run(sys.executable, __file__, "sign", events, out=folder / "parapivot")}
    if options.jerboa:
        java = ["java", "-Xmx8g", f"-DSLSH.numBits={BITS}", f"-DSLSH.poolSize={POOL}", "-cp", options.jerboa]
        contenders["Jerboa"] = lambda: run(*java, Path(__file__).with_name("Sign.java"), events, out=folder / "Jerboa")
    seconds = race(contenders, options.repeats)
    notes = {name: f"{count:,} events, {(folder / name).stat().st_size * 8 // BITS:,} signatures" for name in seconds}
    report(seconds, TARGET_SPEEDUP, notes)


if __name__ == "__main__":
    if sys.argv[1:2] == ["sign"]:
        sign_file(Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
