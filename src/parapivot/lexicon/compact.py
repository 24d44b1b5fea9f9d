"""The workflow's step that cuts a small lexicon, for lookup and export alone.

The rule: leave out pairs with a number or punctuation, and those in which one phrase contains the other.
Keep each phrase's best few by the default method, with scores rounded to 7 bits. Then take phrases until
the size limit is reached: the config's examples, then by frequency, with a word counting many times over.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.config import Examples
from parapivot.lexicon.description import write_description
from parapivot.lexicon.entries import write_entries
from parapivot.lexicon.layout import file_sizes

_TOP = 6
_WORD_WEIGHT = 30
_FEWEST_BYTES_A_PHRASE = 60
_WORDS = r"^'?\pL[\pL\pM'-]*( '?\pL[\pL\pM'-]*)*$"


def cut_lexicon(lexicon: Path, description: dict[str, Any], megabytes: float, examples: Examples, out: Path) -> None:
    limit, always = megabytes * 1e6, [examples.table1, examples.table2, examples.figure1, *examples.words]
    phrases = pq.read_table(lexicon / "phrases.parquet")
    phrases = phrases.filter(pc.match_substring_regex(phrases["phrase"], _WORDS)).to_pandas()
    merit = phrases["occurrences"] * np.where(phrases["phrase"].str.contains(" "), 1, _WORD_WEIGHT)
    merit[phrases["phrase"].isin(always)] = merit.max() + 1
    phrases = phrases.iloc[np.argsort(-merit.to_numpy(), kind="stable")[: int(limit / _FEWEST_BYTES_A_PHRASE)]]

    source = pq.ParquetFile(lexicon / "entries.parquet")
    entries = pd.concat(_wordy_entries(source, pa.array(phrases["phrase"])), ignore_index=True)
    ranks = entries.groupby("phrase")[description["ranking"]].rank(method="first", ascending=False)
    entries = entries[ranks <= _TOP]
    for name in entries.select_dtypes("float32"):
        entries[name] = ((entries[name].to_numpy().view(np.uint32) + 0x8000) & 0xFFFF0000).view(np.float32)
    phrases = phrases[phrases["phrase"].isin(entries["phrase"])]

    while True:
        kept = pa.Table.from_pandas(entries[entries["phrase"].isin(phrases["phrase"])], source.schema_arrow, False)
        write_entries(out / "entries.parquet", iter([kept.replace_schema_metadata()]), level=19)
        listed = pa.Table.from_pandas(phrases.sort_values("phrase"), preserve_index=False).replace_schema_metadata()
        pq.write_table(listed, out / "phrases.parquet", compression="zstd", compression_level=19, use_dictionary=False)
        sizes = file_sizes(out)
        if sum(sizes.values()) <= 0.99 * limit or phrases.empty:
            break
        phrases = phrases[: int(len(phrases) * 0.97 * limit / sum(sizes.values()))]
    settings: dict[str, Any] = {name: value for name, value in description["settings"].items() if name != "held_out"}
    write_description(out, ".", {**description, "settings": settings})


def _wordy_entries(source: pq.ParquetFile, phrases: pa.Array) -> Iterator[pd.DataFrame]:
    for batch in source.iter_batches(1 << 20):
        batch = batch.filter(pc.is_in(batch["phrase"], phrases))
        rows = batch.filter(pc.match_substring_regex(batch["paraphrase"], _WORDS)).to_pandas()
        first, second = (
            (" " + rows[name] + " ").to_numpy(np.dtypes.StringDType()) for name in ("phrase", "paraphrase")
        )
        yield rows[(np.strings.find(first, second) < 0) & (np.strings.find(second, first) < 0)]
