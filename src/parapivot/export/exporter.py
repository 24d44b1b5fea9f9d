"""Writing one export, and saying what went into it."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from xopen import xopen

from parapivot.core.errors import ParapivotError, escape_controls
from parapivot.core.output import output_file
from parapivot.core.storage import user_path
from parapivot.export.filters import Filter
from parapivot.export.plan import Plan
from parapivot.export.request import Request
from parapivot.export.review import review_sheet
from parapivot.export.selection import passing, phrase_offsets, ranked, surest
from parapivot.lexicon.stored import StoredLexicon

_log = logging.getLogger("parapivot")
_LINES_SHOWN = 10


@dataclass
class Tally:
    read: int = 0
    pairs: int = 0  # written, like those below
    phrases: int = 0
    unlabelled: int = 0
    relations: Counter[str] = field(default_factory=Counter)
    dropped: Counter[Filter] = field(default_factory=Counter)
    past_top: int = 0
    past_limit: int = 0


def export(lexicon: StoredLexicon, request: Request, out: Path) -> Tally:
    _check_out(lexicon, request, out)
    plan, tally = Plan(lexicon, request), Tally()
    tables = _counted(_fitting(_selected(plan, request.top, tally), plan, tally), plan, tally)
    is_review = request.format == "tsv" and plan.preset is not None
    with output_file(out) as scratch, xopen(scratch, "wb", threads=0, format=plan.format.compression) as file:
        for piece in review_sheet(tables, lexicon) if is_review else plan.format.write(tables, lexicon.description):
            file.write(piece.encode())
        if plan.exclusions:
            plan.exclusions.check_understood()
        _report_dropped(tally, plan, request)
        if not tally.pairs:
            raise _nothing_left(tally, out)
    _report_written(tally, plan, out)
    _warn(tally, plan, request)
    return tally


def _selected(plan: Plan, top: int | None, tally: Tally) -> Iterator[pa.Table]:
    for entries in plan.rows(plan.lexicon.all_entries):
        tally.read += len(entries)
        if len(rows := passing(entries, plan.filters, tally.dropped)):
            kept = ranked(rows, plan.method, top)
            tally.past_top += len(rows) - len(kept)
            yield kept


def _fitting(tables: Iterator[pa.Table], plan: Plan, tally: Tally) -> Iterator[pa.Table]:
    if plan.max_rules and (parts := list(tables)):
        rows = pa.concat_tables(parts)
        kept = surest(rows, plan.method, plan.max_rules)
        tally.past_limit = len(rows) - len(kept)
        return filter(len, [kept])
    return tables


def _counted(tables: Iterator[pa.Table], plan: Plan, tally: Tally) -> Iterator[pa.Table]:
    for rows in tables:
        if plan.exclusions:
            plan.exclusions.check_written(rows)
        tally.pairs += len(rows)
        tally.phrases += len(phrase_offsets(rows)) - 1
        tally.unlabelled += rows["label"].null_count if "label" in rows.column_names else len(rows)
        if plan.preset:
            tally.relations.update(
                {row["values"]: row["counts"] for row in pc.value_counts(rows["relation"]).to_pylist()}
            )
        yield rows


def _check_out(lexicon: StoredLexicon, request: Request, out: Path) -> None:
    for option, path in (("--exclude", request.exclude), ("--include", request.include)):
        if path and path.exists() and user_path(out).exists() and user_path(out).samefile(path):
            raise ParapivotError(f"is the {option} file.", "Give --out another name.", path=out)
    if lexicon.owns(user_path(out)):
        raise ParapivotError("belongs to the lexicon.", "Give --out another name.", path=out)


def _nothing_left(tally: Tally, out: Path) -> ParapivotError:
    cause = "was not written, since no pair is left."
    if tally.past_limit:
        return ParapivotError(cause, "Raise --max-rules.", path=out)
    if not tally.dropped.total():
        return ParapivotError(cause, "The lexicon is empty. Build it from more text.", path=out)
    ((check, _),) = tally.dropped.most_common(1)
    remedy = f"Most were dropped by {check.name}: {check.reason}. Change that, and export again."
    return ParapivotError(cause, remedy, path=out)


def _report_dropped(tally: Tally, plan: Plan, request: Request) -> None:
    listed = plan.lexicon.pair_count
    added = f", and added {tally.read - listed:,} that the lexicon does not list" if tally.read > listed else ""
    _log.info(f"Read {listed:,} pairs{added}.")
    for check in plan.filters:
        _log.info(f"  dropped {tally.dropped[check]:,}: {check.reason} ({check.name})")
    if request.top is not None:
        _log.info(f"  dropped {tally.past_top:,}: not among a phrase's best {request.top} (--top)")
    if tally.past_limit:
        _log.info(
            f"  dropped {tally.past_limit:,}: less sure than those that fill {plan.max_rules:,} rules (--max-rules)"
        )


def _report_written(tally: Tally, plan: Plan, out: Path) -> None:
    written = f"{tally.pairs:,} pairs of {tally.phrases:,} phrases"
    if plan.format.for_search:
        written = f"{tally.phrases:,} rules with {tally.pairs:,} pairs"
    _log.info(f"Wrote {written} to {out}, ranked by {plan.method}.")
    if tally.relations:
        relations = ", ".join(f"{name} {count:,}" for name, count in tally.relations.most_common())
        _log.info(f"By relation, counting each direction: {relations}.")
    if plan.method == "learned" and (model := plan.lexicon.description.learned_model):
        _log.info(f"The learned scores are from the {model} model.")


def _warn(tally: Tally, plan: Plan, request: Request) -> None:
    for phrase, paraphrase, reason in plan.unwritable_inclusions():
        message = f"{request.include}: {phrase!r} with {paraphrase!r} is left out: {reason}."
        _log.warning("warning: %s", escape_controls(message))
    if request.format == "ppdb" and tally.unlabelled:
        _log.warning(
            f"warning: {tally.unlabelled:,} pairs have no syntactic label and are written as [X], "
            "which nlpaug ignores. `parapivot build --parse` gives labels."
        )
    if tally.past_limit and not request.max_rules:
        _log.warning(
            f"warning: only the surest pairs are written, since a set holds {plan.max_rules:,} rules before "
            "Elasticsearch 9.5. From that version on, pass --max-rules 100000. --format solr has no limit."
        )
    if plan.exclusions and (lines := plan.exclusions.unmatched_lines()):
        shown = ", ".join(map(str, lines[:_LINES_SHOWN]))
        more = ", ..." if len(lines) > _LINES_SHOWN else ""
        _log.warning(f"warning: {request.exclude}: nothing in the lexicon matches line {shown}{more}.")
