"""The workflow's step that cuts a small lexicon, for lookup and export alone. docs/formats.md gives the rule."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.storage import read_json
from parapivot.lexicon.candidates import by_merit, is_among, is_word
from parapivot.lexicon.description import dictionary_summary, write_description
from parapivot.lexicon.entries import write_entries
from parapivot.lexicon.layout import UNLISTED
from parapivot.lexicon.lookup import HIDDEN
from parapivot.profile.words import are_words

_TOP_OF_A_WORD, _TOP_OF_A_RARE_WORD, _TOP_OF_A_PHRASE, _OPPOSITES = 15, 6, 6, 2
_RARE_COUNT = 20
_SURE_SWAP = 0.35  # a phrase that no dictionary lists needs so good a paraphrase to count as an expression
_FEWEST_BYTES_A_PHRASE = 30
_SWAP_BITS, _OTHER_BITS = 7, 4  # of a score's mantissa


def cut_lexicon(
    lexicon: Path,
    candidates: list[Path],
    expressions: Path,
    dictionary: Path | None,
    description: dict[str, Any],
    megabytes: float,
    always: list[str],
    out: Path,
) -> None:
    limit, limits = megabytes * 1e6, read_json(lexicon / "limits.json")
    considered = pa.concat_tables(pq.read_table(shard / "entries.parquet") for shard in candidates).combine_chunks()
    if len(considered) != limits["max_entries"]:
        limits["max_entries"] = None  # it kept nothing out
    is_listed = pd.read_parquet(expressions / "expressions.parquet").set_index("phrase")["is_listed"]
    known = considered.filter(
        is_word(considered["phrase"]) | is_among(considered["phrase"], [*is_listed.index, *always])
    )
    known = known.take(by_merit(known["phrase"], known["occurrences"].to_numpy(), always)).to_pandas()

    source = pq.ParquetFile(lexicon / "entries.parquet")
    entries = pd.concat(_wordy_entries(source, known["phrase"].tolist()), ignore_index=True)
    rare = known["phrase"][known["occurrences"] < _RARE_COUNT]
    unsure = is_listed.index[~is_listed].difference(always)
    entries = _rounded(_best(entries, description["ranking"], description.get("min_swap", 0), rare, unsure))
    answered = known[known["phrase"].isin(entries["phrase"])]

    listed = answered[: int(limit / _FEWEST_BYTES_A_PHRASE)]
    while (size := _write(entries, known, answered, listed, source.schema_arrow, out)) > 0.99 * limit and len(listed):
        listed = listed[: int(len(listed) * 0.97 * limit / size)]
    settings = {name: value for name, value in description["settings"].items() if name != "held_out"}
    write_description(out, ".", {**description, **limits, **dictionary_summary(dictionary), "settings": settings})


def _wordy_entries(source: pq.ParquetFile, phrases: list[str]) -> Iterator[pd.DataFrame]:
    yield source.schema_arrow.empty_table().to_pandas()
    for batch in source.iter_batches(1 << 20):
        yield batch.filter(is_among(batch["phrase"], phrases) & are_words(batch["paraphrase"])).to_pandas()


def _best(entries: pd.DataFrame, ranking: str, min_swap: float, rare: pd.Series, unsure: pd.Index) -> pd.DataFrame:
    """Each phrase's best, in their first order. Opposites stay, since `substitute` and `export` are warned by them."""
    entries = entries.sort_values(ranking, ascending=False, kind="stable")
    opposites = entries[:0]
    if "swap" in entries:
        opposites = entries[(entries["relation"] == "opposite") & (entries["swap"] >= min_swap)]
        entries = entries[(entries["swap"] >= min_swap) & ~entries["relation"].isin(HIDDEN)]
        entries = entries[
            ~entries["phrase"].isin(unsure) | (entries.groupby("phrase")["swap"].transform("max") >= _SURE_SWAP)
        ]
    else:
        first, second = ((" " + entries[name] + " ").to_numpy(np.dtypes.StringDType()) for name in entries.columns[:2])
        entries = entries[(np.strings.find(first, second) < 0) & (np.strings.find(second, first) < 0)]
    is_phrase, is_rare = entries["phrase"].str.contains(" "), entries["phrase"].isin(rare)
    room = np.select([is_phrase, is_rare], [_TOP_OF_A_PHRASE, _TOP_OF_A_RARE_WORD], _TOP_OF_A_WORD)
    opposites = opposites[opposites["phrase"].isin(entries["phrase"])].groupby("phrase").head(_OPPOSITES)
    return pd.concat([entries[entries.groupby("phrase").cumcount() < room], opposites]).sort_index()


def _rounded(entries: pd.DataFrame) -> pd.DataFrame:
    for name in entries.select_dtypes("float32"):
        dropped = 23 - (_SWAP_BITS if name == "swap" else _OTHER_BITS)
        bits = entries[name].to_numpy().view(np.uint32) + (1 << dropped - 1)
        entries[name] = (bits >> dropped << dropped).view(np.float32)
    return entries


def _write(
    entries: pd.DataFrame,
    known: pd.DataFrame,
    answered: pd.DataFrame,
    listed: pd.DataFrame,
    schema: pa.Schema,
    out: Path,
) -> int:
    """The entries of the listed phrases, and which other phrases are known. Gives their size in bytes."""
    kept = pa.Table.from_pandas(entries[entries["phrase"].isin(listed["phrase"])], schema, preserve_index=False)
    write_entries(out / "entries.parquet", iter([kept.replace_schema_metadata()]), level=19)
    unlisted = known.loc[known.index.difference(listed.index), ["phrase"]]
    unlisted["had_answers"] = unlisted.index.isin(answered.index)
    for name, rows in (("phrases.parquet", listed), (UNLISTED, unlisted)):
        table = pa.Table.from_pandas(rows.sort_values("phrase"), preserve_index=False).replace_schema_metadata()
        pq.write_table(table, out / name, compression="zstd", compression_level=19, use_dictionary=False)
    return sum(path.stat().st_size for path in out.iterdir())
