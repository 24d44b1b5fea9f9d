"""The libraries whose versions can change a result, and so belong in a step's key."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

#: By the name under which each is imported: its distribution, and those that hold its kernels or its data.
AFFECTING_RESULTS = {
    "Stemmer": ["PyStemmer"],
    "babel": ["babel"],
    "langcodes": ["langcodes", "language-data"],
    "language_data": ["language-data"],
    "lemminflect": ["lemminflect"],
    "lightgbm": ["lightgbm"],
    "llvmlite": ["llvmlite"],
    "matplotlib": ["matplotlib"],
    "numba": ["numba", "llvmlite"],
    "numpy": ["numpy"],
    "onnxruntime": ["onnxruntime"],
    "pandas": ["pandas"],
    "pyarrow": ["pyarrow"],
    "python_calamine": ["python-calamine"],
    "regex": ["regex"],
    "scipy": ["scipy"],
    "simplemma": ["simplemma"],
    "snowballstemmer": ["snowballstemmer"],
    "spacy": ["spacy", "thinc"],
    "thinc": ["thinc"],
    "tokenizers": ["tokenizers"],
    "wordfreq": ["wordfreq"],
}


def versions(distributions: Iterable[str]) -> dict[str, str]:
    """Of those that are installed."""
    return {name: version for name in sorted(set(distributions)) if (version := _version(name))}


def versions_behind(imports: Iterable[str]) -> dict[str, str]:
    return versions(name for module in imports for name in AFFECTING_RESULTS.get(module, ()))


def script_versions(script: Path) -> dict[str, str]:
    """Of all that a user's Python file imports."""
    with suppress(SyntaxError, ValueError):  # running it will say what is wrong
        imports = {name for node in ast.walk(ast.parse(script.read_bytes())) for name in imported_packages(node)}
        return versions(name for module in imports for name in _distributions().get(module, ()))
    return {}


def imported_packages(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module.partition(".")[0]]
    match node:
        case ast.Call(func=ast.Name("find_spec"), args=[ast.Constant(str(package))]):  # for its data alone
            return [package]
    return []


_distributions = cache(metadata.packages_distributions)


@cache
def _version(distribution: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(distribution)
    return None
