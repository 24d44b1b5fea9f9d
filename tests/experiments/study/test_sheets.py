import csv

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.errors import ParapivotError
from parapivot.experiments.study.sheets import read_sheets, write_sheet

ITEMS = ["a1", "a2", "a3"]
EXPECTED = {("a1", "meaning"): 4.0, ("a1", "grammar"): 5.0, ("a2", "meaning"): 1.0}


def items(count=30, **columns):
    text = {"before": "Café is a ", "phrase": "big", "after": ' "deal", no?', "candidate": "large"}
    return pd.DataFrame({"item": [f"a{number}" for number in range(count)], **text, **columns})


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def read(folder, content):
    path = folder / "ann.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    table = read_sheets([path], ITEMS)
    return {(row.item, row.aspect): row.rating for row in table.itertuples()}


def test_a_sheet_shows_both_sentences_and_no_score(tmp_path):
    write_sheet(items(1, bip=0.25), tmp_path / "sheet.csv", seed=1)
    assert (tmp_path / "sheet.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert rows(tmp_path / "sheet.csv") == [
        ["item", "original", "substituted", "meaning", "grammar"],
        ["a0", 'Café is a [[big]] "deal", no?', 'Café is a [[large]] "deal", no?', "", ""],
    ]


def test_the_order_depends_on_the_seed_alone(tmp_path):
    def order(table, seed):
        write_sheet(table, tmp_path / "sheet.csv", seed)
        return [row[0] for row in rows(tmp_path / "sheet.csv")[1:]]

    assert order(items(), 1) == order(items()[::-1], 1) != order(items(), 2)
    assert order(items(), 1) != list(items()["item"])
    assert sorted(order(items(), 1)) == sorted(items()["item"])


@pytest.mark.parametrize("start", ["=1+1 ", "+ ", "- ", "@SUM(A1) ", "\t=1 ", "\r\n=1 "])
def test_no_cell_is_a_formula(tmp_path, start):
    write_sheet(items(1, before=start), tmp_path / "sheet.csv", seed=1)
    assert rows(tmp_path / "sheet.csv")[1][1].startswith(f"'{start.strip()} [[big]]")


def test_items_need_distinct_names(tmp_path):
    with pytest.raises(ParapivotError, match="'a0' occurs twice"):
        write_sheet(pd.concat([items(), items()]), tmp_path / "sheet.csv", seed=1)


@given(text=st.text(), delimiter=st.sampled_from(",;\t"), score=st.integers(1, 5))
def test_a_filled_sheet_reads_back_whatever_the_text(tmp_path_factory, text, delimiter, score):
    path = tmp_path_factory.mktemp("sheet") / "sheet.csv"
    write_sheet(items(1, item=["-x"], before=text, candidate=text), path, seed=1)
    header, row = rows(path)
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows([header, [*row[:3], score, ""]])
    assert read_sheets([path], ["-x"]).values.tolist() == [["-x", "sheet.csv", "meaning", score]]


@pytest.mark.parametrize(
    "content",
    [
        "item,meaning,grammar\na1,4,5\na2,1,\na3,,\n",
        "\ufeffitem;meaning;grammar\r\na1;4,0;5,00\r\n;;\r\n\r\na2;1;\r\n",
        "item\tmeaning\tgrammar\ra1\t4.0\t5\ra2\t1",
        'sep=,\nEach item, by Ann\n\n Grammar ,Notes,ITEM,Meaning (1-5)\n5,"odd,\nno?", a1 ,4\nNA,,a2,1\n',
        ',item,meaning,grammar,,\n,a1,"4,0",5,,\n,a2,1,,,\n,That is all\n',
        "item,meaning,grammar\na1,4,\nitem,meaning,grammar\na1,4,5\na2,1,\n",
        "item;original;meaning;grammar\na1;café, crème;4;5\na2;é;1;\n".encode("cp1252"),
    ],
)
def test_sheets_are_read_as_spreadsheets_save_them(tmp_path, content):
    assert read(tmp_path, content) == EXPECTED


def test_a_sheet_may_have_one_aspect(tmp_path):
    assert read(tmp_path, "item,meaning\na1,2\n") == {("a1", "meaning"): 2}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        *[
            (f"Title\nitem;meaning;grammar\n\na1;4;{score}\n", f"line 4: the grammar of item a1 is '{score}'")
            for score in ("0", "6", "3,5", "44", "good")
        ],
        ('item,notes,meaning\na1,"two\nlines",4\nb7,,4\n', "line 4: rates the item 'b7'"),
        ("item,meaning\n,4\n", "line 2: rates the item ''"),
        ("item,meaning\na1,4\na1,3\n", "line 3: the meaning of item a1 is 3, but an earlier row says 4"),
        ("item,meaning,grammar\na1,4,5,3\n", "line 2: has 4 cells"),
        ('item,meaning,notes\na1,4,"oops\na2,3,\n', "line 2: is not valid CSV"),
        ("item,meaning,meaning\na1,4,3\n", "line 1: has more than one meaning column"),
        ("item,meaning,grammer\na1,4,3\n", "line 1: has a column 'grammer'"),
        ("item,meaning,grammar\na1,,\n", "has no ratings"),
        ("a1,4,5\n", "has no header row"),
        ("", "has no header row"),
        ("item,meaning\na1,4\n".encode("utf-16"), "CSV UTF-8"),
    ],
)
def test_mistakes_name_the_file_and_the_row(tmp_path, content, message):
    with pytest.raises(ParapivotError) as error:
        read(tmp_path, content)
    assert "ann.csv" in str(error.value) and message in str(error.value)


def test_each_file_is_one_rater_even_under_the_same_name(tmp_path):
    paths = [tmp_path / "ann/sheet.csv", tmp_path / "bo/sheet.csv", tmp_path / "cy/cy.csv"]
    for path in paths:
        path.parent.mkdir()
        path.write_text("item,meaning\na1,4\n")
    assert list(read_sheets(paths, ITEMS)["sheet"]) == [str(paths[0]), str(paths[1]), "cy.csv"]
    with pytest.raises(ParapivotError, match="listed twice"):
        read_sheets([paths[0], paths[0]], ITEMS)
    with pytest.raises(ParapivotError, match="cannot be read"):
        read_sheets([tmp_path / "none.csv"], ITEMS)
