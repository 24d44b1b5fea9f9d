"""The workflow's step that makes one count table of all dictionaries. docs/dictionaries.md gives its files."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.arrays import Ints, number, pack, run_starts, sort_order, sum_by, unpack
from parapivot.core.errors import ParapivotError
from parapivot.core.keys import phrase_keys
from parapivot.core.storage import write_json
from parapivot.core.tables import write_parquet
from parapivot.corpus.dictionary.rows import COGNATE, with_column
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.language.inflection import inflected
from parapivot.translation.dictionary.hops import LISTED_COUNT, Hop, further_rows

LONGEST_TERM = 8  # tokens
_INFLECTIONS = {"noun": ["NNS"], "verb": ["VBD", "VBN", "VBG", "VBZ"], "adjective": ["JJR", "JJS"]}


def dictionary_table(dictionaries: list[Path], english: Path | None, language: str, tokenized: bool, out: Path) -> None:
    """`english` is the bundled lexicon, if the last dictionary is Wiktionary and the language is another."""
    rows = pa.concat_tables(pq.read_table(folder / "rows.parquet") for folder in dictionaries).combine_chunks()
    terms = tokenise(rows["target"].chunk(0), language, tokenized).lowercased()
    read, rows = len(rows), with_column(rows, "target", terms.strings()).filter(terms.lengths <= LONGEST_TERM)
    if not len(rows):
        cause = f"Every row of the dictionary has more than {LONGEST_TERM} words."
        raise ParapivotError(cause, "Give translated sentences as --bitext, and terms as --dictionary.")
    further = _further(rows, dictionaries[-1], english) if english else None
    rows = _with_parts(with_column(rows, "pivot", _labelled_pivots(rows)))
    is_borrowed = pc.equal(rows["language"], COGNATE)
    rows = with_column(rows, "language", pc.if_else(is_borrowed, "", rows["language"]))
    languages = sorted(set(rows["language"].unique().to_pylist()) - {"", language})
    skipped = {f"over {LONGEST_TERM} tokens": read - len(rows)} if read > len(rows) else {}
    write_json(out / "summary.json", {"read": read, "used": len(rows), "skipped": skipped, "languages": languages})
    listed = len(rows)
    rows = rows.append_column("count", pa.repeat(LISTED_COUNT if further else 1, listed))
    rows = rows.append_column("hop", pc.if_else(is_borrowed, Hop.COGNATE.value, Hop.LISTED.value))
    rows = pa.concat_tables([rows, further.cast(rows.schema)]) if further else rows
    _write_table(_with_inflections(rows, language), listed, out)


def _further(rows: pa.Table, wiktionary: Path, english: Path) -> pa.Table:
    with_english = rows.filter(pc.is_in(rows["language"], pa.array(["en", COGNATE]))).to_pandas()
    others = pq.read_table(wiktionary / "others.parquet").to_pandas()
    return pa.Table.from_pandas(further_rows(with_english, others, english), preserve_index=False)


def _labelled_pivots(rows: pa.Table) -> pa.ChunkedArray:
    """As in `fr: rive`, so that no two languages share a pivot, and `--why` shows which has it."""
    pivots = pc.utf8_lower(pc.utf8_normalize(rows["pivot"], "NFC"))
    labelled = pc.binary_join_element_wise(rows["language"], pivots, pa.scalar(": ", pa.large_string()))
    return pc.if_else(pc.equal(rows["language"], ""), pivots, labelled)


def _with_parts(rows: pa.Table) -> pa.Table:
    """A glossary gives no part of speech, so its row takes that of another dictionary's row with the same pivot."""
    is_given = pc.not_equal(rows["part"], "")
    given = rows.filter(is_given)
    borrowed = given["part"].take(pc.index_in(rows["pivot"], given["pivot"].combine_chunks())).fill_null("")
    return with_column(rows, "part", pc.if_else(is_given, rows["part"], borrowed))


