"""A lexicon's files, as `Lexicon`, `export` and `substitute` all read them."""

import os
import shutil
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from parapivot.core.errors import ParapivotError
from parapivot.core.languages import base_language
from parapivot.core.storage import BOOKKEEPING, user_path
from parapivot.corpus.tokenise.rules import normalise
from parapivot.lexicon.alternatives import with_alternatives
from parapivot.lexicon.bundled import bundled_lexicon, language_code
from parapivot.lexicon.checksums import CheckedFile
from parapivot.lexicon.description import read_description
from parapivot.lexicon.earlier import write_profile
from parapivot.lexicon.layout import DESCRIPTION, GIVE_A_LEXICON, PROFILE, REBUILD, private_folder
from parapivot.lexicon.sorted_table import SortedTable, naming_damage

_ENTRIES, _PHRASES = "entries.parquet", "phrases.parquet"


class StoredLexicon:
    """One build. It holds its entries and phrases open, so they stay readable when a rebuild removes them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._state = _state(root / DESCRIPTION)
        self.description = read_description(root)
        self.folder = root / self.description.folder
        self._files: dict[str, CheckedFile] = {}
        self._checked: set[str] = set()
        self._converted: dict[str, Path] = {}
        self._private: StoredLexicon | None = None
        for name in self.description.files.keys() & {_ENTRIES, _PHRASES}:
            self._files[name] = self._open(name)

    @classmethod
    def open(cls, path: str | Path | None = None, language: str | None = None) -> "StoredLexicon":
        """Without a path, the lexicon that comes with the package for the language, or else for English."""
        if path is None:
            return cls(bundled_lexicon("en" if language is None else language))
        opened = cls(user_path(path).absolute())  # the process may change its folder
        if language is not None and language_code(language) != base_language(own := opened.description.language):
            remedy = "Leave out the language to use this lexicon, or the lexicon to use a bundled one."
            raise ParapivotError(f"is a lexicon for {own}, not for {language}.", remedy, path=opened.root)
        return opened

    def is_replaced(self) -> bool:
        """Whether the folder has been built again since it was opened."""
        return _state(self.root / DESCRIPTION) not in (None, self._state)

    @property
    def whole(self) -> "StoredLexicon | None":
        """With the text and the unpruned tables: this lexicon, or the same build in its private folder."""
        if self.description.withheld_tokens is None:
            return self if self.description.inputs is not None else None
        if not self._private and os.access(private_folder(self.root) / DESCRIPTION, os.R_OK):
            private = StoredLexicon(private_folder(self.root))
            if private.description.folder == self.description.folder and private.description.inputs is not None:
                self._private = private
        return self._private

    def require_whole(self) -> "StoredLexicon":
        if whole := self.whole:
            return whole
        if self.description.withheld_tokens is None:
            cause = "is a compact lexicon, which serves lookup and export but cannot score new pairs."
            raise ParapivotError(cause, GIVE_A_LEXICON, path=self.root)
        raise ParapivotError(
            f"holds no text, which scoring needs, and {private_folder(self.root)} is absent or of another build.",
            "Put the private folder that `build` wrote beside it, or build again. --keep-text gives one whole folder.",
            path=self.root,
        )

    def has(self, name: str) -> bool:
        """Whether it lists such a file or folder."""
        return bool(self._files_within(name))

    def profile(self, part: str) -> Path | None:
        """The checked folder of the profile's usage or terms. A compact lexicon may have neither."""
        if self.description.profile_version:
            return self.check(f"{PROFILE}/{part}") if self.has(f"{PROFILE}/{part}") else None
        if self.whole and part not in self._converted:
            weakref.finalize(self, shutil.rmtree, folder := Path(mkdtemp(prefix="parapivot-")), ignore_errors=True)
            write_profile(self.whole, part, folder)
            self._converted[part] = folder
        return self._converted.get(part)

    def text_shards(self) -> list[Path]:
        """None of a compact lexicon, or of one that has come without its private folder."""
        whole = self.whole
        return [whole.check(name) for name in (whole.description.inputs or {}).get("text", [])] if whole else []

    def _files_within(self, name: str) -> list[str]:
        return [file for file in self.description.files if file == name or file.startswith(f"{name}/")]

    def owns(self, path: Path) -> bool:
        """Whether writing there would harm the lexicon."""
        names = DESCRIPTION, "manifest.json", "resources.tsv", "lexicon", BOOKKEEPING
        owned = [folder / name for folder in (self.root, private_folder(self.root)) for name in names]
        owned += [self.folder / name for name in self.description.files]
        return any(path.resolve().is_relative_to(own.resolve()) for own in owned)

    def normalise(self, phrase: str, language: str | None = None) -> str:
        """A user's phrase as the tables spell it; or, given its language, a translation."""
        if phrase.isascii() and phrase.isalpha() and phrase.islower():
            return phrase  # as most are; the tokeniser would take longer than the look-up
        try:
            phrase.encode()
        except UnicodeEncodeError:
            raise ParapivotError(f"The phrase {phrase!r} is not UTF-8 text.", "Use a UTF-8 locale.") from None
        language = self.description.language if language is None else language
        return normalise(phrase, language, self.description.tokenized, self.description.by_unicode)

    def method(self, name: str | None) -> str:
        """The method that a user named, or else the default one."""
        methods = self.description.methods
        if name is not None and name not in methods:
            raise ParapivotError(f"This lexicon has no method {name!r}.", f"It has: {', '.join(methods)}.")
        return name or self.description.ranking

    @cached_property
    def _entries(self) -> SortedTable:
        return SortedTable(self._files[_ENTRIES], self.folder / _ENTRIES)

    @cached_property
    def columns(self) -> list[str]:
        """Those of the entries."""
        names = self._entries.schema.names
        if absent := [name for name in self.description.methods if name not in names]:
            cause = f"is damaged (the entries have no method {absent[0]!r})."
            raise ParapivotError(cause, REBUILD, path=self.root / DESCRIPTION)
        return names

    @property
    def pair_count(self) -> int:
        return self._entries.row_count

    def entries(self, phrases: Iterable[str]) -> pa.Table:
        """The rows of some normalised phrases, sorted by phrase and then by falling `bip`. Ask for many at once."""
        return with_alternatives(self._entries.rows_of(phrases).select(self.columns), self.description.language)

    def all_entries(self) -> Iterator[pa.RecordBatch]:
        """In the same order. A phrase's rows may go on in the next batch."""
        for group in self._entries.groups():
            yield from with_alternatives(group.select(self.columns), self.description.language).to_batches()

    @cached_property
    def phrases(self) -> pa.Table:
        """Each `phrase` that has entries, in order, with its `occurrences` in the bitexts."""
        with self.table(_PHRASES) as file:
            return file.read()

    @contextmanager
    def table(self, name: str) -> Iterator[pq.ParquetFile]:
        """Any of the lexicon's tables, checked whole. Damage that shows within the block is named too."""
        self.check(name)
        with naming_damage(self.folder / name):
            source = self._files.get(name) or self._open(name)
            yield pq.ParquetFile(source.file, page_checksum_verification=True)

    def check(self, name: str) -> Path:
        """The path of one of the lexicon's files or folders, all of which is as it was written."""
        if not (within := self._files_within(name)):
            raise ParapivotError(f"is damaged (it does not list {name}).", REBUILD, path=self.root / DESCRIPTION)
        for file in within:
            if file not in self._checked:
                with naming_damage(self.folder / file):
                    (self._files.get(file) or self._open(file)).check()
                self._checked.add(file)
        return self.folder / name

    def inputs(self) -> dict[str, Any]:
        """The checked paths of all that scoring reads."""
        whole = self.require_whole()
        return whole._checked_paths(whole.description.inputs)

    def _checked_paths(self, names: Any) -> Any:
        if isinstance(names, dict):
            return {kind: self._checked_paths(inner) for kind, inner in names.items()}
        return list(map(self.check, names)) if isinstance(names, list) else self.check(names)

    def _open(self, name: str) -> CheckedFile:
        with naming_damage(self.folder / name):
            return CheckedFile(self.folder / name, self.description.checksums.get(name, ""))


def _state(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
