"""The folder that `build` writes can be passed on."""

import json
import shutil
import stat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from helpers import parapivot, write_lines
from typer.testing import CliRunner

from parapivot import Lexicon, ParapivotError
from parapivot.cli import app
from parapivot.core.lines import read_lines
from parapivot.lexicon.stored import StoredLexicon
from parapivot.profile.storage import load
from parapivot.profile.usage import Usage
from parapivot.profile.words import Words

SECRET = "Zelda Quimby wired the ransom to Ulaanbaatar\tZelda Quimby a viré la rançon à Oulan-Bator"
DEFINED = "The general medical council (GMC) agreed .\tLe conseil général (GMC) est d'accord ."


def texts_in(folder):
    """All that can be read there: each string of each table, and the other files whole."""
    for path in (path for path in folder.rglob("*") if path.is_file()):
        if path.suffix == ".parquet":
            columns = [column for column in pq.read_table(path).columns if "string" in str(column.type)]
            flat = (pc.list_flatten(own, recursive=True) if "list" in str(own.type) else own for own in columns)
            yield from (text for column in flat for text in column.cast(pa.large_string()).to_pylist() if text)
        else:
            yield path.read_bytes().decode(errors="replace")


def holds(folder, part):
    return any(part.lower() in text.lower() for text in texts_in(folder))


@pytest.fixture(scope="module")
def rows(example_files):
    sides = (list(read_lines(example_files / f"bitext.{code}"))[:1500] for code in ("en", "fr"))
    return ["en\tfr", *map("\t".join, zip(*sides, strict=True)), DEFINED]


@pytest.fixture(scope="module")
def built(rows, tmp_path_factory):
    """`L`, from a folder with a memory and a file that is not read; and a copy of it alone, as it would be sent."""
    home = tmp_path_factory.mktemp("home")
    (home / "in").mkdir()
    write_lines(home / "in" / "memory.tsv", [*rows, SECRET, SECRET])
    (home / "in" / "layoffs.txt").write_text("Ask about it.\n")
    summary = parapivot("build", "--bitext", home / "in", "--out", home / "L", cwd=home).stdout
    assert "L.private" in summary and "layoffs.txt" in summary
    shutil.copytree(home / "L", home / "sent" / "L")
    return home


def test_it_holds_no_sentence_no_unread_name_and_no_absolute_path(built, rows):
    assert holds(built / "L.private", SECRET.partition("\t")[0]) and holds(built / "L.private", "layoffs")
    assert not holds(built / "L", "layoffs") and not holds(built / "L", str(built.parent))
    shared = "\n".join(texts_in(built / "L")).lower()
    sentences = {side.lower().rstrip(" .") for row in [*rows, SECRET] for side in row.split("\t")}
    assert [sentence for sentence in sentences if sentence.count(" ") > 4 and sentence in shared] == []


def test_its_counts_do_not_chain_up_into_a_sentence_that_stands_alone(built):
    folder = StoredLexicon.open(built / "L").check("profile/usage")
    words, usage = Words.load(folder), load(Usage, folder)

    def seen(pairs, phrase):
        return pairs.seen(*(np.array([words.ids[word]]) for word in phrase.split())).item()

    assert seen(usage.bigrams, "reluctant to")
    assert not any(seen(usage.bigrams, phrase) for phrase in ("quimby wired", "ransom to", "the ransom"))
    assert not seen(usage.near, "quimby wired") and not seen(usage.near, "wired quimby")
    tables = {path.name for path in (built / "L").rglob("*.parquet")}
    assert not tables & {"segments.parquet", "sentences.parquet", "links.parquet", "contexts.parquet", "joined.parquet"}


def test_the_rest_is_for_its_owner_alone(built):
    paths = [built / "L.private", *(path for path in (built / "L.private").rglob("*") if not path.is_symlink())]
    assert [path for path in paths if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)] == []
    assert (built / "L" / "lexicon.json").stat().st_mode == (built / "in" / "layoffs.txt").stat().st_mode


@pytest.mark.parametrize(
    "command",
    [
        ["lookup", "reluctant", "--json"],
        ["substitute", "The minister is [reluctant] to accept the report .", "--json"],
        ["rewrite", "-"],
        ["export", "--format", "solr", "--out", "-"],
        ["export", "--format", "ppdb", "--out", "-"],
    ],
)
def test_it_answers_alone_as_the_whole_lexicon_does(built, rows, command):
    text = "\n".join(row.partition("\t")[0] for row in rows[1:30])
    whole, beside, alone = (
        CliRunner().invoke(app, [*command, "--lexicon", str(built / name)], text, catch_exceptions=False).stdout
        for name in ("L.private", "L", "sent/L")
    )
    assert whole == beside == alone and len(alone) > 50


def test_scores_and_examples_need_the_private_folder(built):
    beside, alone, pair = Lexicon.open(built / "L"), Lexicon.open(built / "sent" / "L"), ("reluctant", "unwilling")
    assert beside.score([pair])[0]["bip"] > 0 and len(beside.why(*pair).examples) == 2
    assert alone.why(*pair).pivots == beside.why(*pair).pivots and alone.why(*pair).examples == []
    with pytest.raises(ParapivotError, match=r"holds no text.*L\.private is absent"):
        alone.score([pair])


def test_a_rebuild_drops_a_deleted_row_and_keep_text_goes_both_ways(rows, tmp_path):
    build = ["build", "--bitext", "memory.tsv", "--out", "L", "--set", "methods=[bip]"]
    write_lines(tmp_path / "memory.tsv", [*rows[:200], SECRET])
    parapivot(*build, cwd=tmp_path)
    assert holds(tmp_path / "L.private", "Ulaanbaatar")

    write_lines(tmp_path / "memory.tsv", rows[:200])
    parapivot(*build, cwd=tmp_path)
    assert not holds(tmp_path, "Ulaanbaatar")

    sentence = rows[1].partition("\t")[0]
    parapivot(*build, "--keep-text", cwd=tmp_path)
    assert holds(tmp_path / "L", sentence) and not (tmp_path / "L.private").exists()
    assert Lexicon.open(tmp_path / "L").score([("reluctant", "unwilling")])
    parapivot(*build, cwd=tmp_path)
    assert not holds(tmp_path / "L", sentence)
    assert json.loads((tmp_path / "L" / "manifest.json").read_text())["earlier_runs"] == []
