"""The words and links of Figure 1: a phrase and its paraphrase, each linked to the same pivot."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parapivot.core.config import Phrases
from parapivot.core.keys import phrase_keys
from parapivot.core.tables import read_rows
from parapivot.translation.phrases.extraction import extract
from parapivot.translation.phrases.tables import Aligned

_MARGIN = 2  # words shown on either side


def pivot_picture(
    lists: pd.DataFrame, phrases: list[str], tables: list[Path], shards: list[tuple[Path, Path]], extraction: Phrases
) -> list[dict[str, Any]]:
    """For the first of `phrases` that the first bitext can illustrate, with its best paraphrase there."""
    for phrase in phrases:
        own = lists[(lists["phrase"] == phrase) & (lists["pivot"] % len(tables) == 0)]
        if len(own):
            best = own.sort_values(["bip", "candidate"]).iloc[-1]
            pivot = read_rows(tables[0] / "pivots.parquet", np.array([best["pivot"] // len(tables)]))["phrase"][
                0
            ].as_py()
            return [
                {"example": role} | word
                for role, target in (("phrase", phrase), ("paraphrase", best["candidate"]))
                for word in _first_instance(target, pivot, shards, extraction)
            ]
    return []


def _first_instance(
    target: str, pivot: str, shards: list[tuple[Path, Path]], extraction: Phrases
) -> list[dict[str, Any]]:
    wanted = phrase_keys([target, pivot])
    for tokens, links in shards:
        shard = Aligned.load(tokens, links)
        starts, lengths = shard.target.ngrams(target.count(" ") + 1)
        places = starts[shard.target.keys(starts, lengths) == wanted[0]]
        shard = shard.select(np.unique(np.searchsorted(shard.target.offsets, places, "right") - 1))
        found = extract(*shard, extraction)
        matches = shard.target.keys(found.target_starts, found.target_lengths) == wanted[0]
        matches &= shard.pivot.keys(found.pivot_starts, found.pivot_lengths) == wanted[1]
        if matches.any():
            sentence, target_start, target_length, pivot_start, pivot_length, _ = map(
                int, (c[matches][0] for c in found)
            )
            spans = [
                (target_start - int(shard.target.offsets[sentence]), target_length),
                (pivot_start - int(shard.pivot.offsets[sentence]), pivot_length),
            ]
            return _words(shard.select(np.array([sentence])), spans)
    return []


def _words(pair: Aligned, spans: list[tuple[int, int]]) -> list[dict[str, Any]]:
    """Positions count from the start of each side's phrase. A target word lists its links."""
    return [
        {
            "side": side,
            "position": place - start,
            "word": word,
            "in_phrase": start <= place < start + length,
            "links": " ".join(map(str, pair.links.pivot[pair.links.target == place] - spans[1][0]))
            * (side == "target"),
        }
        for side, text, (start, length) in zip(("target", "pivot"), (pair.target, pair.pivot), spans, strict=True)
        for place, word in enumerate(text.lists()[0].as_py())
        if start - _MARGIN <= place < start + length + _MARGIN
    ]
