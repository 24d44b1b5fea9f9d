import pytest

from parapivot import Lexicon


@pytest.fixture(scope="session")
def english():
    return Lexicon.open()


@pytest.fixture(autouse=True)
def usage_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("parapivot.lexicon.substitute.sources.user_cache_path", lambda _: tmp_path / "cache")
    return tmp_path / "cache" / "usage"
