"""The workflow's step that cuts a small lexicon, for lookup and export alone. docs/formats.md gives the rule."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.storage import read_json
from parapivot.language.frequency import frequencies
from parapivot.language.inflection import readings
from parapivot.lexicon.candidates import by_merit, is_among, is_word
from parapivot.lexicon.description import dictionary_summary, write_description
from parapivot.lexicon.entries import write_entries
from parapivot.lexicon.layout import UNLISTED
from parapivot.lexicon.lookup import HIDDEN
from parapivot.profile.words import are_words
from parapivot.scores.expressions.confirmed import unconfirmed

#: By how often it occurs at least: how many paraphrases a word keeps, and how many an expression.
_ROOM = {100: (15, 6), 20: (8, 6), 0: (4, 4)}
_COMMON_COUNT, _RARE_COUNT, _OPPOSITES = 100, 20, 2
_LOW_SWAP = 0.25  # only common words keep a paraphrase below it
_GENERAL_WORDS = 1e7  # a word is taken to occur as often as it would in so many, and is not rare if it is attested
_FEWEST_BYTES_A_PHRASE = 30
_SWAP_BITS, _OTHER_BITS = 7, 4  # of a score's mantissa


def cut_lexicon(
    lexicon: Path,
    candidates: list[Path],
    expressions: Path | None,
    dictionary: Path | None,
    description: dict[str, Any],
    megabytes: float,
    always: list[str],
    out: Path,
) -> None:
    """Without `expressions`, the lexicon has only lemmas and the dictionaries' terms, and any of them may stay."""
    limit, limits = megabytes * 1e6, read_json(lexicon / "limits.json")
    considered = pa.concat_tables(pq.read_table(shard / "entries.parquet") for shard in candidates).combine_chunks()
    if len(considered) != limits["max_entries"]:
        limits["max_entries"] = None  # it kept nothing out
    language, is_listed = description["settings"]["language"], pd.Series(True, considered["phrase"].to_pylist())
    if expressions:
        is_listed = pd.read_parquet(expressions / "expressions.parquet").set_index("phrase")["is_listed"]
    else:
        considered = _with_general_counts(considered, language)
    known = considered.filter(
        is_word(considered["phrase"]) | is_among(considered["phrase"], [*is_listed.index, *always])
    )
    known = known.take(by_merit(known["phrase"], known["occurrences"].to_numpy(), always)).to_pandas()

    source = pq.ParquetFile(lexicon / "entries.parquet")
    entries = pd.concat(_wordy_entries(source, known["phrase"].tolist()), ignore_index=True)
    counts = entries["phrase"].map(known.set_index("phrase")["occurrences"])
    if "swap" in entries:
        entries = _likely(entries, counts, description["min_swap"], language)
        mere_phrases = unconfirmed(entries[entries["relation"] != "opposite"], is_listed, language).difference(always)
        entries, known = (rows[~rows["phrase"].isin(mere_phrases)] for rows in (entries, known))
    else:
        entries = _without_pieces(entries)
    entries = _shortened(_best(entries, counts, description["ranking"]))
    if not expressions:  # Wiktionary's hops would take as much room as all else, so an English word names a sense
        senses = entries["sense"].str.replace(r": .*", "", regex=True) if "sense" in entries else None
        entries = entries.assign(sense=senses, pivot=entries["pivot"].mask(entries["pivot"].str.match(r"\w+: ")))
    answered = known[known["phrase"].isin(entries["phrase"])]

    listed = answered[: int(limit / _FEWEST_BYTES_A_PHRASE)]
    while (size := _write(entries, known, answered, listed, source.schema_arrow, out)) > 0.99 * limit and len(listed):
        listed = listed[: int(len(listed) * 0.97 * limit / size)]
    settings = {name: value for name, value in description["settings"].items() if name != "held_out"}
    write_description(out, ".", {**description, **limits, **dictionary_summary(dictionary), "settings": settings})


