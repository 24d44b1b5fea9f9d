"""The workflow's step that cuts a small lexicon, for lookup and export alone. docs/formats.md gives the rule."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.lexicon.candidates import by_merit, is_among, is_wordy
from parapivot.lexicon.description import write_description
from parapivot.lexicon.entries import write_entries
from parapivot.lexicon.lookup import HIDDEN
from parapivot.scores.swap.expressions import are_expressions

_TOP_OF_A_WORD, _TOP_OF_A_PHRASE, _OPPOSITES = 15, 6, 2
_LOWEST_BEST_SWAP = 0.25
_SURE_SWAP = 0.35  # from here on, a paraphrase can show that its phrase is an expression
_FEWEST_BYTES_A_PHRASE = 60


def cut_lexicon(
    lexicon: Path, wordnet: Path | None, description: dict[str, Any], megabytes: float, always: list[str], out: Path
) -> None:
    limit, phrases = megabytes * 1e6, pq.read_table(lexicon / "phrases.parquet").combine_chunks()
    language = description["settings"]["language"]
    phrases = phrases.filter(is_wordy(phrases["phrase"], language) | is_among(phrases["phrase"], always))
    order = by_merit(phrases["phrase"], phrases["occurrences"].to_numpy(), always)
    listed = phrases.take(order[: int(limit / _FEWEST_BYTES_A_PHRASE)]).to_pandas()

    source = pq.ParquetFile(lexicon / "entries.parquet")
    entries = pd.concat(_wordy_entries(source, listed["phrase"].tolist(), language), ignore_index=True)
    entries = _best(entries, description["ranking"], description.get("min_swap", 0))
    is_word = ~entries["phrase"].str.contains(" ")
    entries = entries[
        is_word | entries["phrase"].isin([*always, *_expressions(entries[~is_word], language, wordnet)])
    ].sort_index()
    for name in entries.select_dtypes("float32"):
        entries[name] = ((entries[name].to_numpy().view(np.uint32) + 0x8000) & 0xFFFF0000).view(np.float32)
    listed = listed[listed["phrase"].isin(entries["phrase"])]

    while (size := _write(entries, listed, source.schema_arrow, out)) > 0.99 * limit and len(listed):
        listed = listed[: int(len(listed) * 0.97 * limit / size)]
    settings = {name: value for name, value in description["settings"].items() if name != "held_out"}
    write_description(out, ".", {**description, "settings": settings})


def _wordy_entries(source: pq.ParquetFile, phrases: list[str], language: str) -> Iterator[pd.DataFrame]:
    yield source.schema_arrow.empty_table().to_pandas()
    for batch in source.iter_batches(1 << 20):
        batch = batch.filter(is_among(batch["phrase"], phrases))
        rows = batch.filter(is_wordy(batch["paraphrase"], language)).to_pandas()
        first, second = (
            (" " + rows[name] + " ").to_numpy(np.dtypes.StringDType()) for name in ("phrase", "paraphrase")
        )
        yield rows[(np.strings.find(first, second) < 0) & (np.strings.find(second, first) < 0)]


def _best(entries: pd.DataFrame, ranking: str, min_swap: float) -> pd.DataFrame:
    """Each phrase's best, best first. Opposites stay, since `substitute` and `export` are warned by them."""
    entries = entries.sort_values(ranking, ascending=False, kind="stable")
    opposites = entries[:0]
    if "swap" in entries:
        opposites = entries[(entries["relation"] == "opposite") & (entries["swap"] >= min_swap)]
        entries = entries[(entries["swap"] >= min_swap) & ~entries["relation"].isin(HIDDEN)]
        entries = entries[entries.groupby("phrase")["swap"].transform("max") >= _LOWEST_BEST_SWAP]
    room = np.where(entries["phrase"].str.contains(" "), _TOP_OF_A_PHRASE, _TOP_OF_A_WORD)
    opposites = opposites[opposites["phrase"].isin(entries["phrase"])].groupby("phrase").head(_OPPOSITES)
    return pd.concat([entries[entries.groupby("phrase").cumcount() < room], opposites])


def _expressions(entries: pd.DataFrame, language: str, wordnet: Path | None) -> list[str]:
    phrases = pd.Index(entries["phrase"].unique()).sort_values()
    if "swap" in entries:
        entries = entries[(entries["swap"] >= _SURE_SWAP) & (entries["relation"] != "opposite")]
    owners = phrases.get_indexer(entries["phrase"])
    return phrases[
        are_expressions(phrases.tolist(), owners, entries["paraphrase"].tolist(), language, wordnet)
    ].tolist()


def _write(entries: pd.DataFrame, listed: pd.DataFrame, schema: pa.Schema, out: Path) -> int:
    """The entries of the listed phrases. Gives their size in bytes."""
    kept = pa.Table.from_pandas(entries[entries["phrase"].isin(listed["phrase"])], schema, preserve_index=False)
    write_entries(out / "entries.parquet", iter([kept.replace_schema_metadata()]), level=19)
    phrases = pa.Table.from_pandas(listed.sort_values("phrase"), preserve_index=False).replace_schema_metadata()
    pq.write_table(phrases, out / "phrases.parquet", compression="zstd", compression_level=19, use_dictionary=False)
    return sum(path.stat().st_size for path in out.iterdir())
