import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot import ParapivotError
from parapivot.substitute.tables import read_column, table_format

TEXT = "The firm bought a huge building, at last."
CELLS = st.text('ab ,;\n"é').map(lambda text: f"x{text}x")


def saved(tmp_path, content, name="table.csv"):
    (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def shouted(records):
    return "".join(record.with_text(record.text and record.text.upper()) for record in records)


@given(
    st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_only_the_column_changes_in_what_the_csv_module_writes(tmp_path_factory, rows, delimiter, end, quoting):
    def written(rows):
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=delimiter, lineterminator=end, quoting=quoting)
        writer.writerows([["id", "text", "label"], *rows])
        return stream.getvalue()

    records = read_column(saved(tmp_path_factory.mktemp("table"), written(rows)), "text", "utf-8")
    assert [record.text for record in records[1:]] == [text for _, text, _ in rows]
    assert shouted(records) == written([[first, text.upper(), last] for first, text, last in rows])


def test_json_keeps_its_other_fields_as_they_were_written(tmp_path):
    line = '{"n":1.10, "x": {"text": "a"},"text" : "caf\\u00e9 \\"b\\"", "id": 12345678901234567890}\r\n'
    records = read_column(saved(tmp_path, f'{line}\n{{"text": null}}', "table.jsonl"), "text", "utf-8")
    assert shouted(records) == line.replace('caf\\u00e9 \\"b', 'CAF\\u00c9 \\"B') + '\n{"text": null}\r\n'


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("lines", [["TEXT,id", "a b,1", "c d,2"], ['{"Text": "a b"}', '{"Text": "c d"}']])
def test_line_ends_and_the_headings_capitals_make_no_difference(tmp_path, lines, end):
    records = read_column(saved(tmp_path, end.join(lines).encode("utf-16"), "table.txt"), "text", "utf-8")
    assert [record.text for record in records if record.text] == ["a b", "c d"]


def test_stray_quotes_in_tsv_join_no_rows(tmp_path):
    records = read_column(saved(tmp_path, 'a\t"So he\nb\tsaid it"\n', "table.tsv"), "2", "utf-8")
    assert [record.text for record in records] == ['"So he', 'said it"']


@pytest.mark.parametrize(("first", "expected"), [("label,text", None), ("a,So it is", "So it is")])
def test_a_numbered_column_may_have_a_heading(tmp_path, first, expected):
    assert read_column(saved(tmp_path, f"{first}\na,It is so\nb,Is it so"), "2", "utf-8")[0].text == expected


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        ("text,label\na,b\n", "body", "no column 'body'.*\n.*'text', 'label'"),
        ("text,label\na,b\n", "3", "number from 1 to 2"),
        ("text,text\na,b\n", "text", "several columns"),
        ("text,label\nWell, no,b\n", "text", "line 2.*3 cells"),
        ('{"text": "a"}\n{"body": "b"}\n', "text", "line 2.*no column"),
        ('{"text": "a"}\n{"text": \n', "text", "line 2.*no JSON object"),
        ('{"text": 3}\n', "text", "no text under"),
        ('[{"text": "a b", "label": "c"},\n{"text": "a b", "label": "c"}]', "1", "JSON Lines"),
        ("\n", "1", "empty"),
    ],
)
def test_a_doubtful_table_is_refused(tmp_path, content, column, message):
    with pytest.raises(ParapivotError, match=message):
        read_column(saved(tmp_path, content), column, "utf-8")


@pytest.mark.parametrize(
    ("name", "lines", "expected"),
    [
        ("a.CSV.gz", ["One, two."], "CSV"),
        ("-", ["complaint\tIt is late", "", "praise\tIt came"], "TSV"),
        ("-", ['{"text": "It is late"}'], "JSON Lines"),
        ("a.txt", ["text,label", '"Well, no",a', "It came,b"], "CSV"),
        ("a.txt", ["Well, no.", "It cost 1,200 euros.", "Yes, it came."], None),
        ("a.txt", ["\tAn indented line.", "\tAnother.", "{name} came."], None),
    ],
)
def test_a_table_is_told_from_running_text(tmp_path, name, lines, expected):
    assert table_format(tmp_path / name, lines) == expected


def test_a_tables_key_terms_stay_unless_a_rate_is_given(command):
    table = "text\n" + "".join(f"It was a huge {noun}.\n" for noun in ("mistake", "building", "firm"))
    assert command("rewrite", "-", "--column", "text", "--variants", 2, input=table).stdout.count("huge") == 6
    assert (
        command("rewrite", "-", "--column", "text", "--rate", 1, "--variants", 2, input=table).stdout.count("huge") < 6
    )


def test_every_row_is_written_equally_often_with_its_label(english, command, tmp_path):
    path = saved(tmp_path, f'text,label\n"{TEXT}",purchase\nIt is 12.,huge\n')
    rows = list(csv.reader(command("rewrite", path, "--column", "text", "--variants", 2).stdout.splitlines()))
    variants = [[variant, "purchase"] for variant in english.rewrite(TEXT, 2)]
    assert rows == [["text", "label"], *variants, ["It is 12.", "huge"], ["It is 12.", "huge"]]
    result = command("rewrite", "-", "--column", "text", input=json.dumps({"label": "purchase", "text": TEXT}))
    assert json.loads(result.stdout) == {"label": "purchase", "text": english.rewrite(TEXT)[0]}