def _with_general_counts(considered: pa.Table, language: str) -> pa.Table:
    """A dictionary does not say which terms are common. An expression is rare, and no commoner than its words."""
    words = pc.split_pattern(considered["phrase"].chunk(0), " ")
    shares = np.minimum.reduceat(np.nan_to_num(frequencies(words.flatten().to_pylist(), language)), words.offsets[:-1])
    counts, is_expression = shares * _GENERAL_WORDS, np.diff(words.offsets) > 1
    counts = np.where(is_expression, np.minimum(counts, _RARE_COUNT), counts + _RARE_COUNT * (shares > 0))
    return considered.set_column(1, "occurrences", pa.array(np.maximum(considered["occurrences"], counts.astype(int))))


def _wordy_entries(source: pq.ParquetFile, phrases: list[str]) -> Iterator[pd.DataFrame]:
    yield source.schema_arrow.empty_table().to_pandas()
    for batch in source.iter_batches(1 << 20):
        yield batch.filter(is_among(batch["phrase"], phrases) & are_words(batch["paraphrase"])).to_pandas()


def _likely(entries: pd.DataFrame, counts: pd.Series, min_swap: float, language: str) -> pd.DataFrame:
    """What `lookup` would show; and opposites, since `substitute` and `export` are warned by them."""
    swaps, is_shown = entries["swap"], ~entries["relation"].isin(HIDDEN)
    best = swaps.where(is_shown).groupby(entries["phrase"]).transform("max")
    has_entry = best >= np.where(counts < _RARE_COUNT, _LOW_SWAP, min_swap)
    is_common_word = (counts >= _COMMON_COUNT) & ~entries["phrase"].str.contains(" ")
    is_likely = (swaps >= min_swap) & ((swaps >= _LOW_SWAP) | is_common_word | (swaps == best))

    # A look-up finds a rare inflection by its lemma.
    listed, rare = set(entries["phrase"][has_entry]), entries["phrase"][counts < _RARE_COUNT].unique()
    lemmas = {phrase: {lemma for lemma, _ in readings(phrase, language)} for phrase in rare if " " not in phrase}
    is_derived = entries["phrase"].isin([word for word, own in lemmas.items() if word not in own and own & listed])
    return entries[has_entry & is_likely & ~is_derived & (is_shown | (entries["relation"] == "opposite"))]


def _without_pieces(entries: pd.DataFrame) -> pd.DataFrame:
    """For a lexicon that has no relations: without the pairs of which one side holds the other."""
    first, second = ((" " + entries[name] + " ").to_numpy(np.dtypes.StringDType()) for name in entries.columns[:2])
    return entries[(np.strings.find(first, second) < 0) & (np.strings.find(second, first) < 0)]


def _best(entries: pd.DataFrame, counts: pd.Series, ranking: str) -> pd.DataFrame:
    """Each phrase's best, in their first order."""
    is_opposite = entries.get("relation", pd.Series("", entries.index)) == "opposite"
    ranks = entries[ranking].groupby([entries["phrase"], is_opposite]).rank("first", False, na_option="bottom")
    is_phrase, counts = entries["phrase"].str.contains(" "), counts[entries.index]
    rooms = [np.where(is_phrase, of_phrase, of_word) for of_word, of_phrase in _ROOM.values()]
    return entries[ranks <= np.where(is_opposite, _OPPOSITES, np.select([counts >= least for least in _ROOM], rooms))]


def _shortened(entries: pd.DataFrame) -> pd.DataFrame:
    """With fewer digits, and without a dictionary's pivot, of which the languages and the sense say more."""
    for name in entries.select_dtypes("float32"):
        dropped = 23 - (_SWAP_BITS if name == "swap" else _OTHER_BITS)
        bits = entries[name].to_numpy().view(np.uint32) + (1 << dropped - 1)
        entries[name] = (bits >> dropped << dropped).view(np.float32)
    if "languages" in entries:
        entries["pivot"] = entries["pivot"].mask((entries["languages"] != "") & entries["pivot"].str.match(r"\w+: "))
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
