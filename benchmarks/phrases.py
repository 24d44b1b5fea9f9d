"""A phrase table of the Hansards at length 4, as Moses text, beside Moses' own programs."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import PARAPIVOT, arguments, hansards, race, report, run, write_lines

from parapivot.core.lines import read_lines

TARGET_SPEEDUP = 10


def moses(programs: Path, get_lexical: Path, folder: Path) -> None:
    """Steps 4 to 6 of Moses' training, without compression, and in parallel wherever they are independent."""
    target, pivot, links = (folder / name for name in ("target", "pivot", "links"))

    def half(ending: str, table: str, *flags: str) -> None:
        run("sort", "-S", "2G", "-o", folder / f"sorted{ending}", folder / f"extract{ending}")
        run(programs / "score", folder / f"sorted{ending}", folder / table, folder / f"half{ending}", *flags)
        if flags:
            run("sort", "-S", "2G", "-o", folder / f"half{ending}", folder / f"half{ending}")

    with ThreadPoolExecutor(2) as pool:
        lexical = pool.submit(run, "perl", get_lexical, pivot, target, links, folder / "lex")
        run(programs / "extract", target, pivot, links, folder / "extract", 4)
        lexical.result()
        inverse = pool.submit(half, ".inv", "lex.e2f", "--Inverse")
        half("", "lex.f2e")
        inverse.result()
    run(programs / "consolidate", folder / "half", folder / "half.inv", folder / "moses.txt")


def clear(folder: Path, program: str) -> None:
    """No run pays for replacing an earlier one's files. Moses' script also does nothing while its tables exist."""
    for pattern in ("lex.*", "extract*", "sorted*", "half*", "ours.txt" if program == "parapivot" else "moses.txt"):
        for path in folder.glob(pattern):
            path.unlink()


def compare(ours: Path, theirs: Path) -> str:
    rows = different = 0
    largest = 0.0
    for first, second in zip(*([line.split(" ||| ") for line in read_lines(p)] for p in (ours, theirs)), strict=True):
        rows += 1
        different += first[:2] + first[3:5] != second[:2] + second[3:5]
        largest = max(
            largest, *(abs(float(a) - float(b)) for a, b in zip(first[2].split(), second[2].split(), strict=True))
        )
    return f"{rows:,} rows; {different} differ in phrases, links or counts; scores differ by {largest:.1g} at most"


def main(folder: Path) -> None:
    options = arguments(__doc__, moses="the folder with extract, score and consolidate", get_lexical="get-lexical.perl")
    bitext = hansards(folder)
    run(*PARAPIVOT, "align", *bitext, "--out", folder / "links")
    # Moses counts the words of pairs that have no links, and reads some characters as markup.
    sides = {name: list(read_lines(folder / name)) for name in ("target", "pivot", "links")}
    kept = [n for n, row in enumerate(zip(*sides.values(), strict=True)) if row[2] and not {*"<>|[]"} & {*"".join(row)}]
    for name, lines in sides.items():
        write_lines(folder / name, [lines[n] for n in kept])

    ours = [*PARAPIVOT, "phrases", *bitext, "--links", folder / "links", "--out", folder / "ours.txt"]
    contenders = {"parapivot": lambda: run(*ours)}
    if options.moses:
        contenders["Moses"] = lambda: moses(options.moses, options.get_lexical, folder)
    seconds = race(contenders, options.repeats, lambda program: clear(folder, program))
    report(
        seconds, TARGET_SPEEDUP, {"Moses": compare(folder / "ours.txt", folder / "moses.txt")} if options.moses else {}
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