def _with_inflections(rows: pa.Table, language: str) -> pa.Table:
    """The rows, and then each again in every inflection, with a `tag`.

    Only rows of one tag share a pivot, so equation 4 leads from `laid off` to `dismissed`, and never to `dismiss`.
    Adjectives go with the other modifiers, since dictionaries disagree on which `out of order` is.
    """
    is_own_kind = pc.is_in(rows["part"], pa.array(["noun", "verb"]))
    parts = [rows.append_column("tag", pc.if_else(is_own_kind, rows["part"], pa.scalar("", pa.large_string())))]
    for part, tags in _INFLECTIONS.items():
        own = rows.filter(pc.equal(rows["part"], part))
        lemmas = own["target"].combine_chunks().dictionary_encode()
        for tag in tags:
            forms = [_form(lemma, tag, language) for lemma in lemmas.dictionary.to_pylist()]
            bent = with_column(own, "target", pa.array(forms, pa.large_string()).take(lemmas.indices))
            parts.append(bent.append_column("tag", pa.repeat(pa.scalar(tag, pa.large_string()), len(own))).drop_null())
    return pa.concat_tables(parts)


def _form(lemma: str, tag: str, language: str) -> str | None:
    """Whoever looks up `shut down` wants `close` before `closed`, so an expression is no inflection of itself."""
    form = inflected(lemma, tag, language)
    return None if form == lemma and " " in lemma else form


def _write_table(rows: pa.Table, listed: int, out: Path) -> None:
    """The first rows are `listed` by a dictionary. Only they count as occurrences."""
    keys = phrase_keys(rows["target"])
    target_ids, targets = number(keys)
    pivot_ids, pivots = number(pack(_ids(rows["pivot"]), _ids(rows["tag"])))
    weights = rows["count"].to_numpy()
    columns = {"key": keys[targets], "phrase": rows["target"].take(targets), "count": sum_by(target_ids, weights)[1]}
    columns["occurrences"] = np.bincount(target_ids[:listed], minlength=len(targets))
    write_parquet(out / "targets.parquet", [pa.table(columns)])
    columns = {"phrase": rows["pivot"].take(pivots), "count": sum_by(pivot_ids, weights)[1]}
    columns |= {name: rows[name].take(pivots) for name in ("language", "hop")}
    write_parquet(out / "pivots.parquet", [pa.table(columns)])
    cells, counts = sum_by(pack(target_ids, pivot_ids), weights)
    columns = dict(zip(("target_id", "pivot_id"), unpack(cells), strict=True))
    segments = sum_by(pack(target_ids, pivot_ids), (rows["hop"].to_numpy() == Hop.LISTED).astype(int))[1]
    columns |= {"count": counts.astype("i4"), "segments": segments.astype("i4")}
    write_parquet(out / "pairs.parquet", [pa.table(columns)])
    write_parquet(out / "senses.parquet", [_senses(rows, target_ids, pivot_ids)])


def _senses(rows: pa.Table, target_ids: Ints, pivot_ids: Ints) -> pa.Table:
    """Each named sense of each target, with its distinct pivots: those by sense, where there are such."""
    hops = rows["hop"].to_numpy()
    by_sense = np.isin(hops, [Hop.SENSE, Hop.TRANSLATED])
    named = np.flatnonzero(np.array(pc.not_equal(rows["sense"], "")) & (by_sense | ~by_sense.any()))
    columns = [ids[named] for ids in (target_ids, _ids(rows["tag"]), _ids(rows["sense"]), pivot_ids)]
    order = sort_order(*columns)
    order = order[run_starts(*(column[order] for column in columns))]
    starts = run_starts(*(column[order] for column in columns[:3]))
    pivots = pa.ListArray.from_arrays(np.append(starts, len(order)).astype("i4"), pivot_ids[named[order]])
    firsts = named[order[starts]]
    texts = {name: rows[name].take(firsts) for name in ("part", "sense")}
    return pa.table({"target_id": target_ids[firsts], **texts, "pivot_ids": pivots})


def _ids(texts: pa.ChunkedArray) -> Ints:
    return np.array(texts.combine_chunks().dictionary_encode().indices)
