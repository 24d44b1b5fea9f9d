"""What the package declares is true."""

import ast
import re
import sys
import tomllib
from fnmatch import fnmatch
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from parapivot.core.libraries import AFFECTING_RESULTS, imported_packages
from parapivot.core.settings import BUNDLE
from parapivot.workflow.output import listed_files, read_manifest

PROJECT = tomllib.loads((BUNDLE / "pyproject.toml").read_text())["project"]
PACKAGE = BUNDLE / "src" / "parapivot"
#: The libraries that move, show or check things, and compute no result.
PLUMBING = {"filelock", "huggingface_hub", "platformdirs", "pooch", "psutil", "pydantic", "rich", "safetensors"}
PLUMBING |= {"snakemake", "tqdm", "typer", "webencodings", "xopen", "yaml"}


def imports():
    nodes = (node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    return {name for node in nodes for name in imported_packages(node)} - {*sys.stdlib_module_names, "parapivot"}


def names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements}


def test_what_is_imported_is_declared_and_the_reverse():
    installed, extras = metadata.packages_distributions(), PROJECT["optional-dependencies"]
    imported = {canonicalize_name(installed.get(name, [name])[0]) for name in imports()}
    assert imported == names(PROJECT["dependencies"] + extras["parse"] + extras["pretrained"] + extras["train"])


def test_every_library_is_in_the_keys_or_known_to_change_no_result():
    assert imports() - PLUMBING == AFFECTING_RESULTS.keys()


def test_libraries_whose_private_names_we_use_are_bounded():
    bounds = {own.name: own.specifier for own in map(Requirement, PROJECT["dependencies"])}
    for name in ("snakemake", "numba"):
        major, minor = map(int, metadata.version(name).split(".")[:2])
        assert f"{major}.{minor + 1}" not in bounds[name]


def test_the_notice_has_every_shipped_table_and_the_licence_has_all_of_its_terms():
    rows = re.findall(r"^\| `(\S+)` \|.*\| (.+) \|$", (BUNDLE / "NOTICE.md").read_text(), re.M)
    shipped = {path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*")}
    shipped |= {f"bundled/{path.relative_to(BUNDLE).as_posix()}" for path in (BUNDLE / "workflow").rglob("*")}
    endings = (".parquet", ".json", ".json.xz", ".tsv", ".csv")
    tables = [name for name in shipped if name.endswith(endings) and "/." not in name]
    patterns = [pattern for pattern, _ in rows if pattern != "shipped/*.*"]  # fnmatch would take it into every folder
    nested = [name for name in tables if name.rpartition("/")[0] != "shipped"]
    assert [name for name in nested if not any(fnmatch(name, pattern) for pattern in patterns)] == []
    assert all(any(fnmatch(name, pattern) for name in tables) for pattern, _ in rows)
    assert {name for _, terms in rows for name in terms.split(" AND ")} == set(PROJECT["license"].split(" AND "))
    notices = [path.read_text() for pattern in PROJECT["license-files"] for path in BUNDLE.glob(pattern)]
    assert any("the same appear on ALL copies" in notice for notice in notices)


def test_the_manifest_lists_every_shipped_file_so_that_training_may_replace_it():
    shipped = PACKAGE / "shipped"
    listed = set(listed_files(read_manifest(shipped)))
    present = {path.relative_to(shipped).as_posix() for path in shipped.glob("[!.]*/**/*") if path.is_file()}
    assert present == listed
