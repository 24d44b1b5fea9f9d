import os
from pathlib import Path
from threading import Thread

import pytest

from parapivot.core.errors import ParapivotError
from parapivot.core.settings import load_config
from parapivot.corpus.pipes import pipes_copied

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
    with pipes_copied(config, folder / "copies") as copied:
        return {path: path.read_text() for path in (Path(copied.bitexts[0].target), Path(copied.bitexts[0].pivot))}


def test_copies_keep_their_names_and_do_not_last(tmp_path):
    copies = copied_sides(tmp_path, 30_000)
    assert {path.name: text for path, text in copies.items()} == {"a.en": "dog\n" * 30_000, "a.de": "Hund\n" * 30_000}
    assert copied_sides(tmp_path, 30_000) == copies
    assert not (tmp_path / "copies").exists()


def test_a_device_is_refused(tmp_path):
    config = load_config([], [{"bitexts": [{"files": [os.devnull]}]}])
    with pytest.raises(ParapivotError, match="is a device"), pipes_copied(config, tmp_path / "copies"):
        pass
