"""What users stored with the release bb9ed2b opens whole, and answers as it did."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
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
        assert json.loads(json.dumps(asdict(lexicon.why(phrase, paraphrase)))) == expected
    for phrase, paraphrase, expected in ANSWERS["score"]:
        assert lexicon.score([(phrase, paraphrase)]) == [pytest.approx(expected, abs=1e-5)]


def test_the_commands_give_what_they_gave(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    lexicon = ["--lexicon", STORED / "built"]
    assert (
        parapivot("export", "--format", "solr", "--out", "-", *lexicon).stdout == (STORED / "synonyms.txt").read_text()
    )
    found = json.loads(
        parapivot("substitute", "The minister is [eager] to accept the report .", "--json", *lexicon).stdout
    )
    assert found == json.loads((STORED / "substitutes.json").read_bytes())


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
