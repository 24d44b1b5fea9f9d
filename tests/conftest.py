from pathlib import Path

import pytest
from helpers import parapivot
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared")
    return folder


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """A folder in which the whole workflow has run on the bundled example."""
    folder = tmp_path_factory.mktemp("example")
    parapivot("run", "all", "sheets", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def example_files(example):
    return next((example / "cache" / "example").iterdir())
