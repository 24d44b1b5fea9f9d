"""Why a pair is in the synonyms file or not, for `lookup --why`."""

from collections import Counter
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.lexicon.export.filters import Filter
from parapivot.lexicon.export.plan import Plan
from parapivot.lexicon.export.presets import PRESETS
from parapivot.lexicon.export.request import Request
from parapivot.lexicon.export.selection import passing
from parapivot.lexicon.stored import StoredLexicon


def verdicts(lexicon: StoredLexicon, phrase: str, paraphrases: Sequence[str]) -> list[str]:
    """A sentence for each paraphrase, on what `export --format solr` does with it. The phrases are normalised."""
    plan = Plan(lexicon, Request("solr"))
    entries = lexicon.entries({phrase, *paraphrases})
    rows = [row for table in plan.rows(entries.to_batches) for row in _rows_of(phrase, table)]
    found = {row["paraphrase"][0].as_py(): row for row in rows}
    return [
        _verdict(plan, found[text]) if text in found else "Not exported: the lexicon lacks it." for text in paraphrases
    ]


def _rows_of(phrase: str, table: pa.Table) -> list[pa.Table]:
    rows = table.filter(pc.equal(table["phrase"], phrase))
    return [rows.slice(number, 1) for number in range(len(rows))]


def _verdict(plan: Plan, row: pa.Table) -> str:
    dropped: Counter[Filter] = Counter()
    confidence = row["confidence"][0].as_py() if plan.preset else None
    if len(passing(row, plan.filters, dropped)):
        return (
            "Exported as a synonym."
            if confidence is None
            else f"Exported as a synonym, with confidence {confidence:.2f}."
        )
    (check,) = +dropped
    verdict = f"Not exported: {check.reason} ({check.name})."
    if confidence and check.name == f"--preset {plan.preset}":
        verdict += f" It has {confidence:.2f}"
        verdict += ", which is enough for --preset broad." if confidence >= PRESETS["broad"] else "."
    return verdict
