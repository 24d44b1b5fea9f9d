"""The workflow's step that takes from a whole lexicon what can be passed on without its corpus."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from parapivot.core.arrays import Bools, distinct, find
from parapivot.core.keys import phrase_keys
from parapivot.core.step_files import borrow, file_names
from parapivot.core.storage import read_json
from parapivot.core.tables import read_column, read_groups, row_count, write_parquet
from parapivot.lexicon.description import content_of, read_description, write_description
from parapivot.lexicon.layout import COUNTS, DESCRIPTION, PROFILE
from parapivot.profile import TERMS, USAGE
from parapivot.profile.running_text import RunningText, texts_in
from parapivot.profile.terms import Terms

#: These describe the text, or name the user's files.
_WITHHELD, _WITHHELD_SETTINGS = ("inputs", "segments", "unread"), ("held_out", "scorers")


def withhold_text(lexicon: Path, out: Path) -> None:
    """Its folder of tables has the same name, by which it knows the whole lexicon for its own."""
    whole = read_description(lexicon)
    source, tables = lexicon / whole.folder, out / whole.folder
    usage = [f"{PROFILE}/{USAGE}/{file}" for file in file_names(source / PROFILE / USAGE)]
    for name in ("entries.parquet", "phrases.parquet", *usage):
        borrow(source / name, tables / name)

    listed = _listed_phrases(source / "entries.parquet")
    terms = Terms.load(source / PROFILE / TERMS)
    phrases = sorted(terms.phrases.union(listed.to_pylist()))
    terms.within(set(phrases)).save(tables / PROFILE / TERMS)
    counts, tokens = np.zeros(len(phrases), np.int64), 0
    for text in texts_in([source / name for name in (whole.inputs or {}).get("text", [])]):
        counts, tokens = counts + RunningText(text, whole.language).uses(phrases).counts, tokens + len(text.tokens)
    if tokens:
        write_parquet(tables / COUNTS, [pa.table({"phrase": pa.array(phrases, pa.string()), "count": counts})])
    pivots = [f"pivots/{number}" for number in range(1, len(whole.phrase_tables) + 1)]
    for name, table in zip(pivots, whole.phrase_tables, strict=True):
        _write_shared_pivots(source / table, listed, tables / name)

    content = {
        name: value for name, value in content_of(read_json(lexicon / DESCRIPTION)).items() if name not in _WITHHELD
    }
    settings = {name: value for name, value in whole.settings.items() if name not in _WITHHELD_SETTINGS}
    write_description(out, whole.folder, {**content, "settings": settings, "pivots": pivots, "withheld_tokens": tokens})


def _listed_phrases(entries: Path) -> pa.Array:
    groups = read_groups(entries, ["phrase", "paraphrase"])
    return pa.chunked_array([side.unique() for group in groups for side in group.columns], pa.large_string()).unique()


def _write_shared_pivots(table: Path, listed: pa.Array, out: Path) -> None:
    """The rows of a phrase table by which listed phrases share a pivot: the terms of equation 4, for `--why`.

    The other rows are the overlapping phrases of every sentence, and would give the sentences away.
    """
    is_listed = find(distinct(phrase_keys(listed)), read_column(table / "targets.parquet", "key")) >= 0

    def listed_pairs() -> Iterator[pa.Table]:
        groups = read_groups(table / "pairs.parquet", ["target_id", "pivot_id", "count"])
        return (group.filter(is_listed[group["target_id"].to_numpy()]) for group in groups)

    sharers = np.zeros(row_count(table / "pivots.parquet"), np.int32)
    for pairs in listed_pairs():
        np.add.at(sharers, pairs["pivot_id"].to_numpy(), 1)
    is_shared = sharers > 1
    target_ids, pivot_ids = (np.cumsum(kept, dtype=np.int32) - 1 for kept in (is_listed, is_shared))

    def renumbered(pairs: pa.Table) -> pa.Table:
        targets, pivots, counts = (column.to_numpy() for column in pairs.columns)
        columns = {"target_id": target_ids[targets], "pivot_id": pivot_ids[pivots], "count": counts}
        return pa.table(columns).filter(is_shared[pivots])

    out.mkdir(parents=True)
    write_parquet(out / "targets.parquet", _rows(table / "targets.parquet", ["key", "count", "occurrences"], is_listed))
    write_parquet(out / "pivots.parquet", _rows(table / "pivots.parquet", ["phrase", "count"], is_shared))
    write_parquet(out / "pairs.parquet", map(renumbered, listed_pairs()))


def _rows(path: Path, columns: list[str], kept: Bools) -> Iterator[pa.Table]:
    start = 0
    for group in read_groups(path, columns):
        yield group.filter(kept[start : start + len(group)])
        start += len(group)
