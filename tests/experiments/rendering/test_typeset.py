import pandas as pd

from parapivot.experiments.rendering.typeset import typeset


def test_text_stays_text_and_intervals_join_their_value(tmp_path):
    table = pd.DataFrame({"phrase": [r"<b>|$x_1 \input{a} 5% [a](b)"], "tau": [0.25], "low": [0.1], "high": [0.3]})
    typeset(table, "A & B", tmp_path / "table.tsv")
    row = r"| \<b\>\|\$x_1 \\input{a} 5% [a\](b) | 0.250 [0.100, 0.300] |"
    assert (tmp_path / "table.md").read_text().splitlines()[-1] == row
    latex = (tmp_path / "table.tex").read_text()
    assert r"\textless{}b\textgreater{}\textbar{}\$x\_1 \textbackslash{}input\{a\} 5\% {[}a{]}(b) & 0.250" in latex
    assert r"\caption{A \& B}" in latex
