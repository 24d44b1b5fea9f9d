"""As in a container, whose user has no home to write to."""

import subprocess
import sys

import pytest
from helpers import parapivot, write_lines

from parapivot.lexicon.counts import phrase_key


@pytest.fixture(autouse=True)
def no_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(write_lines(tmp_path / "a-file", [])))
    for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)


def test_kernels_are_compiled_without_a_cache():
    code = "from parapivot.core.keys import phrase_keys; print(phrase_keys(['a b'])[0])"
    assert int(subprocess.check_output([sys.executable, "-c", code])) == phrase_key("a b")


def test_snakemake_starts(tmp_path):
    result = parapivot("run", "read_aligned_bitext", "--dry-run", cwd=tmp_path)
    assert "read_aligned_bitext" in result.stdout + result.stderr
