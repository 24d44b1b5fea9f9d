"""How `build` finds, previews and accounts for its input."""

import subprocess
import sys

from bitext_samples import FILES, PAIRS, table
from helpers import parapivot
from typer.testing import CliRunner

from parapivot.cli import app


def dry_run(*arguments):
    return CliRunner().invoke(app, ["build", "--dry-run", *arguments], catch_exceptions=False).stdout


def test_a_dry_run_shows_files_columns_counts_and_pairs_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [("No.", "German", "English"), *((number, de, en) for number, (en, de) in enumerate(PAIRS))]
    (tmp_path / "terms.csv").write_text(table(rows), encoding="utf-8")
    (tmp_path / "total_news.txt").write_text("One.\nTwo.\n")
    assert dry_run("--bitext", "terms.csv", "--monolingual", "total_news.txt", "--out", "out").splitlines() == [
        "en with de: 3 pairs",
        "  terms.csv: CSV, column 3 (English) and column 2 (German)",
        *(line for en, de in PAIRS for line in (f"    target: {en}", f"    pivot:  {de}")),
        "",
        "Monolingual text: 2 lines",
        "  total_news.txt",
        "",
        "Left out (not a column of text):",
        "  terms.csv, column 1 (No.)",
        "Nothing was built. Leave out --dry-run to build it.",
    ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["terms.csv", "total_news.txt"]


def test_a_dry_run_keeps_escapes_from_the_terminal(tmp_path):
    (tmp_path / "\x1b[2J.tsv").write_text("en\tde\n\x1b[31mred\trot\n")
    shown = dry_run("--bitext", str(tmp_path))
    assert r"\x1b[31mred" in shown and "\x1b" not in shown


def test_a_dry_run_reads_standard_input():
    command = [sys.executable, "-m", "parapivot", "build", "--bitext", "-", "--dry-run"]
    shown = subprocess.run(command, input=FILES["a.xlsx"], capture_output=True, check=True).stdout.decode()
    assert shown.startswith("en with de: 3 pairs\n  standard-input: Spreadsheet, sheet Terms")


def test_a_build_lists_what_it_leaves_out_and_never_reads_its_own_output(tmp_path):
    (tmp_path / "pairs.csv").write_text(table([("en", "de"), *PAIRS * 100]), encoding="utf-8")
    (tmp_path / "notes.txt").write_text("Ask about the glossary.\n")
    build = ["build", "--bitext", ".", "--out", "out", "--set", "methods=[bip]"]
    summary = parapivot(*build, cwd=tmp_path).stdout
    assert "Read 300 pairs with de" in summary and "nor named as one side of one):\n  notes.txt" in summary

    parapivot("export", "--format", "tsv", "--lexicon", "out", "--out", "export.tsv", cwd=tmp_path)
    shown = parapivot(*build, "--dry-run", cwd=tmp_path).stdout
    assert shown.count(" pairs\n") == 1 and "en with de: 300 pairs" in shown
    assert "(written by parapivot):\n  out, the results in it\n  out.private, the results in it\n  export.tsv" in shown
