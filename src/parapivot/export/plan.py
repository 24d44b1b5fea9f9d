"""From a request to the rows that an export reads, and the filters that they must pass."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.errors import ParapivotError
from parapivot.export.decisions import Exclusions, read_inclusions
from parapivot.export.filters import SIDES, Filter, below
from parapivot.export.formats import FORMATS
from parapivot.export.presets import DEFAULT_PRESET, preset_filters, term_filters
from parapivot.export.request import Request
from parapivot.export.selection import passing, whole_phrases, with_judgments
from parapivot.export.synonyms import SAME_MEANING, Judge, Judgment, Judgments, in_order
from parapivot.language.inventory import inventory_of
from parapivot.lexicon.layout import THESAURUS
from parapivot.lexicon.profiled import terms_of, with_swap
from parapivot.lexicon.stored import StoredLexicon


class Plan:
    def __init__(self, lexicon: StoredLexicon, request: Request) -> None:
        self.lexicon, self._request, self.format = lexicon, request, FORMATS[request.format]
        if request.preset and request.filtered is False:
            raise ParapivotError("--preset selects synonyms, and --no-filter selects none.", "Give one of the two.")
        wants_synonyms = self.format.for_search if request.filtered is None else request.filtered
        self.preset = request.preset or (DEFAULT_PRESET if wants_synonyms else None)
        self.method = "confidence" if self.preset and not request.method else lexicon.method(request.method)
        self.exclusions = Exclusions(request.exclude, lexicon.normalise, request.encoding) if request.exclude else None
        self._included = []
        if request.include:
            self._included = read_inclusions(request.include, lexicon.normalise, request.encoding, self.exclusions)
        self.filters = self._filters()
        if request.max_rules and not self.format.max_rules:
            raise ParapivotError("--max-rules is for --format elasticsearch.", "Other formats have no limit.")
        self.max_rules = request.max_rules or self.format.max_rules

    @cached_property
    def _judge(self) -> Judge:
        return Judge(terms_of(self.lexicon), inventory_of("en") if self.lexicon.has(THESAURUS) else None)

    def rows(self, entries: Callable[[], Iterable[pa.RecordBatch]]) -> Iterator[pa.Table]:
        """Whole phrases in order, before any filter. A preset reads the entries twice."""
        if not (self.preset or self._included):
            return whole_phrases(entries())
        judgments: Judgments = {}
        prepared = partial(with_swap, self.lexicon) if self.preset else lambda rows: rows
        if self.preset:
            checks = term_filters(self.lexicon.description.language)
            terms = (passing(pa.table(batch), checks, Counter()) for batch in entries())
            judgments = self._judge.judgments(map(prepared, terms))
        for pair in self._included:
            known = judgments.get(in_order(*pair))
            judgments[in_order(*pair)] = Judgment(known.relation if known else SAME_MEANING[0], 1, included=True)
        return with_judgments(map(prepared, whole_phrases(entries())), judgments, prepared(self.lexicon.entries([])))

    def unwritable_inclusions(self) -> Iterator[tuple[str, str, str]]:
        """The user's pairs that the format cannot hold, each with the reason."""
        rows = pa.table(
            {side: pa.array([pair[at] for pair in self._included], pa.large_string()) for at, side in enumerate(SIDES)}
        )
        for check in self.format.unwritable:
            dropped = check.drops(rows)
            yield from ((row["phrase"], row["paraphrase"], check.reason) for row in rows.filter(dropped).to_pylist())
            rows = rows.filter(pc.invert(dropped))

    def _filters(self) -> list[Filter]:
        request, description, filters = self._request, self.lexicon.description, []
        if self.exclusions:  # first, so that every rejection meets its pair
            filters.append(Filter("--exclude", "rejected", self.exclusions.drops))
        if (limit := request.min_score) is not None:
            if math.isnan(limit):
                raise ParapivotError("--min-score is not a number.", "Give one, as in --min-score 0.1.")
            filters.append(Filter("--min-score", f"{self.method} below {limit:g}", partial(below, self.method, limit)))
        elif self.format.pruning and request.filtered is None and not self.preset:
            filters.append(self.format.pruning)
        if self.preset:
            filters += preset_filters(self.preset, description.language)
        if self._included:
            filters = [check.sparing(lambda rows: rows["included"]) for check in filters]
        return [*filters, *self.format.unwritable]
