"""Does MonoDS gain more from the bitext's own text than from outside text, on the same pairs and as many words?"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from parapivot.core.tables import write_parquet
from parapivot.core.text import Text
from parapivot.experiments.chan2011.analysis import GROUP
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.statistics.ranking import kendall_taus
from parapivot.experiments.statistics.results import judgments_name, write_table
from parapivot.monolingual.contexts.unigrams import Unigrams, count_unigrams, ngram_counts
from parapivot.scores.lists import PairScorer
from parapivot.scores.sources import Scoring, Sources


def text_sources(
    scores: Path,
    bitext: list[Path],
    outside: list[Path],
    scoring: Scoring,
    resampling: Resampling,
    out: Path,
    threads: int,
) -> None:
    """Nothing is written for n-gram counts, which cannot be thinned."""
    if any(ngram_counts(shard) is not None for shard in outside):
        return
    rated = pd.read_parquet(scores / "scored.parquet").query("in_bip")
    texts = {"bitext": bitext, "outside": outside}
    sizes = {name: sum(len(Text.load(shard / "target").tokens) for shard in texts[name]) for name in texts}
    tokens = {}
    for name, shards in texts.items():
        with tempfile.TemporaryDirectory(dir=out) as scratch:
            sources = thinned(shards, min(sizes.values()) / sizes[name], Path(scratch))
            rated[name] = PairScorer(sources, scoring, threads).scored(rated, ["monods"])["monods"]
            tokens[f"{name}_tokens"] = Unigrams.load(sources.unigrams).total
    sets = rated.dropna(subset=list(texts)).groupby(["set", "aspect"], sort=False)
    write_table(out / "text_sources.tsv", (row | tokens for _, pairs in sets for row in _compared(pairs, resampling)))


def thinned(shards: list[Path], share: float, folder: Path) -> Sources:
    """A share of the lines, chosen by their hashes so that shards do not matter."""
    written = [folder / str(number) for number in range(len(shards))]
    for shard, place in zip(shards, written, strict=True):
        text = Text.load(shard / "target")
        hashes = text.sentence_hashes()
        rows = np.flatnonzero(hashes / 2**64 <= share)
        text.select(rows).save(place / "target")
        write_parquet(place / "sentences.parquet", [pa.table({"hash": hashes[rows]})])
    count_unigrams(written, folder)
    return Sources(text=written, unigrams=folder)


def _compared(pairs: pd.DataFrame, resampling: Resampling) -> Iterator[dict[str, Any]]:
    taus = pd.DataFrame({name: kendall_taus(pairs, name, GROUP) for name in ("bip", "bitext", "outside")}).dropna()
    if taus.empty:
        return
    phrases = taus.index.get_level_values("phrase")
    bootstrap = resampling.over(phrases)
    row = {"judgments": judgments_name(pairs), "aspect": pairs["aspect"].iloc[0]}
    for name in "bitext", "outside":
        row |= bootstrap.mean(taus[name] - taus["bip"], phrases).columns(f"{name}_gain", f"{name}_")
    yield row | bootstrap.mean(taus["bitext"] - taus["outside"], phrases).columns("difference") | {"groups": len(taus)}
