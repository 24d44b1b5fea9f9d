"""Whether reading and tokenising stay linear: processor time for an input, and for one ten times its size.

The pairs are synthetic. Each awkward text is the only sentence of its file.
"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import polib

from parapivot.core.inputs import Bitext
from parapivot.corpus.bitext.reading import read_pairs
from parapivot.corpus.bitext.sources import corpora
from parapivot.corpus.tokenise.corpus import tokenise

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import bitext_samples as samples

PAIRS = 3_000
MOST_TIMES = 15  # quadratic time would give 100


def pairs(size: int) -> list[tuple[str, str]]:
    return [(f"{en} {n}", f"{de} {n}") for n in range(size // len(samples.PAIRS)) for en, de in samples.PAIRS]


def rows(size: int) -> list[tuple[str, str]]:
    return [("en", "de"), *pairs(size)]


def records(size: int) -> list[dict[str, object]]:
    return [{"translation": {"en": en, "de": de}} for en, de in pairs(size)]


TMX_UNIT = '<tu><tuv xml:lang="en"><seg>{en}</seg></tuv><tuv xml:lang="de"><seg>{de}</seg></tuv></tu>\n'
XLIFF_UNIT = "<trans-unit><source>{en}</source><target>{de}</target></trans-unit>\n"
INPUTS: dict[str, Callable[[int], str | bytes]] = {
    "pairs.tsv": lambda size: samples.table(rows(size), "\t"),
    "pairs.csv": lambda size: samples.table(rows(size)),
    "pairs.xlsx": lambda size: samples.zipped(samples.xlsx_files({"Pairs": rows(size)})),
    "pairs.ods": lambda size: samples.zipped(samples.ods_files(rows(size))),
    "pairs.jsonl": lambda size: samples.json_lines(records(size)),
    "pairs.parquet": lambda size: samples.parquet(records(size)),
    "pairs.tmx": lambda size: f"<tmx><body>{samples.each(TMX_UNIT, pairs(size))}</body></tmx>",
    "pairs.xlf": lambda size: samples.xliff(samples.each(XLIFF_UNIT, pairs(size))),
    "pairs.po": lambda size: samples.po(pairs(size)),
    "pairs.mo": lambda size: polib.pofile(samples.po(pairs(size))).to_binary(),
    "many-files.zip": lambda size: samples.zipped({f"{n}.csv": samples.FILES["a.csv"] for n in range(size // 100)}),
    "initials.tsv": lambda size: f"en\tde\n{'a.' * 10 * size}ab\tb\n",
    "marks.tsv": lambda size: "en\tde\na" + "\u0301\u0316" * 10 * size + "\tb\n",
    "flags.tsv": lambda size: f"en\tde\n{'🇩🇪' * 10 * size}\tb\n",
    "long-string.po": lambda size: samples.po([('a "\n"' * 5 * size, "b")]),
}


def seconds(path: Path, content: str | bytes) -> float:
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    started = time.process_time()
    (corpus,) = corpora(Bitext(files=[str(path)]), "en")
    for targets, pivots in read_pairs(corpus, "en", Counter()):
        tokenise(targets, "en")
        tokenise(pivots, "de")
    return time.process_time() - started


def main() -> None:
    print("input", "seconds", "tenfold_seconds", "times", "target", sep="\t")
    with tempfile.TemporaryDirectory() as scratch:
        for name, make in INPUTS.items():
            _, small, large = (seconds(Path(scratch, name), make(size)) for size in (100, PAIRS, 10 * PAIRS))
            verdict = f"{MOST_TIMES}: {'met' if large <= MOST_TIMES * small else 'missed'}"
            print(name, f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}", verdict, sep="\t")


if __name__ == "__main__":
    main()
