import pytest

from parapivot import Lexicon


@pytest.fixture(scope="session")
def english():
    return Lexicon.open()
