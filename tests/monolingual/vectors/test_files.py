import gzip
import struct

import pandas as pd
import pytest

from parapivot.core.errors import ParapivotError
from parapivot.monolingual.vectors.files import import_vectors

GLOVE = "Big 3 0\nNA 0 5\nbig 9 9\n2010 -2e0 0.0\nété 0 -1\n"
UNITS = {"big": [1, 0], "na": [0, 1], "2010": [-1, 0], "été": [0, -1]}
UNTIDY = GLOVE.replace(" 3 ", "\t3\t").replace("\n", " \r\n\n ")
SPACED = ". . . 1 2\nroute 66 1 2\nat name@domain.com 1 2\n"


def binary(after_each):
    rows = [line.split() for line in GLOVE.splitlines()]
    return b"5 2\n" + after_each.join(f"{key} ".encode() + struct.pack("<2f", *map(float, row)) for key, *row in rows)


def imported(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    import_vectors(folder / name, folder)
    return {row.word: list(row.vector) for row in pd.read_parquet(folder / "vectors.parquet").itertuples()}


FORMS = {
    "glove.txt": GLOVE,
    "word2vec.txt": f"5 2\n{GLOVE}",
    "untidy-glove.txt": f"\ufeff{UNTIDY}",
    "untidy-word2vec.txt": f"\ufeff5 2\n{UNTIDY}",
    "spaces-first.txt": SPACED + GLOVE,
    "spaces-last.txt": GLOVE + SPACED,
    "spaces-word2vec.txt": f"8 2\n{SPACED}{GLOVE}",
    "glove.txt.gz": gzip.compress(GLOVE.encode()),
    "lines.bin": binary(b"\n"),
    "packed.bin.gz": gzip.compress(binary(b"")),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_vectors(tmp_path, name):
    assert imported(tmp_path, name, FORMS[name]) == UNITS


def test_other_white_space_belongs_to_the_key(tmp_path):
    assert imported(tmp_path, "v.txt", f"a\u00a0b 0 2\n\u0085 2 0\n{GLOVE}")["a\u00a0b"] == [0, 1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.txt", "not a vector\n", "does not hold word vectors"),
        ("v.txt", "", "empty"),
        ("v.txt", f"{GLOVE}short 1\n", "6.*a word and 2 numbers"),
        ("v.txt", f"{GLOVE}long 0.5 1 1\n", "6.*more than 2 numbers"),
        ("v.txt", f"{GLOVE}bad nan 1\n", "'bad'.*not finite"),
        ("v.txt", f"6 2\n{GLOVE}", "after 5 vectors.*promises 6"),
        ("v.txt", f"4 2\n{GLOVE}", "more than the 4 vectors"),
        ("v.txt", binary(b"\n"), "not UTF-8"),
        ("v.bin", binary(b"\n")[:-1], "after 4 vectors"),
        ("v.bin", "1 3\nbig 0.125 0.25 0.5\n", "it is text"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, message):
    with pytest.raises(ParapivotError, match=message):
        imported(tmp_path, name, content)
