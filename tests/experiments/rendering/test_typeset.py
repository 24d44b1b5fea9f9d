import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from parapivot.experiments.rendering.captions import label
from parapivot.experiments.rendering.layouts import panels_of
from parapivot.experiments.rendering.typeset import Document, typeset
from parapivot.experiments.statistics.results import read_table

HOSTILE = r"<b>|$x_1 \input{a} 5% [a](b)"
PAPERS = Path(__file__).parents[3] / "results" / "papers"


@pytest.fixture
def folder(tmp_path):
    table = pd.DataFrame({"phrase": [HOSTILE, "[a\nb"], "tau": 0.25, "low": -0.1, "high": 0.3, "kept": [True, False]})
    typeset(Document("Table 3", "A & <B>", panels_of("plain", table)), tmp_path / "table.tsv")
    return tmp_path


def test_text_stays_text_and_intervals_join_their_value(folder):
    assert (folder / "table.md").read_text().splitlines()[-2:] == [
        r"| \<b\>\|\$x_1 \\input{a} 5% [a\](b) | 0.250 [-0.100, 0.300] | yes |",
        r"| [a b | 0.250 [-0.100, 0.300] | no |",
    ]
    latex, html = ((folder / f"table.{ending}").read_text() for ending in ("tex", "html"))
    assert r"\textless{}b\textgreater{}\textbar{}\$x\_1 \textbackslash{}input\{a\} 5\% {[}a{]}(b) & 0.250" in latex
    assert "<td>&lt;b&gt;|$x_1" in html and "<p>A &amp; &lt;B&gt;</p>" in html


def test_latex_numbers_its_caption_itself(folder):
    latex = (folder / "table.tex").read_text()
    assert r"\captionof{table}{A \& " in latex and "Table 3" not in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_latex_compiles(folder):
    names = ["table", *(f"table{number}" for number in range(1, 8))]
    for name in names[1:]:
        typeset(Document("", name, panels_of(name, read_table(PAPERS / "chan2011" / f"{name}.tsv"))), folder / name)
    body = "".join(rf"\input{{{name}}}" for name in names)
    preamble = r"\documentclass{article}\usepackage{booktabs,caption,graphicx}"
    (folder / "all.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}")
    run = subprocess.run(["pdflatex", "-draftmode", "-interaction=nonstopmode", "all"], cwd=folder, capture_output=True)
    assert run.returncode == 0 and b"Overfull" not in run.stdout, run.stdout


def test_labels():
    names = ["table3", "table7_disagreements", "figure2", "sts_comparisons"]
    assert list(map(label, names)) == ["Table 3", "Table 7, disagreements", "Figure 2", "STS comparisons"]
