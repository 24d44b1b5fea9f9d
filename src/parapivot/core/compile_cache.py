"""Keeping compiled kernels between runs, in the user's cache folder.

numba's own cache goes by the time of a kernel's file. It misses an edit to the kernels that one calls, and
stops the program where it finds no folder to write to.
"""

import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from numba.core import caching
from platformdirs import user_cache_dir

from parapivot.core.fingerprint import fingerprint


def cached(dispatcher: Any) -> Any:
    """With no folder to write to, each process compiles for itself."""
    if _root():
        dispatcher._cache = _Cache(dispatcher.py_func)
    return dispatcher


@cache
def _root() -> Path | None:
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("parapivot"), "kernels")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return folder
    return None


class _Locator(caching._CacheLocator):
    def __init__(self, module: str, file: str) -> None:
        self._module, self._py_file = module, file

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_Locator":
        return cls(function.__module__, file)

    def get_cache_path(self) -> str:
        return f"{_root()}/{self._module}-{fingerprint(self._module)[:16]}"

    def get_source_stamp(self) -> int:
        return 0  # the folder's name says it all

    def get_disambiguator(self) -> str:
        return "0"


class _Implementation(caching.CompileResultCacheImpl):
    _locator_classes = [_Locator]  # noqa: RUF012


class _Cache(caching.FunctionCache):
    _impl_class = _Implementation

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # Two processes that add to one index at once would give their code the same file.
        with suppress(OSError), FileLock(f"{_root()}/lock"):
            super().save_overload(signature, compiled)
