"""`lexicon.json`: what a lexicon is, and which files hold it."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from types import GenericAlias, UnionType
from typing import Any, get_args, get_origin

from parapivot.core.errors import ParapivotError
from parapivot.core.step_files import written_checksums
from parapivot.core.storage import read_json, write_json
from parapivot.lexicon.earlier import converted, has_checksum
from parapivot.lexicon.layout import DESCRIPTION, FORMAT_VERSION, GIVE_A_LEXICON, REBUILD


@dataclass(frozen=True)
class CorpusSummary:
    read: int  # sentence pairs, or rows of dictionaries
    used: int
    skipped: dict[str, int]  # by reason
    warnings: list[str]


@dataclass(frozen=True)
class DictionarySummary(CorpusSummary):
    languages: list[str]  # of the pivots


@dataclass(frozen=True)
class StoredScorer:
    file: str
    function: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Description:
    language: str
    tokenized: bool
    by_unicode: bool  # as `normalise` takes it
    methods: list[str]
    scorers: dict[str, StoredScorer]  # the methods that are Python code; none unless the lexicon is whole
    ranking: str  # the default method
    min_swap: float  # pairs below it are left out of the default lists
    min_count: int | None  # occurrences that an entry takes
    max_entries: int | None  # if they were limited
    max_length: int | None  # of a phrase from a corpus, in tokens
    learned_model: str | None
    synthetic: bool
    left_out: list[str]  # methods that the language or the want of text rules out
    pivot_languages: list[str | None]  # one for each corpus
    corpora: list[CorpusSummary]
    dictionary: DictionarySummary | None  # of all together
    unread: dict[str, list[str]]  # files, sheets and columns that the build left out, by reason
    profile_version: int | None  # None if it has no profile
    settings: dict[str, Any]  # those with which the pairs were scored
    folder: str  # of the tables. The names below are relative to it.
    inputs: dict[str, Any] | None  # what `score` reads; None unless the lexicon is whole
    segments: list[str]  # each corpus's sentence pairs
    withheld_tokens: int | None  # the size of the running text, if that is in the private folder
    pivots: list[str]  # what is then left of each phrase table
    files: dict[str, int]  # with their sizes
    checksums: dict[str, str]

    @property
    def has_relations(self) -> bool:
        """And so our `swap`. A user's own method may have that name."""
        return "swap" in self.methods and "swap" not in self.settings.get("scorers", {})

    @property
    def phrase_tables(self) -> list[str]:
        """One folder for each corpus and then one for the dictionaries, if the lexicon is whole."""
        return self.inputs["phrases"] if self.inputs else []


def write_description(root: Path, folder: str, content: dict[str, Any]) -> None:
    """Describe the tables in `root / folder`. From this moment they are the lexicon."""
    checksums = {name: value for name, value in written_checksums(root / folder).items() if name != DESCRIPTION}
    sizes = {name: (root / folder / name).stat().st_size for name in checksums}
    stored = {"format_version": FORMAT_VERSION, "folder": folder, **content, "files": sizes, "checksums": checksums}
    write_json(root / DESCRIPTION, {**stored, "checksum": _own_checksum(stored)})


def dictionary_summary(table: Path | None) -> dict[str, Any]:
    """That part of a description, from the dictionaries' count table."""
    return {"dictionary": read_json(table / "summary.json") | {"warnings": []}} if table else {}


def content_of(stored: dict[str, Any]) -> dict[str, Any]:
    """What `write_description` was given."""
    added = ("format_version", "folder", "files", "checksums", "checksum")
    return {name: value for name, value in stored.items() if name not in added}


def read_description(root: Path) -> Description:
    """Checks that every file is there in its recorded size, so a cut-off copy never passes."""
    try:
        stored = read_json(root / DESCRIPTION)
        if (version := _value(stored, "format_version", int)) > FORMAT_VERSION:
            cause = f"is in format {version}, and this parapivot reads up to {FORMAT_VERSION}."
            raise ParapivotError(cause, "Upgrade parapivot.", path=root)
        description = _parse(converted(stored, root))
        if has_checksum(stored) and stored.get("checksum") != _own_checksum(stored):
            raise ValueError("it has changed since it was written")
        for name, size in description.files.items():
            path = root / description.folder / name
            if not path.is_file() or path.stat().st_size != size:
                raise ParapivotError("is missing or has changed, so the lexicon is damaged.", REBUILD, path=path)
    except (FileNotFoundError, NotADirectoryError):
        raise ParapivotError(f"is not a lexicon: it has no {DESCRIPTION}.", GIVE_A_LEXICON, path=root) from None
    except OSError as error:
        raise ParapivotError(f"cannot be read ({error.strerror}).", "Check the path.", path=error.filename) from None
    except (ValueError, RecursionError) as error:
        raise ParapivotError(f"is damaged ({error}).", REBUILD, path=root / DESCRIPTION) from None
    return description


