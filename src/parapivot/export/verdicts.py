"""Why a pair is in the synonyms file or not, for `lookup --why`."""

from collections import Counter
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.export.filters import Filter
from parapivot.export.plan import Plan
from parapivot.export.presets import PRESETS
from parapivot.export.request import Request
from parapivot.export.selection import passing
from parapivot.lexicon.stored import StoredLexicon

_DERIVED = "Not exported: it is made from the entry of another form of the phrase."


class Verdicts:
    """What `export --format solr` does, with no other option."""

    def __init__(self, lexicon: StoredLexicon) -> None:
        self._plan = Plan(lexicon, Request("solr"))

    def of(self, phrase: str, paraphrases: Sequence[str]) -> dict[str, str]:
        """A sentence for each of these entries of a normalised phrase, then for its other synonyms."""
        lexicon, verdicts = self._plan.lexicon, dict.fromkeys(paraphrases, _DERIVED)
        entries = lexicon.entries({phrase, *lexicon.entries([phrase])["paraphrase"].to_pylist()})
        entries = entries.filter(pc.or_(pc.equal(entries["phrase"], phrase), pc.equal(entries["paraphrase"], phrase)))
        for table in self._plan.rows(entries.to_batches):
            rows = table.filter(pc.equal(table["phrase"], phrase))
            exported = set(passing(rows, self._plan.filters, Counter())["paraphrase"].to_pylist())
            for number, paraphrase in enumerate(rows["paraphrase"].to_pylist()):
                if paraphrase in exported:
                    verdicts[paraphrase] = self._acceptance(rows.slice(number, 1))
                elif paraphrase in verdicts or rows["in_text"][number].as_py():
                    verdicts[paraphrase] = self._refusal(rows.slice(number, 1))
        return verdicts

    def _acceptance(self, row: pa.Table) -> str:
        return f"Exported ({row['relation'][0]}), with confidence {row['confidence'][0].as_py():.2f}."

    def _refusal(self, row: pa.Table) -> str:
        dropped: Counter[Filter] = Counter()
        passing(row, self._plan.filters, dropped)
        (check,) = +dropped
        verdict = f"Not exported: {check.reason} ({check.name})."
        if check.name == f"--preset {self._plan.preset}" and (confidence := row["confidence"][0].as_py()):
            verdict += f" It has {confidence:.2f}"
            verdict += ", which is enough for --preset broad." if confidence >= PRESETS["broad"] else "."
        return verdict
