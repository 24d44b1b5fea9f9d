"""The cache gives no wrong result, repeats no needless work, and can be shared."""

import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from helpers import job_counts, jobs, parapivot

from parapivot import Lexicon
from parapivot.core.fingerprint import own_fingerprint
from parapivot.core.settings import BUNDLE
from parapivot.workflow.cache import Cache
from parapivot.workflow.jobs import Job

RUN = ["run", "--config", "small.yaml"]


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Replaces text in a copy of the package, which later commands then run."""
    shutil.copytree(BUNDLE / "src", tmp_path / "src", ignore=shutil.ignore_patterns("__pycache__", "english"))
    for name in ("Snakefile", "config.yaml", "workflow"):
        (tmp_path / name).symlink_to(BUNDLE / name)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))

    def replace(name, old, new):
        path = tmp_path / "src" / "parapivot" / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))

    return replace


def test_editing_a_stage_or_its_page_reruns_it_and_what_follows(example, edit):
    edit("translation/align/hmm.py", "\n\n\n", "\n\n# a comment changes nothing\n")
    edit("corpus/bitext/aligned.py", "Both sides need", "Each side needs")
    edit("monolingual/signatures/lsh.py", "\n\n\n", "\nEDITED = True\n")
    edit("experiments/study/page.html", "<title>", "<title>Edited ")
    rerun = jobs(example, "lexicon", "sheets")
    assert {"signatures", "score_lexicon", "task_sheets"} <= rerun
    assert not rerun & {"read_aligned_bitext", "align", "candidates", "contexts"}


def test_other_readers_and_function_words_realign_nothing(example, edit):
    for name in ("corpus/bitext/tmx.py", "language/facts.py"):
        edit(name, "\n\n\n", "\nEDITED = True\n")
    rerun = jobs(example, "lexicon")
    assert "check_bitext" in rerun and not rerun & {"tokenise_bitext", "train_aligner", "align", "phrase_table"}


def test_editing_our_rankers_reruns_nothing_of_the_two_papers(example, edit, tmp_path):
    package = tmp_path / "src" / "parapivot"
    ours = ["profile", "substitute", "export", "experiments/training", "experiments/relations"]
    ours += [f"scores/{name}" for name in ("comparison", "features", "relations", "swap")]
    paths = [path for folder in ours for path in (package / folder).rglob("*.py")]
    paths += [package / "scores" / f"{name}.py" for name in ("rankers", "trees", "encoder", "models")]
    paths += [package / "language" / name for name in ("senses.py", "inflection.py", "facts.py")]
    for path in paths:
        path.write_text(f"{path.read_text()}\nEDITED = True\n")
    edit("language/en.toml", "yes / no", "yes yea / no")
    edit("shipped/pair_models/swap-corpus-only.json", "{", "{ ")
    assert {"profile_text", "candidates", "score_lexicon"} <= jobs(example, "lexicon")
    assert jobs(example, "chan2011", "mipa2017") == set()


def test_editing_a_languages_file_makes_the_profile_again(example, edit):
    edit("language/en.toml", "yes / no", "yes yea / no")
    assert "profile_text" in jobs(example, "lexicon")


def test_code_that_all_shards_share_is_in_their_keys(example, edit):
    edit("core/shards.py", "\n\n\n", "\nEDITED = True\n")
    assert "tokenise_bitext" in jobs(example, "lexicon")


def test_stored_parses_go_by_the_code_that_parses(small):
    pytest.importorskip("en_core_web_sm")
    parapivot(*RUN, "--set", "methods=[bip, syntbip]", "--set", "syntax.share=0.5", cwd=small)
    [store] = (small / "cache" / "parses").iterdir()
    assert store.name.endswith(own_fingerprint("parapivot.corpus.parse.dependencies")[:16])
    assert 100 < len(pd.read_parquet(store)) < 200
    labelled = pd.read_parquet(small / "out" / "stages" / "labelled_table" / "targets.parquet")
    assert labelled.query("phrase == 'the'")["label"].tolist() == ["DT"]


def test_a_files_name_counts_where_it_chooses_the_columns(small):
    for name in ("a.en-fr.tsv", "b.en-fr.tsv", "a.fr-en.tsv"):
        (small / name).write_text("".join(f"piano {number}\tviolon {number}\n" for number in range(20)))
    parapivot(*RUN, "read_bitext", "--set", "bitexts=[{files: [a.en-fr.tsv]}]", cwd=small)
    assert "read_bitext" not in jobs(small, *RUN[1:], "--set", "bitexts=[{files: [b.en-fr.tsv]}]")
    assert "read_bitext" in jobs(small, *RUN[1:], "--set", "bitexts=[{files: [a.fr-en.tsv]}]")


def test_an_input_edited_during_a_run_is_not_cached_under_its_old_checksum(small):
    scorer = small / "own.py"
    original = "import os\ndef own(pairs):\n    if os.path.exists(FLAG): open(__file__, 'a').write('#')\n"
    original = f"FLAG = {str(small / 'edit')!r}\n{original}    return pairs['bip'] + os.path.exists(FLAG)\n"
    run = [*RUN, "--set", "scorers=[{name: own, function: 'own.py:own', needs: [bip]}]"]
    scorer.write_text(original)
    (small / "edit").touch()
    assert "own.py: was changed during the run" in parapivot(*run, cwd=small, check=False).stderr
    scorer.write_text(original)
    (small / "edit").unlink()
    parapivot(*run, cwd=small)
    scores = Lexicon.open(small / "out").lookup("reluctant")[0].scores
    assert scores["own"] == scores["bip"]


def test_runs_share_a_cache_at_once_and_clean_keeps_what_they_need(small):
    command = [sys.executable, "-m", "parapivot", *RUN, "--cores", "1"]
    settings = {"one": "resources.shards=2", "two": "lexicon.top=3"}
    runs = [subprocess.Popen([*command, "--out", out, "--set", own], cwd=small) for out, own in settings.items()]
    jobs(small, *RUN[1:], "--set", "resources={shards: 3, memory_mb: 100}")
    assert [run.wait() for run in runs] == [0, 0]
    first, second = (Lexicon.open(small / out).lookup("reluctant", top=3) for out in settings)
    assert first == second != []

    shutil.rmtree(small / "one")
    (small / "cache" / "align" / "notes.txt").write_text("mine")
    before = set(small.glob("cache/*/*/stage.json"))
    assert "Would remove" in parapivot("clean", "--dry-run", cwd=small).stdout
    assert set(small.glob("cache/*/*/stage.json")) == before
    parapivot("clean", cwd=small)
    assert len(list(small.glob("cache/gather_entries/*/stage.json"))) == 1
    assert (small / "cache" / "align" / "notes.txt").exists()
    assert jobs(small, *RUN[1:], "--out", "three", "--set", settings["two"]) == {"publish", "all"}


def test_a_step_that_a_live_run_lists_is_never_removed(tmp_path):
    folder = "count_words/0123456789abcdef-1of1"
    (tmp_path / folder).mkdir(parents=True)
    for name in ("stage.json", "counts.arrow"):
        (tmp_path / folder / name).touch()
    reader, other = Cache(tmp_path), Cache(tmp_path)
    with reader.lock():
        reader.lease({"step": Job(**{**dict.fromkeys(Job._fields), "folder": folder})})
    assert other.remove_all_but(set(), dry_run=False) == [] and (tmp_path / folder / "counts.arrow").exists()
    reader.release()
    assert other.remove_all_but(set(), dry_run=False) == [(folder, 0)] and not (tmp_path / folder).exists()


def test_the_manifest_credits_each_part_to_the_run_and_libraries_that_made_it(small):
    parapivot(*RUN, "compact", cwd=small)
    [record] = small.glob("cache/train_aligner/*/stage.json")
    content = json.loads(record.read_text())
    record.write_text(json.dumps({**content, "versions": {**content["versions"], "numpy": "1.0"}}))
    parapivot(*RUN, "lexicon", "--set", "seed=2", cwd=small)
    manifest = json.loads((small / "out" / "manifest.json").read_text())
    [earlier] = manifest["earlier_runs"]
    assert (manifest["seed"], earlier["seed"]) == (2, 1)
    assert list(earlier["files"]) == ["compact"] and "compact" not in manifest["files"]
    assert manifest["versions"]["numpy"] == f"1.0, {content['versions']['numpy']}"


def test_a_small_corpus_gets_few_shards_however_many_are_asked_for(small):
    assert job_counts(small, *RUN[1:], "--set", "resources.shards=1000")["align"] in (1, 2)


def test_the_hansards_are_a_bitext(shared, tmp_path):
    settings = [f"data_dir={shared / 'data'}", "bitexts=[{dataset: hansards-fr-en, max_pairs: 50}]", "methods=[bip]"]
    parapivot("run", "read_aligned_bitext", *(f"--set={setting}" for setting in settings), cwd=tmp_path)
    summary = tmp_path / "results" / "example" / "stages" / "read_aligned_bitext" / "summary.json"
    assert json.loads(summary.read_text())["pairs"] == 50
