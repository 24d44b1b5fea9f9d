"""A step is finished only while its bytes are those that were written."""

import json
import os
import shutil

import pandas as pd
import pytest
from helpers import jobs, parapivot

from parapivot import Lexicon, ParapivotError
from parapivot.core.step_files import borrow, written_checksums
from parapivot.workflow.cache import Cache, Condition
from parapivot.workflow.output import Output

RUN = ["run", "--config", "small.yaml"]


def flip(path):
    """One bit, in place, with the size and the time of change as they were."""
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(before.st_size // 3)
        byte = file.read(1)[0]
        file.seek(-1, os.SEEK_CUR)
        file.write(bytes([byte ^ 64]))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def tables(folder, pattern="**/*.parquet"):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob(pattern)}


def test_damage_to_an_output_folder_stays_there_and_the_same_command_mends_it(small):
    for out in ("out", "other"):
        parapivot(*RUN, "--out", out, cwd=small)
    whole, cached = tables(small / "out"), tables(small / "cache")
    flip(next(small.glob("out/lexicon/*/phrase_table-*/pairs.parquet")))
    stage = small / "out" / "stages" / "phrase_table" / "targets.parquet"
    pd.read_parquet(stage).head().to_parquet(stage)
    with pytest.raises(ParapivotError, match="is damaged"):
        Lexicon.open(small / "out").score([("reluctant", "unwilling")])
    assert tables(small / "other") == whole and tables(small / "cache") == cached

    assert "kept as targets.edited-1.parquet" in parapivot(*RUN, cwd=small).stderr
    edited = stage.with_name("targets.edited-1.parquet")
    assert len(pd.read_parquet(edited)) == 5
    edited.unlink()
    assert tables(small / "out") == whole


def test_a_damaged_step_is_made_again_and_never_built_upon(small):
    parapivot(*RUN, cwd=small)
    whole = tables(small / "out", "lexicon/*/phrase_table-*/*")
    flip(next(small.glob("cache/phrase_table/*/pairs.parquet")))
    next(small.glob("cache/align/*/stage.json")).write_text("{")
    assert {"phrase_table", "align"} <= jobs(small, *RUN[1:])
    said = parapivot(*RUN, "--set", "lexicon.top=3", cwd=small).stderr
    assert "phrase_table" in said and "is damaged, and is made again" in said
    assert list(tables(small / "out", "lexicon/*/phrase_table-*/*").values()) == list(whole.values())
    assert Lexicon.open(small / "out").score([("reluctant", "unwilling")])[0]["bip"] > 0


def test_knowing_that_all_is_finished_reads_no_table(small, monkeypatch):
    parapivot(*RUN, cwd=small)
    for module in ("cache", "output"):
        monkeypatch.setattr(f"parapivot.workflow.{module}.file_checksums", lambda path: pytest.fail(f"read {path}"))
    cache, output = Cache(small / "cache"), Output(small / "out")
    conditions = [cache.condition(step) for step in output.parts["lexicon"]["steps"]]
    assert conditions.count(Condition.FINISHED) > 8 and Condition.DAMAGED not in conditions
    assert all(output.has(name, part["key"]) for name, part in output.parts.items())


@pytest.fixture
def write_step(tmp_path):
    def write(folder):
        record = dict.fromkeys(["started", "seconds", "peak_mb", "threads", "versions"])
        (folder / "stage.json").write_text(json.dumps({**record, "checksums": written_checksums(folder)}))

    (tmp_path / "first" / "a").mkdir(parents=True)
    (tmp_path / "first" / "a" / "table").write_bytes(b"0123456789")
    write(tmp_path / "first" / "a")
    return write


def test_a_borrowed_file_keeps_the_checksum_that_it_was_written_with(tmp_path, write_step):
    flip(tmp_path / "first" / "a" / "table")
    borrow(tmp_path / "first" / "a" / "table", tmp_path / "second" / "b" / "table")
    write_step(tmp_path / "second" / "b")
    assert Cache(tmp_path).condition("second/b") is Condition.DAMAGED


def test_a_copied_cache_is_finished_and_a_missing_file_is_not(tmp_path, write_step):
    copy = shutil.copytree(tmp_path / "first", tmp_path / "copy" / "first").parent
    assert Cache(copy).condition("first/a") is Condition.FINISHED
    (copy / "first" / "a" / "table").unlink()
    assert Cache(copy).condition("first/a") is Condition.ABSENT
