import csv
import io

import pandas as pd
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.tsv import tsv_line, tsv_lines, unquoted_phrase
from parapivot.experiments.statistics.results import read_table, write_table


@given(st.lists(st.tuples(*[st.text('=+-@" \t\r\na\\é', max_size=5)] * 2), min_size=1))
def test_every_row_is_read_back_and_no_cell_is_a_formula(rows):
    lines = list(map(tsv_line, rows))
    assert tsv_lines([pa.array(column) for column in zip(*rows, strict=True)]).to_pylist() == lines
    expected = [[f" {cell}" if cell.startswith(tuple("=+-@")) else cell for cell in row] for row in rows]
    assert list(csv.reader(io.StringIO("".join(lines), newline=""), delimiter="\t")) == expected


def test_numbers_stay_numbers():
    assert tsv_line(["-5", -5, -1 / 3, None, float("nan")]) == " -5\t-5\t-0.333333\t\t\n"
    assert tsv_lines([pa.array([-5, None]), pa.array([None, -0.5])]).to_pylist() == ["-5\t\n", "\t-0.5\n"]


def test_a_guarded_and_quoted_cell_is_read_back():
    assert unquoted_phrase(tsv_line(['="x"']).rstrip("\n")) == ' ="x"'


def test_a_result_table_is_guarded_and_read_back(tmp_path):
    rows = [{"phrase": "=1+1", "tau": -0.25, "pairs": 1234567}, {"phrase": '-"', "tau": None, "pairs": 2}]
    write_table(tmp_path / "table.tsv", rows)
    assert (tmp_path / "table.tsv").read_text() == 'phrase\ttau\tpairs\n =1+1\t-0.25\t1234567\n" -"""\t\t2\n'
    pd.testing.assert_frame_equal(read_table(tmp_path / "table.tsv"), pd.DataFrame(rows))
