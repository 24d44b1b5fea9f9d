import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from parapivot.core.errors import ParapivotError
from parapivot.core.output import output_file
from parapivot.core.storage import read_json, write_json


def write(out, text="new"):
    with output_file(Path(out)) as scratch:
        assert scratch.name.endswith(Path(out).name)
        scratch.write_text(text)


def test_a_private_file_stays_private_throughout(tmp_path):
    (out := tmp_path / "out").touch()
    out.chmod(0o640)
    with output_file(out) as scratch:
        scratch.write_text("new")
        assert stat.S_IMODE(scratch.stat().st_mode) == 0o600
    assert (out.read_text(), stat.S_IMODE(out.stat().st_mode)) == ("new", 0o640)


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_written_through(tmp_path, link):
    (file := tmp_path / "file").write_text("old and longer")
    link(file, tmp_path / "link.gz")
    write(tmp_path / "link.gz")
    assert file.read_text() == "new" and file.samefile(tmp_path / "link.gz")


def test_a_pipe_is_written_through(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as threads:
        reading = threads.submit(pipe.read_text)
        write(pipe)
    assert reading.result() == "new" and pipe.is_fifo()


def test_standard_output_and_an_open_descriptor_are_added_to(tmp_path, capsys):
    write("-")
    assert capsys.readouterr().out == "new"
    (log := tmp_path / "log").write_text("old ")
    with log.open("a") as file:
        write(f"/dev/fd/{file.fileno()}")
    assert log.read_text() == "old new"


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write("~/new/out")
    assert (tmp_path / "new" / "out").read_text() == "new"


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (out := tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), output_file(out) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert out.read_text() == "old" and list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize(("name", "message"), [(".", "is a folder"), ("loop", "cannot be"), ("file/x", "cannot be")])
def test_a_place_that_cannot_be_written_is_named(tmp_path, name, message):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "file").touch()
    with pytest.raises(ParapivotError, match=message):
        write(tmp_path / name)


def test_json_holds_a_file_name_that_is_not_utf_8(tmp_path):
    write_json(tmp_path / "names.json", ["caf\udce9", "café"])
    assert read_json(tmp_path / "names.json") == ["caf\udce9", "café"]


def test_a_table_can_be_written_under_a_name_that_is_not_utf_8(tmp_path):
    with output_file(out := tmp_path / os.fsdecode(b"caf\xe9.parquet")) as scratch:
        pq.write_table(pa.table({"a": [1]}), scratch)
    assert pq.read_table(pa.BufferReader(out.read_bytes())).to_pydict() == {"a": [1]}
