"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

Cores = Annotated[int, Option(min=1, metavar="N", help="How many cores to use.")]
Tokenized = Annotated[bool, Option("--tokenized", help="The text is tokenised: split it at spaces only.")]
Language = Annotated[str, Option(metavar="CODE", help="The language to paraphrase.")]
PivotLanguage = Annotated[str | None, Option(metavar="CODE", help="The other language, if the files do not tell.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The files' encoding, if it is not UTF-8.")]
Assignments = Annotated[
    list[str] | None, Option("--set", metavar="KEY.PATH=VALUE", help="Change a setting; see docs/settings.md.")
]
LexiconFolder = Annotated[
    Path | None,
    Option(metavar="DIR", help="The --out folder of `build` or `run`. Default: a bundled lexicon."),
]
BundledLanguage = Annotated[
    str | None,
    Option("--language", metavar="CODE", help="Which bundled lexicon: de, en, es, fr, it or pt. Default: en."),
]
Method = Annotated[str | None, Option(metavar="NAME", help="The method to rank by. Default: the lexicon's own.")]
