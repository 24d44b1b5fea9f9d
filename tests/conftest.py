import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from helpers import parapivot
from hypothesis import settings

pytest_plugins = ["lexicon_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_data_folder(tmp_path_factory):
    """Builds record their scorers there."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared")
    return folder


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """A folder in which the whole workflow has run on the bundled example."""
    base = tmp_path_factory.getbasetemp()
    original = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "first-example"
    with FileLock(original.with_suffix(".lock")):  # parallel workers run it once, and each takes a copy
        if not (original / "results" / "example" / "manifest.json").exists():
            original.mkdir(exist_ok=True)
            parapivot("run", "all", "sheets", cwd=original)
    return shutil.copytree(original, base / "example", symlinks=True)


@pytest.fixture(scope="session")
def example_files(example):
    return next((example / "cache" / "example").iterdir())
