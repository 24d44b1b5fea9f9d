"""Writing one export, and saying what went into it."""

import logging
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pyarrow as pa
from xopen import xopen

from parapivot.core.config import Synonyms
from parapivot.core.errors import ParapivotError
from parapivot.core.settings import load_config, parse_assignment
from parapivot.core.storage import PRIVATE, atomic
from parapivot.lexicon.export.exclusions import Exclusions
from parapivot.lexicon.export.filters import Filter, below, synonym_filters
from parapivot.lexicon.export.formats import FORMATS
from parapivot.lexicon.export.selection import phrase_offsets, select, whole_phrases
from parapivot.lexicon.layout import DESCRIPTION
from parapivot.lexicon.reader import Lexicon

_log = logging.getLogger("parapivot")
_LINES_SHOWN = 10


@dataclass(frozen=True)
class Request:
    format: str
    out: Path
    method: str | None = None
    top: int | None = None
    min_score: float | None = None
    exclude: Path | None = None
    encoding: str | None = None  # of `exclude`
    filtered: bool | None = None  # None means for solr alone
    assignments: Sequence[str] = ()


@dataclass
class Tally:
    pairs: int = 0
    phrases: int = 0
    unlabelled: int = 0
    dropped: Counter[str] = field(default_factory=Counter)


def export(lexicon: Lexicon, request: Request) -> Tally:
    method, form = lexicon._method(request.method), FORMATS[request.format]
    _check_out(lexicon, request)
    filters = _filters(lexicon, request, method)
    exclusions = Exclusions(request.exclude, lexicon._normalise, request.encoding) if request.exclude else None
    if exclusions:  # first, so that every rejection meets its pair
        filters.insert(0, Filter("--exclude", "rejected", exclusions.drops))

    tally = Tally()
    with (
        atomic(request.out.resolve()) as scratch,
        xopen(scratch, "wb", threads=0, format=form.compression) as file,
    ):
        file.write(form.header(lexicon.methods).encode())
        for entries in whole_phrases(_batches(lexicon)):
            if not len(rows := select(entries, filters, method, request.top, tally.dropped)):
                continue
            file.write("".join(form.lines(rows, lexicon.methods).to_pylist()).encode())
            tally.pairs += len(rows)
            tally.phrases += len(phrase_offsets(rows)) - 1
            tally.unlabelled += rows["label"].null_count if "label" in rows.column_names else len(rows)

    _report(tally, filters, lexicon, request, method)
    if exclusions and (lines := exclusions.unmatched_lines()):
        shown = ", ".join(map(str, lines[:_LINES_SHOWN])) + ", ..." * (len(lines) > _LINES_SHOWN)
        _log.warning(f"warning: {request.exclude}: nothing in the lexicon matches line {shown}.")
    return tally


def _batches(lexicon: Lexicon) -> Iterator[pa.RecordBatch]:
    """A generator of its own, so that a failed write is not taken for a damaged table."""
    with lexicon._table("entries") as file:
        for group in range(file.num_row_groups):
            yield from file.read_row_group(group).to_batches()


def _filters(lexicon: Lexicon, request: Request, method: str) -> list[Filter]:
    filters = []
    if request.format == "solr" if request.filtered is None else request.filtered:
        settings = _synonym_settings(lexicon, request.assignments)
        filters += synonym_filters(settings, lexicon._settings["language"], lexicon.methods)
    elif request.assignments:
        raise ParapivotError("--set changes the synonym filters, and they are off.", "Add --filter.")
    if (limit := request.min_score) is not None:
        if math.isnan(limit):
            raise ParapivotError("--min-score is not a number.", "Give one, as in --min-score 0.1.")
        filters.insert(0, Filter("--min-score", f"{method} below {limit:g}", partial(below, [method], limit)))
    if unwritable := FORMATS[request.format].unwritable:
        filters.append(unwritable)
    return filters


def _synonym_settings(lexicon: Lexicon, assignments: Sequence[str]) -> Synonyms:
    """The defaults, then those with which the lexicon was built, then --set."""
    changes = list(map(parse_assignment, assignments))
    for text, change in zip(assignments, changes, strict=True):
        if "synonyms" not in change:
            names = ", ".join(f"synonyms.{name}" for name in Synonyms.model_fields)
            raise ParapivotError(f"--set {text} does not apply to an export.", f"Choose from: {names}.")
    return load_config([], [{"synonyms": lexicon._description.get("synonyms", {})}, *changes]).synonyms


def _check_out(lexicon: Lexicon, request: Request) -> None:
    out, tables = request.out.resolve(), lexicon._folder.resolve()
    if out.exists() and not out.is_file():
        raise ParapivotError("is not an ordinary file.", "Give --out the name of a file.", path=request.out)
    if request.exclude and out == request.exclude.resolve():
        raise ParapivotError("is the --exclude file.", "Give --out another name.", path=request.out)
    depth = len(Path(lexicon._description["folder"]).parts)
    folder = lexicon._folder.parents[depth - 1] if depth else lexicon._folder
    owned = [folder / name for name in (DESCRIPTION, "manifest.json", "resources.tsv", "lexicon", PRIVATE)]
    owned += [tables / name for name in lexicon._description["files"]]
    if any(out.is_relative_to(path.resolve()) for path in owned):
        raise ParapivotError("belongs to the lexicon.", "Give --out another name.", path=request.out)


def _report(tally: Tally, filters: list[Filter], lexicon: Lexicon, request: Request, method: str) -> None:
    _log.info(f"Read {tally.pairs + tally.dropped.total():,} pairs.")
    reasons = {name: reason for name, reason, _ in filters}
    if request.top is not None:
        reasons["--top"] = f"not among a phrase's best {request.top}"
    for name, reason in reasons.items():
        _log.info(f"  dropped {tally.dropped[name]:,}: {reason} ({name})")
    written = f"{tally.pairs:,} pairs of {tally.phrases:,} phrases"
    if request.format == "solr":
        written = f"{tally.phrases:,} rules with {tally.pairs:,} pairs"
    _log.info(f"Wrote {written} to {request.out}, ranked by {method}.")
    if method == "learned" and lexicon.learned_model:
        _log.info(f"The learned scores are from the {lexicon.learned_model} model.")
    if not tally.pairs and tally.dropped.total():
        _log.warning(f"warning: no pair is left. Most were dropped by {tally.dropped.most_common(1)[0][0]}.")
    if request.format == "ppdb" and tally.unlabelled:
        _log.warning(
            f"warning: {tally.unlabelled:,} pairs have no syntactic label and are written as [X], "
            "which nlpaug ignores. `parapivot build --parse` gives labels."
        )
