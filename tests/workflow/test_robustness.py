"""Nothing lost, nothing different."""

import json
import os
import random
import shlex
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from helpers import job_counts, parapivot, snakemake

from parapivot import Lexicon
from parapivot.core.errors import ParapivotError
from parapivot.core.settings import load_config, parse_assignment
from parapivot.workflow.memory import MemoryWatch
from parapivot.workflow.output import check_output, lock_output

KILLS = 20


def tables(folder):
    """The bytes of a run's lexicon, signatures, count tables and published tables."""
    out = folder / "results" / "example"
    lexicon = out / json.loads((out / "lexicon.json").read_text())["folder"]
    found = {path.relative_to(out): path.read_bytes() for path in out.glob("*20*/*.tsv")}
    found |= {path.name: path.read_bytes() for path in lexicon.glob("*.parquet")}
    found |= {path.relative_to(lexicon): path.read_bytes() for path in lexicon.glob("*_table-*/*.parquet")}
    assert len(found) > 30
    return found


def test_twenty_kills_on_seven_shards_give_the_bytes_of_an_undisturbed_run_on_one(example, tmp_path):
    arguments, moments = ["run", "--set", "resources.shards=7", "--cores", "2"], random.Random(0)
    steps = job_counts(tmp_path, *arguments[1:]).total() - 2  # but for `publish` and `all`
    for finished in sorted(moments.sample(range(steps - 3), KILLS)):
        command = [sys.executable, "-m", "parapivot", *arguments]
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL, start_new_session=True) as run:
            while len(list(tmp_path.glob("cache/*/*/stage.json"))) < finished and run.poll() is None:
                time.sleep(0.05)
            time.sleep(moments.uniform(0, 0.2))
            assert run.poll() is None
            moments.choice([os.killpg, os.kill])(run.pid, signal.SIGKILL)  # with the running jobs, or without
    parapivot(*arguments, cwd=tmp_path)
    assert tables(tmp_path) == tables(example)
    report = snakemake(
        tmp_path,
        "--report",
        "report.html",
        "--directory",
        "cache",
        "--config",
        "resources={shards: 7}",
        f"out={tmp_path}/results/example",
        "cache=.",
    )
    assert report.returncode == 0, report.stderr


def test_a_run_on_one_core_resumes_after_a_full_disk_and_gives_the_same_bytes(example, tmp_path):
    private = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    mount = "mkdir -p disk; mount -t tmpfs -o size=5m tmpfs disk"
    if sys.platform != "linux" or subprocess.run([*private, mount], cwd=tmp_path).returncode:
        pytest.skip("needs a private file system")
    run = shlex.join([sys.executable, "-m", "parapivot", "run", "--cores", "1"])
    script = f"{mount}; cd disk; {run} 2>../full || mount -o remount,size=1g .; {run}; cp -r results .."
    subprocess.run([*private, script], cwd=tmp_path, check=True)
    message = (tmp_path / "full").read_text().rpartition("error:")[2]
    assert "free space" in message and "Traceback" not in message
    assert tables(tmp_path) == tables(example)


def test_a_job_stops_with_advice_before_the_machine_runs_out_of_memory(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=0))
    with pytest.raises(SystemExit, match=r"run out of memory on this machine.*\nLower align\.max_training_pairs"):
        MemoryWatch("train_aligner", "Lower align.max_training_pairs", 10**6, sys.exit).run()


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
        ("lexicon.top=1000000000", "10000"),
        ("methods=[monods]", "must include bip"),
        ("bitexts=[{target: a}]", "`target` and `pivot`"),
        ("monods", "KEY.PATH=VALUE"),
    ],
)
def test_bad_settings(assignment, message):
    with pytest.raises(ParapivotError, match=message):
        load_config([], [parse_assignment(assignment)])
