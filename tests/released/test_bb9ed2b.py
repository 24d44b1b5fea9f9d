"""What users stored with the release bb9ed2b opens whole."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pandas as pd
from helpers import parapivot

from parapivot import Lexicon

STORED = Path(__file__).with_name("bb9ed2b")
ANSWERS = json.loads((STORED / "answers.json").read_bytes())
SETTINGS = ["phrases.max_length=2", "monods.bits=64", "vectors.dimensions=8", "lexicon.min_count=4", "lexicon.top=4"]
BUILD = ["build", "--target", "text.en", "--pivot", "text.fr", "--out", "built", *(f"--set={own}" for own in SETTINGS)]


def test_a_lexicon_answers_as_it_did():
    lexicon = Lexicon.open(STORED / "built")
    for phrase, expected in ANSWERS["lookup"].items():
        assert [[entry.paraphrase, entry.scores] for entry in lexicon.lookup(phrase)] == expected
    for phrase, paraphrase, expected in ANSWERS["why"]:
        assert json.loads(json.dumps(asdict(lexicon.why(phrase, paraphrase)))) == expected | {
            "languages": [],
            "sense": None,
        }


def test_score_gives_the_published_methods_exactly_and_the_rankers_where_they_are_listed(caplog):
    (*listed, of_listed), (*unlisted, of_unlisted) = ANSWERS["score"]
    scores = Lexicon.open(STORED / "built").score([listed, unlisted])
    assert scores == [of_listed, of_unlisted | {"learned": None, "swap": None}]
    assert "Build it again" in caplog.text


def test_every_entry_opens_with_its_scores_and_its_relation(tmp_path):
    parapivot("export", "--format", "tsv", "--lexicon", STORED / "built", "--out", tmp_path / "all.tsv")
    exported = pd.read_csv(tmp_path / "all.tsv", sep="\t", keep_default_na=False, na_values=[""])
    stored = pd.read_parquet(next(STORED.glob("built/lexicon/*/entries.parquet")))[exported.columns]
    in_order = (table.sort_values(["phrase", "paraphrase"], ignore_index=True) for table in (exported, stored))
    pd.testing.assert_frame_equal(*in_order, check_dtype=False)


def test_it_is_exported_as_it_was_and_still_substitutes_and_rewrites(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    lexicon = ["--lexicon", STORED / "built"]
    rules = parapivot("export", "--format", "solr", "--out", "-", *lexicon).stdout
    assert rules == (STORED / "synonyms.txt").read_text()
    found = parapivot("substitute", "The minister is [eager] to accept the report .", "--json", *lexicon).stdout
    assert json.loads(found)[0]["sentence"] == json.loads((STORED / "substitutes.json").read_bytes())[0]["sentence"]
    assert not list(tmp_path.iterdir())
    assert Lexicon.open(STORED / "built").rewrite("The minister is eager to accept the report .")


def test_building_again_takes_the_text_out_of_its_folder(tmp_path):
    built = shutil.copytree(STORED, tmp_path / "stored") / "built"
    shutil.copytree(next(built.glob("lexicon/*/read_*")), built / ".parapivot" / "cache" / "read_aligned_bitext")
    (built / "notes.txt").write_text("mine")
    parapivot(*BUILD, cwd=built.parent)
    [tables] = built.glob("lexicon/*")
    assert {path.name for path in tables.iterdir()} == {"entries.parquet", "phrases.parquet", "pivots", "profile"}
    assert {path.name for path in built.iterdir()} == {
        *(".parapivot", "lexicon", "lexicon.json", "manifest.json", "notes.txt", "resources.tsv")
    }
    assert {path.name for path in (built / ".parapivot").iterdir()} == {"run.lock", "written.json"}
    assert [entry.paraphrase for entry in Lexicon.open(built).lookup("cities")] == [
        paraphrase for paraphrase, _ in ANSWERS["lookup"]["cities"]
    ]
