"""A hash of what some code does, for the keys of cached steps and of compiled kernels."""

import ast
import hashlib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from parapivot.core.libraries import imported_packages, versions_behind

_SOURCES = Path(__file__).parents[2]
#: These only validate settings, and a step's key holds the settings' values.
_WITHOUT_EFFECT = {"parapivot.core.config", "parapivot.core.inputs"}


class _Module(NamedTuple):
    checksum: str
    imports: list[str]  # of our modules
    packages: set[str]  # that it imports


@cache
def fingerprint(module: str) -> str:
    """Covers a module, all of ours that it imports, and the files beside them that they name, as in `*.toml`.

    Comments, layout, the wording of errors and the version of Python do not count.
    """
    checksums = sorted((name, source.checksum) for name, source in _reached_from(module).items())
    return hashlib.sha256(ascii(checksums).encode()).hexdigest()


@cache
def library_versions(module: str) -> dict[str, str]:
    """Of the libraries that the same code imports, and that can change its results."""
    return versions_behind(package for source in _reached_from(module).values() for package in source.packages)


def _reached_from(module: str) -> dict[str, _Module]:
    found: dict[str, _Module] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in found and name not in _WITHOUT_EFFECT and (source := _read(name)):
            found[name] = source
            waiting += source.imports
    return found


def own_fingerprint(module: str) -> str:
    """Of one module, without those that it imports."""
    source = _read(module)
    assert source, f"{module} is not a module"
    return source.checksum


@cache
def _read(module: str) -> _Module | None:
    """None for a name that is imported from a module."""
    stem = _SOURCES.joinpath(*module.split("."))
    path = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    if not path.is_file():
        return None
    data_files = defaultdict(list)
    for file in sorted(path.parent.iterdir()):
        for name in (file.name, f"*{file.suffix}") if file.suffix not in ("", ".py") else ():
            data_files[name].append(file)
    imports: list[str] = []
    packages: set[str] = set()

    def essence(node: Any) -> Any:
        if isinstance(node, list):
            return [essence(item) for item in node if not _is_docstring(item)]
        if isinstance(node, str) and node in data_files:
            return [(file.name, hashlib.sha256(file.read_bytes()).hexdigest()) for file in data_files[node]]
        if not isinstance(node, ast.AST):
            return node
        packages.update(imported_packages(node))
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("parapivot."):
            imports.extend([str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)])
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            return "Raise", essence(node.exc.func)
        # New versions of Python add fields, which are empty in code that the old ones can run.
        fields = [(name, essence(value)) for name, value in ast.iter_fields(node) if value is not None and value != []]
        return type(node).__name__, fields

    checksum = hashlib.sha256(ascii(essence(ast.parse(path.read_bytes()))).encode()).hexdigest()
    return _Module(checksum, imports, packages)


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
