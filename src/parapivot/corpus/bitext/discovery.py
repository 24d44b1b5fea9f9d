"""Finding the bitexts among files, folders and archives."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.corpus.bitext import catalogues, sides, tables, tmx
from parapivot.corpus.bitext.file_names import Side, side_of
from parapivot.corpus.bitext.formats import FORMATS, format_by_name, format_of, has_columns, is_archive
from parapivot.corpus.bitext.request import Ambiguous, Found, NoPairs, NotABitext, OtherLanguages, Request
from parapivot.corpus.folders import files_in_folder, unpack


def find_parts(names: list[str], request: Request) -> list[Found]:
    """What some files and folders hold in the languages asked for. Never empty."""
    named = {Path(name) for name in names}
    listed = (files_in_folder(path, request.left_out) if path.is_dir() else [path] for path in map(Path, names))
    paths = list(dict.fromkeys(path for files in listed for path in files))
    paths = unpack(paths, {path for path in paths if is_archive(path, path in named)}, request.left_out)

    parts, mistakes = [], []
    for outcome in _outcomes(paths, named, request):
        if isinstance(outcome, Found):
            parts.append(outcome)
        elif outcome.paths[0] in named and not isinstance(outcome, NoPairs):
            raise outcome
        else:
            mistakes.append(outcome)
            for path in outcome.paths:
                request.leave_out(outcome.reason, path)
    if not parts:
        telling = [mistake for mistake in mistakes if mistake.remedy != FORMATS]
        telling.sort(key=lambda mistake: (not isinstance(mistake, Ambiguous), not isinstance(mistake, OtherLanguages)))
        raise telling[0] if telling else ParapivotError("holds no bitext.", FORMATS, path=names[0])
    order = {path: place for place, path in enumerate(paths)}
    return sorted(parts, key=lambda part: min(order[path] for path in part.paths))


def _outcomes(paths: list[Path], named: set[Path], request: Request) -> Iterator[Found | NotABitext]:
    groups = _line_aligned(paths, request)
    for group in groups:
        try:
            yield from sides.find(group, request)
        except NotABitext as error:
            error.paths = [side.path for side in group]
            yield error
    grouped = {side.path for group in groups for side in group}
    seen_catalogues = []
    for path in (path for path in paths if path not in grouped):
        try:
            match form := format_of(path, path in named):
                case "tmx":
                    yield from tmx.find(path, request)
                case "po" | "mo" | "xliff":
                    seen_catalogues.append(catalogues.look_at(path, form, request))
                case _:
                    yield from tables.find(path, form, request)
        except NotABitext as error:
            yield error
    yield from catalogues.find(seen_catalogues, request)


def _line_aligned(paths: list[Path], request: Request) -> list[list[Side]]:
    groups = defaultdict(list)
    for path in (path for path in paths if not format_by_name(path)):
        side = side_of(path, request.names)
        if (side.tag or side.is_source is not None) and not has_columns(path):
            groups[side.group].append(side)
    return [group for group in groups.values() if sides.belong_together(group)]
