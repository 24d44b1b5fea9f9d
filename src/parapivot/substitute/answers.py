"""What `Lexicon.substitute` gives. It stands apart, so that a look-up need not import the rest."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Substitute:
    paraphrase: str
    score: float  # from 0 to 1
    sentence: str
