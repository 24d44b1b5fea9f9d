import csv
import io

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.tsv import tsv_line, tsv_lines, unquoted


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
    assert unquoted(tsv_line(['="x"']).rstrip("\n")) == ' ="x"'
