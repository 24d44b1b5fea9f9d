"""The terms of equation 4 for one pair, and sentences that show them."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from parapivot.core.keys import phrase_keys
from parapivot.core.tables import read_rows
from parapivot.corpus.tokenise.rules import normalise


def pivot_shares(tables: list[Path], phrase: str, paraphrase: str) -> list[tuple[float, int, str]]:
    """Each shared pivot's share of p(e2|e1), its table's number and its text; the largest first."""
    terms = []
    for number, table in enumerate(tables):
        first, second = (_pivot_counts(table, key) for key in phrase_keys([phrase, paraphrase]).tolist())
        if shared := sorted(first.keys() & second.keys()):
            pivots = read_rows(table / "pivots.parquet", pa.array(shared).to_numpy(), ["phrase", "count"]).to_pylist()
            total = sum(first.values())
            terms += [
                (second[f] / pivot["count"] * first[f] / total, number, pivot["phrase"])
                for f, pivot in zip(shared, pivots, strict=True)
            ]
    total_terms = sum(term for term, *_ in terms)
    return sorted(((term / total_terms, number, text) for term, number, text in terms), key=lambda row: -row[0])


def _pivot_counts(table: Path, key: int) -> dict[int, int]:
    """Both files are sorted, so their row groups' statistics lead to the rows."""
    file, first_row = pq.ParquetFile(table / "targets.parquet"), 0
    for group in range(file.num_row_groups):
        metadata = file.metadata.row_group(group)
        if metadata.column(0).statistics.min <= key <= metadata.column(0).statistics.max:
            row = pc.index(file.read_row_group(group, ["key"])["key"], pa.scalar(key, pa.uint64())).as_py()
            if row >= 0:
                wanted = [("target_id", "=", first_row + row)]
                pairs = pq.read_table(table / "pairs.parquet", columns=["pivot_id", "count"], filters=wanted)
                return dict(zip(*pairs.to_pydict().values(), strict=True))
        first_row += metadata.num_rows
    return {}


def example_sentences(
    segments: Path, phrases: list[str], pivot: str, languages: tuple[str, str], tokenized: bool
) -> list[tuple[str, str]]:
    """For each phrase, an early and short sentence that has it and whose translation has the pivot."""
    found: dict[str, tuple[str, str]] = {}
    for batch in pq.ParquetFile(segments).iter_batches():
        rows = batch.filter(_may_hold(batch["pivot"], pivot))
        for phrase in set(phrases) - found.keys():
            pairs = zip(*rows.filter(_may_hold(rows["target"], phrase)).to_pydict().values(), strict=True)
            for pair in sorted(pairs, key=lambda pair: len(pair[0])):
                sides = zip((phrase, pivot), pair, languages, strict=True)
                if all(f" {part} " in f" {normalise(text, code, tokenized)} " for part, text, code in sides):
                    found[phrase] = pair
                    break
        if len(found) == len(set(phrases)):
            break
    return [found[phrase] for phrase in phrases if phrase in found]


def _may_hold(sentences: pa.Array, phrase: str) -> pa.Array:
    """A quick test on raw text, by the longest stretch that no normalisation can have changed."""
    plain = "".join(letter if letter.isascii() and letter.isalnum() else " " for letter in phrase)
    return pc.match_substring(sentences, max(plain.split() or phrase.split(), key=len), ignore_case=True)
