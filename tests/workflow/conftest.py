import pytest
from helpers import write_lines

from parapivot.core.lines import read_lines


@pytest.fixture
def small(example_files, tmp_path):
    """A folder with 300 pairs, and `small.yaml`, which makes the plainest lexicon of them in `out`."""
    for code in ("en", "fr"):
        write_lines(tmp_path / f"text.{code}", list(read_lines(example_files / f"bitext.{code}"))[:300])
    settings = ["out: out", "bitexts: [{target: text.en, pivot: text.fr}]", "methods: [bip]"]
    write_lines(tmp_path / "small.yaml", [*settings, "monolingual: []", "judgments: []", "reports: []"])
    return tmp_path
