"""Finding a frozen sample's sentences in the bitexts, wherever they stand there."""

from pathlib import Path

import numpy as np
import pandas as pd

from parapivot.core.arrays import offsets_of, ranges
from parapivot.core.errors import ParapivotError
from parapivot.core.tables import read_column, read_rows
from parapivot.core.text import Text
from parapivot.corpus.bitext_folders import BitextFolders
from parapivot.corpus.parse.constituents import Constituents
from parapivot.corpus.parse.labels import SpanLabels
from parapivot.experiments.study.sample import Item, read_sample


def locate_items(sample: Path, bitexts: list[BitextFolders]) -> pd.DataFrame:
    """The items whose sentence is found, with its `text` and `tokens`, and the span's `label` if parsed."""
    items = pd.DataFrame(read_sample(sample), columns=Item._fields)
    wanted = items[["sentence_hash", "phrase", "start"]].drop_duplicates()
    found = []
    for bitext in bitexts:
        first_row = 0
        for number, shard in enumerate(bitext.tokens):
            hashes = read_column(shard / "sentences.parquet", "hash")
            keys = np.array([int(digits, 16) for digits in wanted["sentence_hash"]], np.uint64)
            here = np.isin(keys, hashes)
            if here.any():
                distinct, first_places = np.unique(hashes, return_index=True)
                rows = first_places[np.searchsorted(distinct, keys[here])]
                texts = read_rows(bitext.segments / "segments.parquet", first_row + rows)["target"].to_pylist()
                parse = bitext.parses[number] if bitext.parses else None
                found.append(_spans(wanted[here].assign(text=texts), Text.load(shard / "target"), rows, parse))
            wanted, first_row = wanted[~here], first_row + len(hashes)
    if not found:
        raise ParapivotError(
            "has no sentence that is in the bitexts.",
            "Use the bitext that it was drawn from, or leave it out of `judgments`.",
            path=sample,
        )
    located = items.merge(pd.concat(found), on=["sentence_hash", "phrase", "start"]).query("found_start >= 0")
    return located.assign(start=located["found_start"], end=located["found_end"]).drop(
        columns=["found_start", "found_end"]
    )


def _spans(wanted: pd.DataFrame, shard: Text, rows: np.ndarray, parse: Path | None) -> pd.DataFrame:
    """Other spacing may shift the tokens, so a span is the occurrence of its phrase nearest to its old place."""
    sentences = shard.select(rows)
    tokens = sentences.lists().to_pylist()
    lengths = wanted["phrase"].str.count(" ").to_numpy() + 1
    starts = np.array(
        [
            min(
                (at for at in range(len(words)) if " ".join(words[at : at + length]).lower() == phrase),
                key=lambda at: abs(at - start),
                default=-1,
            )
            for words, phrase, start, length in zip(tokens, wanted["phrase"], wanted["start"], lengths, strict=True)
        ]
    )
    labels = [""] * len(rows)
    if parse:
        nodes = Constituents.load(parse / "constituents.parquet")
        first, end = (np.searchsorted(nodes.starts, shard.offsets[rows + step]) for step in (0, 1))
        own = ranges(first, end - first)
        shifts = np.repeat(offsets_of(sentences.lengths)[:-1] - shard.offsets[rows], end - first).astype(np.int32)
        nodes = Constituents(nodes.starts[own] + shifts, nodes.ends[own] + shifts, nodes.categories.take(own))
        span_labels = SpanLabels(nodes, sentences.offsets, int(lengths.max()))
        labels = span_labels.of(sentences.offsets[:-1] + starts.clip(min=0), lengths).to_pylist()
    return wanted.assign(tokens=tokens, label=labels, found_start=starts, found_end=starts + lengths)
