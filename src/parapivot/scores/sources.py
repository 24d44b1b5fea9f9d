"""All that the methods read, and the settings under which they score. A lexicon stores both."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, NonNegativeInt, PositiveInt

from parapivot.core.config import MonoDS


class Sources(BaseModel, extra="forbid", frozen=True):
    """Folders of earlier stages, and files. Only those that some method `needs` are given."""

    phrases: list[Path] = []  # this and the next two are count tables, one for each bitext
    words: list[Path] = []
    labelled: list[Path] = []
    dictionary: Path | None = None  # its table is also the last of `phrases`
    text: list[Path] = []  # shards of tokenised text
    unigrams: Path = Path()
    vectors: Path = Path()
    profile: Path = Path()  # of the text
    translations: Path = Path()  # and of the count tables
    contexts: Path | None = None  # this and the next spare counting, and must cover the phrases to score
    signatures: Path | None = None
    scorers: dict[str, Path] = {}  # the user's Python files, by method
    models: Path = Path()  # the rankers' trees
    multilingual: Path = Path()  # those of `swap` outside English
    wordnet: Path = Path()
    encoder: dict[str, Path] = {}  # its files, by role


class OwnScorer(BaseModel, extra="forbid", frozen=True):
    function: str
    parameters: dict[str, Any]
    needs: list[str]


class Scoring(BaseModel, extra="forbid", frozen=True):
    methods: list[str]
    language: str
    tokenized: bool
    smoothing: bool
    scorers: dict[str, OwnScorer] = {}
    min_label_count: int = 1
    width: PositiveInt = 1  # of a context
    held_out: list[str] = []  # hashes of sentences that contexts leave out
    monods: MonoDS | None = None
    seed: NonNegativeInt = 0  # of the signatures
    models: dict[str, str] = {}  # for each ranker, `corpus-only`, `pretrained` or `multilingual`
