"""Nothing lost, nothing different."""

import json
import random
import subprocess
import sys
from contextlib import suppress

import pytest
from helpers import parapivot

from parapivot import Lexicon
from parapivot.core.errors import ParapivotError
from parapivot.workflow.output import check_output, lock_output
from parapivot.workflow.settings import load_config, parse_assignment


def entries(out):
    return (out / json.loads((out / "lexicon.json").read_text())["folder"] / "entries.parquet").read_bytes()


def test_killed_runs_on_other_shards_give_the_same_bytes(example, tmp_path):
    arguments = ["run", "lexicon", "--set", "resources.shards=3", "--cores", "3"]
    moments, kills = random.Random(0), 0
    while kills < 12 and not (tmp_path / "results" / "example" / "lexicon.json").exists():
        command = [sys.executable, "-m", "parapivot", *arguments]
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
            with suppress(subprocess.TimeoutExpired):
                assert process.wait(moments.uniform(2, 7)) == 0
            process.kill()
        kills += 1
    parapivot(*arguments, cwd=tmp_path)
    assert kills > 1
    assert entries(tmp_path / "results" / "example") == entries(example / "results" / "example")


def test_a_failed_rebuild_says_which_setting_to_change_and_leaves_the_lexicon_usable(example):
    settings = ["--set", "resources={memory_mb: 100, shards: 1}", "--set", "phrases.max_length=3"]
    message = parapivot("run", "lexicon", *settings, cwd=example, check=False).stderr
    assert "memory budget of 100 MB.\nRaise resources.shards above 1" in message
    assert Lexicon.open(example / "results" / "example").lookup("reluctant")


def test_a_second_run_into_one_folder_is_refused(example):
    with lock_output(example / "results" / "example"):
        assert "being written by another run" in parapivot("run", cwd=example, check=False).stderr


def test_other_peoples_files_and_the_reproduction_are_never_overwritten(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    check_output(load_config(), tmp_path)
    (tmp_path / "manifest.json").write_text("{}")
    with pytest.raises(ParapivotError, match=r"manifest\.json: was not written by parapivot"):
        check_output(load_config(), tmp_path)
    with pytest.raises(ParapivotError, match="holds the reproduction"):
        check_output(load_config(), tmp_path / "results" / "papers")


def test_yamls_surprises_are_undone():
    config = load_config([], map(parse_assignment, ["language=no", "align.prune=1e-5"]))
    assert (config.language, config.align.prune) == ("no", 1e-5)


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("monods.bits=100", "multiple of 8"),
        ("methods=[monods]", "must include bip"),
        ("bitexts=[{target: a}]", "`target` and `pivot`"),
        ("monods", "KEY.PATH=VALUE"),
    ],
)
def test_bad_settings(assignment, message):
    with pytest.raises(ParapivotError, match=message):
        load_config([], [parse_assignment(assignment)])
