"""Reading a lexicon. A look-up reads one row group, and imports neither numba nor pandas."""

import difflib
import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.errors import ParapivotError
from parapivot.core.job import map_leaves
from parapivot.corpus.tokenise.rules import normalise
from parapivot.lexicon.layout import REBUILD, SHIPPED, read_description


@dataclass(frozen=True)
class Paraphrase:
    paraphrase: str
    scores: dict[str, float | None]  # by method; None where it is undefined


@dataclass(frozen=True)
class Pivot:
    phrase: str
    share: float | None  # of the pair's `bip`; None in a compact lexicon


@dataclass(frozen=True)
class Explanation:
    pivots: list[Pivot]  # the largest share first
    examples: list[tuple[str, str]]  # a sentence and its translation: for the phrase, then the paraphrase


class Lexicon:
    """The output of `parapivot build` or `parapivot run`."""

    def __init__(self, folder: Path) -> None:
        self._description = read_description(folder)
        self._folder = folder / self._description["folder"]
        self._settings = self._description["settings"]

    @classmethod
    def open(cls, path: str | Path | None = None) -> "Lexicon":
        """Without a path, the English lexicon that comes with the package."""
        return cls(SHIPPED if path is None else Path(path))

    @property
    def methods(self) -> list[str]:
        return list(self._settings["methods"])

    @property
    def default_method(self) -> str:
        return self._description["ranking"]

    @property
    def learned_model(self) -> str | None:
        """Which model gave the `learned` scores: corpus-only or pretrained."""
        return self._settings.get("model", {}).get("name")

    def lookup(self, phrase: str, method: str | None = None, top: int = 10) -> list[Paraphrase]:
        """The phrase's paraphrases, best first; none if it has no entry."""
        method = self._method(method)
        rows = sorted(
            self._rows(self._normalise(phrase)), key=lambda row: math.inf if row[method] is None else -row[method]
        )
        return [
            Paraphrase(row["paraphrase"], {name: _rounded(row[name]) for name in self.methods})
            for row in rows[: max(top, 0)]
        ]

    def suggest(self, phrase: str, top: int = 5) -> list[str]:
        """Phrases with an entry that are spelled much like this one."""
        from parapivot.lexicon.suggestions import similar_phrases

        phrase = self._normalise(phrase)
        with self._table("phrases") as file:
            return difflib.get_close_matches(phrase, similar_phrases(file.read(), phrase), top)

    def why(self, phrase: str, paraphrase: str) -> Explanation:
        """The pivots behind a pair. A compact lexicon knows only the main one, and no sentences."""
        phrase, paraphrase = self._normalise(phrase), self._normalise(paraphrase)
        if "inputs" not in self._description:
            return Explanation(
                [Pivot(r["pivot"], None) for r in self._rows(phrase) if r["paraphrase"] == paraphrase], []
            )
        from parapivot.lexicon.explanation import example_sentences, pivot_shares

        shares = pivot_shares(self._inputs()["phrases"], phrase, paraphrase)
        examples = []
        if shares:
            _, corpus, pivot = shares[0]
            segments = self._folder / self._description["segments"][corpus] / "segments.parquet"
            languages = self._settings["language"], self._description["pivot_languages"][corpus] or ""
            examples = example_sentences(segments, [phrase, paraphrase], pivot, languages, self._settings["tokenized"])
        return Explanation([Pivot(pivot, share) for share, _, pivot in shares], examples)

    def score(self, pairs: Iterable[tuple[str, str]], threads: int = 1) -> list[dict[str, float | None]]:
        """Every method's exact score for any pairs, listed in the lexicon or not."""
        from parapivot.scores.pairs import Pairs
        from parapivot.scores.scoring import score

        inputs, texts = self._inputs(), [tuple(map(self._normalise, pair)) for pair in pairs]
        scores = score(
            Pairs.of([p[0] for p in texts], [p[1] for p in texts], inputs, self._settings, threads), self.methods
        )
        columns = [column.astype("float32").tolist() for column in scores.values()]
        return [dict(zip(scores, map(_rounded, row), strict=True)) for row in zip(*columns, strict=True)]

    def _normalise(self, phrase: str) -> str:
        return normalise(phrase, self._settings["language"], self._settings["tokenized"])

    def _method(self, name: str | None) -> str:
        if name is not None and name not in self.methods:
            raise ParapivotError(f"This lexicon has no method {name!r}.", f"It has: {', '.join(self.methods)}.")
        return name or self.default_method

    def _inputs(self) -> dict[str, Any]:
        if "inputs" not in self._description:
            raise ParapivotError(
                "is a compact lexicon, which serves lookup and export but cannot score new pairs.",
                "Give the --out folder of `parapivot build` or `parapivot run`.",
                path=self._folder,
            )
        return map_leaves(lambda name: self._folder / name, self._description["inputs"])

    @contextmanager
    def _table(self, name: str) -> Iterator[pq.ParquetFile]:
        path = self._folder / f"{name}.parquet"
        try:
            with pq.ParquetFile(path, page_checksum_verification=True) as file:
                yield file
        except (pa.ArrowException, OSError) as error:
            raise ParapivotError(f"is damaged ({str(error).strip()}).", REBUILD, path=path) from None

    def _rows(self, phrase: str) -> list[dict[str, Any]]:
        rows = []
        with self._table("entries") as file:
            for group in range(file.num_row_groups):
                index = file.metadata.row_group(group).column(0).statistics
                if (
                    not index
                    or not index.has_min_max
                    or index.min_raw <= phrase.encode(errors="replace") <= index.max_raw
                ):
                    entries = file.read_row_group(group)
                    phrases = entries["phrase"].to_pylist()
                    rows += entries[bisect_left(phrases, phrase) : bisect_right(phrases, phrase)].to_pylist()
        return rows


def _rounded(score: float | None) -> float | None:
    """To the six digits that the stored scores are good for."""
    return None if score is None or math.isnan(score) else float(f"{score:.6g}")
