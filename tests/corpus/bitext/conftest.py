from collections import Counter

import pytest
from xopen import xopen

from parapivot.core.inputs import Bitext
from parapivot.corpus.bitext.reading import read_pairs
from parapivot.corpus.bitext.sources import corpora


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with xopen(path, "wb", threads=0) as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def read():
    """The pairs for each pivot language of a file or folder."""

    def read(path, language="en", dropped=None, left_out=None, **settings):
        dropped = Counter() if dropped is None else dropped
        return {
            corpus.pivot_language: [
                pair for block in read_pairs(corpus, language, dropped) for pair in zip(*block, strict=True)
            ]
            for corpus in corpora(Bitext(files=[str(path)], **settings), language, left_out)
        }

    return read
