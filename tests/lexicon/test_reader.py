import csv
import json
import math
import shutil
import subprocess
import sys

import pytest
from helpers import parapivot, write_lines

from parapivot import Lexicon, ParapivotError
from parapivot.core.shipped import ENGLISH
from parapivot.corpus.tokenise.rules import normalise


@pytest.fixture
def out(example):
    return example / "results" / "example"


def test_scoring_a_listed_pair_afresh_gives_its_listed_scores(out):
    lexicon = Lexicon.open(out)
    listed = [(p, entry) for p in ("reluctant", "huge amount of", "the") for entry in lexicon.lookup(p, all=True)]
    assert len(listed) > 20
    assert lexicon.score((phrase, entry.paraphrase) for phrase, entry in listed) == [e.scores for _, e in listed]


def test_mipa_is_the_product_of_the_slides(out):
    for entry in Lexicon.open(out).lookup("reluctant"):
        assert entry.scores["mipa"] == pytest.approx(entry.scores["cos"] * entry.scores["pmi"], rel=1e-4)
    (there, back) = Lexicon.open(out).score([("reluctant", "unwilling"), ("unwilling", "reluctant")])
    assert there["ppdb"] == pytest.approx(math.log(there["bip_kn"] * back["bip_kn"]), rel=1e-4)


def test_score_answers_every_row_in_order(out, tmp_path):
    rows = ["Reluctant\tunwilling", "reluctant\teager", 'NA\t" null']
    header, *lines = parapivot("score", write_lines(tmp_path / "pairs", rows), "--lexicon", out).stdout.splitlines()
    synonym, antonym, unknown = (dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines)
    assert [cells[:2] for cells in csv.reader(lines, delimiter="\t")] == [row.split("\t") for row in rows]
    assert float(synonym["bip"]) > 0.1
    assert antonym["bip"] == "" and float(antonym["monods"]) > 0.8
    assert [name for name, value in unknown.items() if value] == ["phrase", "paraphrase", "learned", "swap"]


def test_lookup_normalises_explains_and_suggests(out):
    found = json.loads(
        parapivot("lookup", " Thrown\xa0INTO jail", "--lexicon", out, "--json", "--why", "--top", 3).stdout
    )
    assert [entry["swap"] for entry in found] == sorted((entry["swap"] for entry in found), reverse=True)
    pivots, (first, second) = found[0]["pivots"], found[0]["examples"]
    assert sum(pivot["share"] for pivot in pivots) == pytest.approx(1)
    assert "thrown into jail" in first[0] and found[0]["paraphrase"] in normalise(second[0])
    assert all(pivots[0]["phrase"] in normalise(translation, "fr") for _, translation in (first, second))
    missing = parapivot("lookup", "reluctnat", "--lexicon", out)
    assert missing.stdout == "" and "Near phrases: 'reluctant'" in missing.stderr


def test_a_compact_lexicon_keeps_to_its_size_and_cannot_score(example):
    parapivot("run", "compact", "--set", "lexicon.compact_mb=0.05", "--out", "small", cwd=example)
    folder = example / "small" / "compact"
    assert sum(path.stat().st_size for path in folder.glob("*.parquet")) <= 50_000
    assert "unwilling" in [entry.paraphrase for entry in Lexicon.open(folder).lookup("reluctant")]
    with pytest.raises(ParapivotError, match="compact lexicon"):
        Lexicon.open(folder).score([("a", "b")])


def test_the_shipped_lexicon_answers_without_the_slow_imports():
    code = "import sys, parapivot; print(parapivot.Lexicon.open().lookup('huge amount of'), *sys.modules)"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "huge quantity of" in output and not {"numba", "pandas"} & set(output.split())
    assert sum(path.stat().st_size for path in (ENGLISH / "entries.parquet", ENGLISH / "phrases.parquet")) <= 13_000_000


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("lexicon.json", lambda data: data.replace(b'"format_version": ', b'"format_version": 9'), "Upgrade"),
        ("lexicon.json", lambda data: data[:50], "damaged"),
        ("entries.parquet", lambda data: data[:-1], "damaged"),
        ("entries.parquet", lambda data: data[:500] + bytes(9) + data[509:], "damaged"),
    ],
)
def test_a_newer_or_damaged_lexicon_is_refused(tmp_path, name, damage, message):
    folder = shutil.copytree(ENGLISH, tmp_path / "lexicon")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(ParapivotError, match=message):
        Lexicon.open(folder).lookup("abandon")
