"""Alignment of the Hansards: time and error rate, beside fast_align and eflomal."""

import tempfile
from pathlib import Path

from harness import PARAPIVOT, arguments, data, hansards, race, report, run, write_lines

from parapivot.core.lines import read_lines

TARGET_SPEEDUP = 10
TARGET_AER = 6.0


def links_in(path: Path, marks: str = "-") -> set[tuple[int, str]]:
    lines = enumerate(read_lines(path))
    return {(n, link.replace("?", "-")) for n, line in lines for link in line.split() if any(m in link for m in marks)}


def error_rate(links: set[tuple[int, str]]) -> float:
    """AER (Och & Ney 2003) in percent, on the test pairs, which come first."""
    gold = data("hansards-fr-en")["test-gold"]
    sure, possible = links_in(gold), links_in(gold, "-?")
    last = max(number for number, _ in possible)
    links = {link for link in links if link[0] <= last}
    return 100 * (1 - (len(links & sure) + len(links & possible)) / (len(links) + len(sure)))


def main(folder: Path) -> None:
    options = arguments(
        __doc__, fast_align="the folder with fast_align and atools", eflomal="the program eflomal-align"
    )
    bitext = hansards(folder)
    pairs = zip(read_lines(folder / "pivot"), read_lines(folder / "target"), strict=True)
    joined = write_lines(folder / "joined", [f"{pivot or '.'} ||| {target or '.'}" for pivot, target in pairs])
    forward, reverse = folder / "forward", folder / "reverse"

    def fast_align() -> None:
        run(options.fast_align / "fast_align", "-i", joined, "-d", "-o", "-v", out=forward)
        run(options.fast_align / "fast_align", "-i", joined, "-d", "-o", "-v", "-r", out=reverse)
        run(options.fast_align / "atools", "-i", forward, "-j", reverse, "-c", "intersect", out=folder / "fast_align")

    def eflomal() -> None:
        run(options.eflomal, "-i", joined, "-f", folder / "eflomal", "-r", folder / "eflomal-reverse", "--overwrite")

    contenders = {"parapivot": lambda: run(*PARAPIVOT, "align", *bitext, "--out", folder / "parapivot")}
    contenders |= {peer.__name__: peer for peer in (fast_align, eflomal) if getattr(options, peer.__name__)}
    seconds = race(contenders, options.repeats)
    links = {name: links_in(folder / name) for name in contenders}
    if options.eflomal:  # the intersection gives both peers their lowest error
        links["eflomal"] &= links_in(folder / "eflomal-reverse")
    notes = {name: f"AER {error_rate(found):.2f}" for name, found in links.items()}
    notes["parapivot"] += f" ({TARGET_AER}: {'met' if error_rate(links['parapivot']) <= TARGET_AER else 'missed'})"
    report(seconds, TARGET_SPEEDUP, notes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
