"""What users stored with the release 354ec96 opens whole."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import parapivot

from parapivot import Lexicon
from parapivot.corpus.datasets.example import SYNONYMS
from parapivot.monolingual.signatures.lsh import Signatures
from parapivot.scores.trees import Model

STORED = Path(__file__).with_name("354ec96")
ANSWERS = json.loads((STORED / "answers.json").read_bytes())


@pytest.mark.parametrize("kind", ["full", "compact"])
def test_a_lexicon_answers_as_it_did(kind):
    lexicon, answers = Lexicon.open(STORED / kind), ANSWERS[kind]
    for name in ("methods", "default_method", "learned_model"):
        assert getattr(lexicon, name) == answers[name]
    for phrase, method, expected in answers["lookup"]:
        found = lexicon.lookup(phrase, method, 3)
        assert [{"paraphrase": entry.paraphrase, "scores": entry.scores} for entry in found] == expected
    for phrase, expected in answers["suggest"]:
        assert lexicon.suggest(phrase) == expected
    for phrase, paraphrase, expected in answers["why"]:
        reason = asdict(lexicon.why(phrase, paraphrase))
        assert reason["pivots"] == expected["pivots"]
        assert [list(example) for example in reason["examples"][:1]] == expected["examples"][:1]


def test_a_lexicon_scores_any_pairs_as_it_did_but_for_learned_where_it_lists_none(caplog):
    rows = ANSWERS["full"]["score"]
    scores = Lexicon.open(STORED / "full").score([row[:2] for row in rows], trust=True)
    expected = pd.DataFrame([row[2] for row in rows], dtype=float)
    entries = pd.read_parquet(next(STORED.glob("full/lexicon/*/entries.parquet")))
    listed = set(zip(entries["phrase"], entries["paraphrase"], strict=True))
    is_listed = pd.Series([tuple(row[:2]) in listed for row in rows])
    assert is_listed.any() and not is_listed.all() and "Build it again" in caplog.text
    expected["learned"] = expected["learned"].where(is_listed)
    pd.testing.assert_frame_equal(pd.DataFrame(scores, dtype=float), expected, rtol=1e-5)


def test_the_commands_give_what_they_gave(tmp_path):
    phrase, _, expected = ANSWERS["full"]["lookup"][0]
    printed = parapivot("lookup", phrase, "--lexicon", STORED / "full", "--top", 3, "--json").stdout
    assert json.loads(printed) == [{"paraphrase": entry["paraphrase"], **entry["scores"]} for entry in expected]
    parapivot(
        "export", "--format", "tsv", "--lexicon", STORED / "compact", "--top", 1, "--out", tmp_path / "export.tsv"
    )
    assert (tmp_path / "export.tsv").read_bytes() == (STORED / "export.tsv").read_bytes()


def test_a_lexicon_still_gives_synonyms_substitutes_and_variants():
    rules = parapivot("export", "--format", "solr", "--lexicon", STORED / "full", "--out", "-").stdout
    assert "country => country, nation" in rules.splitlines()
    lexicon = Lexicon.open(STORED / "full")
    assert lexicon.substitute("They were [reluctant] to go.")[0].paraphrase in SYNONYMS["reluctant"]


def test_signatures_open():
    path = next(STORED.glob("full/lexicon/*/signatures.parquet"))
    signatures, table = Signatures.load(path), pd.read_parquet(path)
    assert [row.tobytes() for row in signatures.bits] == table["signature"].tolist()
    assert signatures.signed.tolist() == table["signed"].tolist()


def test_a_ranker_opens():
    forest = Model.load(STORED / "ranker.json").forest
    assert forest.sums({"a": np.array([0, 0, 1, 1]), "b": np.array([0, 1, 1, 2])}).tolist() == [1, 2, 3, 4]


def test_an_upgraded_config_and_a_study_still_run_and_into_the_folder_that_was_written_then(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "stored")
    refused = parapivot("run", "--config", "config.yaml", cwd=folder, check=False).stderr
    assert "`vectors.workers` is not a setting" in refused
    (folder / "config.yaml").write_text((folder / "config.yaml").read_text().replace(", workers: 1", ""))
    study = "judgments=[{set: mine, rater: synthetic, sample: sample.tsv, sheets: [sheet.csv]}]"
    parapivot("run", "lexicon", "sheets", "chan2011", "--config", "config.yaml", "--set", study, cwd=folder)
    stored, written = (pd.read_csv(folder / name) for name in ("sheet.csv", "full/sheets/mine.csv"))
    columns = ["item", "original", "substituted"]
    assert written[columns].equals(stored[columns])
    found = pd.read_csv(folder / "full" / "chan2011" / "study.tsv", sep="\t").iloc[0]
    assert found["items_rated"] == found["items"] == len(stored)
    assert len(list(folder.glob("full/lexicon/*"))) == 1
