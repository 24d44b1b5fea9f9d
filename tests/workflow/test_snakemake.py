"""What Snakemake's own options say and do is true."""

import json
import re
from importlib import metadata

from helpers import jobs, parapivot, snakemake

from parapivot.core.settings import BUNDLE

SMALL = ["--configfile", "small.yaml"]


def starts(folder):
    return {path.parts[-3]: json.loads(path.read_text())["started"] for path in folder.glob("cache/*/*/stage.json")}


def redone(folder, *arguments):
    before = starts(folder)
    assert (result := snakemake(folder, *arguments, *SMALL)).returncode == 0, result.stderr
    return {rule for rule, started in starts(folder).items() if started != before.get(rule)}


def test_forced_rules_do_their_work_again(small):
    everything = redone(small)
    entries = next(small.glob("out/lexicon/*/entries.parquet")).read_bytes()
    forced = redone(small, "--forcerun", "phrase_table")
    assert {"count_phrases", "phrase_table", "score_lexicon", "publish"} <= forced and "align" not in forced
    assert redone(small, "-F") == everything > forced
    assert redone(small) == set()
    assert next(small.glob("out/lexicon/*/entries.parquet")).read_bytes() == entries


def test_an_upgraded_library_reruns_the_steps_that_compute_with_it(example, tmp_path, monkeypatch):
    (record := tmp_path / "PyStemmer-99.dist-info").mkdir()
    (record / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: PyStemmer\nVersion: {metadata.version('PyStemmer')}.1\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    rerun = jobs(example, "lexicon")
    assert {"profile_translations", "score_lexicon"} <= rerun and not rerun & {"align", "phrase_table"}


def test_the_summary_and_the_report_show_real_files_with_their_parameters_and_times(small):
    parapivot("run", "--config", "small.yaml", cwd=small)
    rows = [line.split("\t") for line in snakemake(small, "--summary", *SMALL).stdout.splitlines()[1:]]
    assert {(row[4], row[5]) for row in rows} == {("ok", "no update"), ("removed temp file", "no update")}
    [(file, _, _, log, *_)] = [row for row in rows if row[0].endswith("links.parquet")]
    assert (small / file).stat().st_size and "'threshold': 0.5" in (small / log).read_text()

    report = snakemake(small, "--report", "report.html", *SMALL)
    assert report.returncode == 0 and "metadata" not in report.stderr.lower()
    page = (small / "report.html").read_text()
    assert "threshold=0.5" in page and "links.parquet" in page
    assert re.search(r'"rule": "train_aligner", "runtime": \d', page)


def test_every_rule_that_works_has_a_log_and_lint_passes(tmp_path):
    rules = "".join(path.read_text() for path in (BUNDLE / "workflow" / "rules").glob("*.smk"))
    assert rules.count("\n    run:\n") == rules.count("\n    log:\n") > 50
    assert (lint := snakemake(tmp_path, "--lint")).returncode == 0, lint.stderr


def test_a_profile_in_the_environment_is_ignored(small, monkeypatch):
    (small / "cluster").mkdir()
    (small / "cluster" / "config.yaml").write_text("executor: no-such-cluster\njobs: 5\n")
    for profile in (small / "cluster", "absent"):
        monkeypatch.setenv("SNAKEMAKE_PROFILE", str(profile))
        build = ["build", "--target", "text.en", "--pivot", "text.fr", "--out", "out", "--set", "methods=[bip]"]
        assert "Read 300 pairs" in parapivot(*build, cwd=small).stdout
