"""The constructions of each language's commonest verbs, as a model listed them: `frames/es.tsv` and the others.

A frame is one of the names below, or a preposition. The commonest comes first.
"""

from functools import cache
from pathlib import Path

OBJECT, DATIVE, ALONE = "o", "dat", "0"
CLAUSE, VERBAL = "that", "inf"
REFLEXIVE = "se-"  # before another frame
BE = "be"  # no frame, but the auxiliary of the perfect


@cache
def frames_of(language: str) -> dict[str, list[str]]:
    lines = (Path(__file__).parent / "frames" / f"{language}.tsv").read_text(encoding="utf-8").splitlines()
    return {verb: frames.split() for verb, frames in (line.split("\t") for line in lines)}