def _own_checksum(stored: dict[str, Any]) -> str:
    """Of the values, so that line ends and spacing may change on the way."""
    values = {name: value for name, value in stored.items() if name != "checksum"}
    return f"{zlib.crc32(json.dumps(values, sort_keys=True).encode()):08x}"


def _parse(stored: dict[str, Any]) -> Description:
    settings = _value(stored, "settings", dict)
    inputs = _value(stored, "inputs", dict[str, str | list[str] | dict[str, str]] | None)
    description = Description(
        language=_value(settings, "language", str),
        tokenized=_value(settings, "tokenized", bool),
        by_unicode=_value(stored, "by_unicode", bool, True),
        methods=_value(settings, "methods", list[str]),
        scorers=_parse_scorers(settings, inputs) if inputs else {},
        ranking=_value(stored, "ranking", str),
        min_swap=_value(stored, "min_swap", float | int, 0),
        min_count=_value(stored, "min_count", int | None),
        max_entries=_value(stored, "max_entries", int | None),
        max_length=_value(stored, "max_length", int | None),
        learned_model=_value(settings, "models", dict[str, str], {}).get("learned"),
        synthetic=_value(stored, "synthetic", bool, False),
        left_out=_value(stored, "left_out", list[str], []),
        pivot_languages=_value(stored, "pivot_languages", list[str | None], []),
        corpora=[_parse_corpus(corpus) for corpus in _value(stored, "corpora", list[dict], [])],
        dictionary=_parse_dictionary(_value(stored, "dictionary", dict | None)),
        unread=_value(stored, "unread", dict[str, list[str]], {}),
        profile_version=_value(stored, "profile_version", int | None),
        settings=settings,
        folder=_value(stored, "folder", str),
        inputs=inputs,
        segments=_value(stored, "segments", list[str], []),
        withheld_tokens=_value(stored, "withheld_tokens", int | None),
        pivots=_value(stored, "pivots", list[str], []),
        files=_value(stored, "files", dict[str, int]),
        checksums=_value(stored, "checksums", dict[str, str], {}),
    )
    if description.ranking not in description.methods:
        raise ValueError("`ranking` is not one of its `methods`")
    if "entries.parquet" not in description.files:
        raise ValueError("`files` lacks entries.parquet")
    if description.inputs is not None:
        tables = _value(description.inputs, "phrases", list[str])
        if (
            not len(tables) - bool(description.dictionary)
            == len(description.segments)
            == len(description.pivot_languages)
        ):
            raise ValueError("`inputs`, `segments` and `pivot_languages` disagree on the number of corpora")
    for name in map(PurePosixPath, [description.folder, *description.files]):
        if name.is_absolute() or ".." in name.parts:
            raise ValueError(f"it names {name}, which is outside the lexicon")
    return description


def _parse_scorers(settings: dict[str, Any], inputs: dict[str, Any]) -> dict[str, StoredScorer]:
    files, calls = _value(inputs, "scorers", dict[str, str], {}), _value(settings, "scorers", dict[str, dict], {})
    return {
        name: StoredScorer(_value(files, name, str), _value(call, "function", str), _value(call, "parameters", dict))
        for name, call in calls.items()
    }


def _parse_corpus(stored: dict[str, Any]) -> CorpusSummary:
    return CorpusSummary(
        read=_value(stored, "read", int),
        used=_value(stored, "used", int),
        skipped=_value(stored, "skipped", dict[str, int]),
        warnings=_value(stored, "warnings", list[str]),
    )


def _parse_dictionary(stored: dict[str, Any] | None) -> DictionarySummary | None:
    if stored is None:
        return None
    return DictionarySummary(**vars(_parse_corpus(stored)), languages=_value(stored, "languages", list[str]))


def _value(stored: Any, name: str, kind: Any, default: Any = None) -> Any:
    """Checked by hand: importing pydantic would take a third of the time that a `lookup` may."""
    value = stored.get(name, default) if isinstance(stored, dict) else None
    if not _is_of_kind(value, kind):
        raise ValueError(f"`{name}` is missing or has a wrong value")
    return value


def _is_of_kind(value: Any, kind: Any) -> bool:
    if isinstance(kind, UnionType):
        return any(_is_of_kind(value, option) for option in get_args(kind))
    if not isinstance(kind, GenericAlias):
        return type(value) is kind
    if type(value) is not get_origin(kind):
        return False
    items: Any = value.values() if isinstance(value, dict) else value
    return all(_is_of_kind(item, get_args(kind)[-1]) for item in items)
