"""From a request to the rows that an export reads, and the filters that they must pass."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

import pyarrow as pa
import pyarrow.compute as pc

from parapivot.core.config import Synonyms
from parapivot.core.errors import ParapivotError
from parapivot.core.settings import load_config, parse_assignment
from parapivot.lexicon.export.decisions import Exclusions, read_inclusions
from parapivot.lexicon.export.filters import SIDES, Filter, below, hand_set_filters, standard_settings
from parapivot.lexicon.export.formats import FORMATS
from parapivot.lexicon.export.presets import DEFAULT_PRESET, preset_filters, term_filters
from parapivot.lexicon.export.profiled import terms_of
from parapivot.lexicon.export.request import Request
from parapivot.lexicon.export.selection import passing, whole_phrases, with_judgments
from parapivot.lexicon.export.synonyms import SAME_MEANING, Judge, Judgment, Judgments, in_order
from parapivot.lexicon.stored import StoredLexicon


class Plan:
    def __init__(self, lexicon: StoredLexicon, request: Request) -> None:
        self.lexicon, self._request, self.format = lexicon, request, FORMATS[request.format]
        self._filtered = request.filtered
        if request.filtered is None:
            self._filtered = self.format.for_search or request.preset is not None
        self.preset = self._preset()
        self._settings = self._synonym_settings()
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
        return Judge(terms_of(self.lexicon), self.lexicon.description.language)

    def rows(self, entries: Callable[[], Iterable[pa.RecordBatch]]) -> Iterator[pa.Table]:
        """Whole phrases in order, before any filter. A preset reads the entries twice."""
        if not (self.preset or self._included):
            return whole_phrases(entries())
        judgments: Judgments = {}
        if self.preset:
            checks = term_filters(self._settings, self.lexicon.description.language)
            judgments = self._judge.judgments(passing(pa.table(batch), checks, Counter()) for batch in entries())
        for pair in self._included:
            known = judgments.get(in_order(*pair))
            judgments[in_order(*pair)] = Judgment(known.relation if known else SAME_MEANING[0], 1, included=True)
        return with_judgments(whole_phrases(entries()), judgments, self.lexicon.entries([]))

    def unwritable_inclusions(self) -> Iterator[tuple[str, str, str]]:
        """The user's pairs that the format cannot hold, each with the reason."""
        rows = pa.table(
            {side: pa.array([pair[at] for pair in self._included], pa.large_string()) for at, side in enumerate(SIDES)}
        )
        for check in self.format.unwritable:
            dropped = check.drops(rows)
            yield from ((row["phrase"], row["paraphrase"], check.reason) for row in rows.filter(dropped).to_pylist())
            rows = rows.filter(pc.invert(dropped))

    def _preset(self) -> str | None:
        """None where no synonyms are asked for, or the lexicon predates `swap` and `relation`."""
        has_columns = "swap" in self.lexicon.columns and self.lexicon.has_relations
        if self._request.preset and not self._filtered:
            raise ParapivotError("--preset selects synonyms, and --no-filter selects none.", "Give one of the two.")
        if self._request.preset and not has_columns:
            remedy = "Build it again with `swap` among its methods, or leave out --preset."
            raise ParapivotError("has no `swap` scores, by which --preset selects.", remedy, path=self.lexicon.root)
        return (self._request.preset or DEFAULT_PRESET) if self._filtered and has_columns else None

    def _synonym_settings(self) -> Synonyms:
        """Those with which the lexicon was built, then --set. Without a preset, the standard ones fill the gaps."""
        assignments, description = self._request.assignments, self.lexicon.description
        if assignments and not self._filtered:
            raise ParapivotError("--set changes the synonym filters, and they are off.", "Add --filter.")
        changes = list(map(parse_assignment, assignments))
        for text, change in zip(assignments, changes, strict=True):
            if "synonyms" not in change:
                names = ", ".join(f"synonyms.{name}" for name in Synonyms.model_fields)
                raise ParapivotError(f"--set {text} does not apply to an export.", f"Choose from: {names}.")
        settings = load_config([], [{"synonyms": description.synonyms}, *changes]).synonyms
        if self.preset:
            return settings
        standard = standard_settings(description.settings.get("monods", {}).get("weighting"))
        return standard.model_copy(update=settings.model_dump(exclude_none=True))

    def _filters(self) -> list[Filter]:
        request, description, filters = self._request, self.lexicon.description, []
        if self.exclusions:  # first, so that every rejection meets its pair
            filters.append(Filter("--exclude", "rejected", self.exclusions.drops))
        if (limit := request.min_score) is not None:
            if math.isnan(limit):
                raise ParapivotError("--min-score is not a number.", "Give one, as in --min-score 0.1.")
            filters.append(
                Filter("--min-score", f"{self.method} below {limit:g}", partial(below, [self.method], limit))
            )
        elif self.format.pruning and request.filtered is None and not self.preset:
            filters.append(self.format.pruning)
        if self.preset:
            filters += preset_filters(self.preset, self._settings, description.language)
        if self._filtered:
            filters += hand_set_filters(self._settings, description.language, description.methods)
        if self._included:
            filters = [check.sparing(lambda rows: rows["included"]) for check in filters]
        return [*filters, *self.format.unwritable]
