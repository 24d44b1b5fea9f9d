import os
from pathlib import Path
from threading import Thread

import pytest

from parapivot.core.errors import ParapivotError
from parapivot.core.settings import load_config
from parapivot.corpus.pipes import with_pipes_copied

pytestmark = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")


def copied_sides(folder, lines):
    """One writer fills both pipes in turn, with more than a pipe holds."""
    pipes = [folder / "a.en", folder / "a.de"]

    def write():
        with pipes[1].open("w") as pivot, pipes[0].open("w") as target:
            for _ in range(lines):
                target.write("dog\n")
                pivot.write("Hund\n")

    for pipe in pipes:
        pipe.unlink(missing_ok=True)
        os.mkfifo(pipe)
    Thread(target=write, daemon=True).start()
    config = load_config([], [{"bitexts": [{"target": str(pipes[0]), "pivot": str(pipes[1])}]}])
    (entry,) = with_pipes_copied(config, folder / "copies").bitexts
    return Path(entry.target), Path(entry.pivot)


def test_pipes_keep_their_names_and_a_rerun_finds_its_copies(tmp_path):
    target, pivot = copied_sides(tmp_path, 30_000)
    assert (target.name, target.read_text()) == ("a.en", "dog\n" * 30_000)
    assert (pivot.name, pivot.read_text()) == ("a.de", "Hund\n" * 30_000)
    assert copied_sides(tmp_path, 30_000) == (target, pivot)
    assert copied_sides(tmp_path, 1)[0].read_text() == "dog\n"


def test_a_device_is_refused(tmp_path):
    with pytest.raises(ParapivotError, match="is a device"):
        with_pipes_copied(load_config([], [{"bitexts": [{"files": [os.devnull]}]}]), tmp_path)
