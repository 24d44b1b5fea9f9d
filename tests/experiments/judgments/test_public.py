import pytest
from helpers import write_lines

from parapivot.core.errors import ParapivotError
from parapivot.experiments.judgments.public import read_ppdb, read_substitutions, read_swords


def test_ppdb_rows_are_named_by_their_line(tmp_path):
    path = write_lines(tmp_path / "ratings", ['2.5\t[X]\tnull\t" NA\t2,3', "", "4\t[NN]\ta\tb\t4"])
    assert read_ppdb(path).to_numpy().tolist() == [["p1", "null", '" NA', 2.5], ["p3", "a", "b", 4]]
    with pytest.raises(ParapivotError, match="line 1: is not a rated pair"):
        read_ppdb(write_lines(path, ["a\tb"]))


def test_votes_on_a_substitution_become_a_share_for_each_aspect(tmp_path):
    votes = [("large", "G/M"), ("large", "G"), ("size", ""), ("large", "M"), ("large", "G")]
    path = write_lines(tmp_path / "votes", [f"A big dog .\tbig\t{word}\t1\t{marks}" for word, marks in votes])
    rows = read_substitutions(path)
    assert rows[["item", "candidate", "votes", "aspect", "rating"]].to_numpy().tolist() == [
        ["s1", "large", 4, "meaning", 0.5],
        ["s2", "size", 1, "meaning", 0],
        ["s1", "large", 4, "grammar", 0.75],
        ["s2", "size", 1, "grammar", 0],
    ]
    assert rows["sentence"].nunique() == 1


def test_the_real_sets(shared):
    judged = read_substitutions(shared / "data" / "substitution-judgments" / "SS_Annotations.txt").query(
        "aspect == 'grammar'"
    )
    assert (len(judged), judged["votes"].sum()) == (23_910, 31_940)
    assert all(row.tokens[row.start].lower() == row.phrase.lower() for row in judged.itertuples())
    assert len(read_ppdb(shared / "data" / "ppdb-judgments" / "ppdb-sample.tsv")) == 26_456
    swords = read_swords(shared / "data" / "swords" / "swords-v1.1_dev.json.gz")
    assert swords["rating"].between(0, 1).all() and 150 < swords["sentence"].nunique() < 370
    assert all(row.phrase in " ".join(row.tokens[row.start : row.end]) for row in swords.itertuples())
