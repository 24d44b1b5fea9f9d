from functools import cache

import pytest

from parapivot import Lexicon


@pytest.fixture(scope="session")
def english():
    return Lexicon.open()


@pytest.fixture(scope="session")
def bundled():
    """The lexicon of a language, opened once."""
    return cache(lambda language: Lexicon.open(language=language))
