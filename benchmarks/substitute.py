"""Spans a second through `parapivot substitute --input`, start-up included, without and with the language model.

The spans are the 17,418 targets of CoInCo and SemEval-2007, each with our own candidates.
"""

import tempfile
from functools import partial
from pathlib import Path

from harness import PARAPIVOT, arguments, data, race, run, write_lines

from parapivot.experiments.substitutes import readers

#: The options, how many spans are timed (None is all), and how many a second we mean to answer.
RUNS = {"default": ([], None, 500), "pretrained": (["--pretrained"], 300, 5)}


def main() -> None:
    options, files = arguments(__doc__), data("lexsub")
    targets = [
        target
        for source, parts in (("coinco", ["dev", "test"]), ("semeval", ["trial", "test"]))
        for target in readers.read_lexsub(
            [files[f"{source}-{part}"] for part in parts], files[f"{source}-gold"], files[f"{source}-candidates"]
        )
    ]
    print("ranker", "spans", "seconds", "spans_a_second", "target", sep="\t")
    with tempfile.TemporaryDirectory() as scratch:
        one = partial(run, *PARAPIVOT, "substitute", "She was [reluctant] to go.")
        print("one sentence", 1, f"{race({'one': one}, options.repeats)['one']:.1f}", "", "", sep="\t")
        for name, (flags, most, wanted) in RUNS.items():
            lines = ["\t".join(target.span) for target in targets[:most]]
            path = write_lines(Path(scratch, "spans.tsv"), lines)
            one(*flags)  # downloads the model
            many = partial(run, *PARAPIVOT, "substitute", "--input", path, "--json", *flags)
            seconds = race({name: many}, options.repeats, warm_up=False)[name]
            verdict = f"{wanted}: {'met' if len(lines) / seconds >= wanted else 'missed'}"
            print(name, len(lines), f"{seconds:.1f}", f"{len(lines) / seconds:.1f}", verdict, sep="\t")


if __name__ == "__main__":
    main()
