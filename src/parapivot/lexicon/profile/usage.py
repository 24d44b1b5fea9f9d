"""The workflow's step that counts how a lexicon's bitexts use their words."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from parapivot.core.tables import read_groups, row_count
from parapivot.core.text import Text
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.lexicon.substitute.counting import count_usage

_MAX_SENTENCES = 500_000
#: Words that meet in one passage alone would chain up into it, however often that passage is repeated.
MIN_CONTEXTS = 2


def profile_usage(segments: list[Path], language: str, tokenized: bool, out: Path) -> None:
    count_usage([sampled_text(segments, language, tokenized)], language, 1, MIN_CONTEXTS).save(out)


def sampled_text(segments: list[Path], language: str, tokenized: bool) -> Text:
    """At most `_MAX_SENTENCES`, spread evenly over the bitexts."""
    tables = [folder / "segments.parquet" for folder in segments]
    stride = max(1, sum(map(row_count, tables)) / _MAX_SENTENCES)
    groups = (group["target"] for table in tables for group in read_groups(table, ["target"]))
    sampled = (group.take(np.arange(0, len(group), stride).astype(np.int64)).combine_chunks() for group in groups)
    return tokenise(pa.concat_arrays([part.cast(pa.large_string()) for part in sampled]), language, tokenized)
