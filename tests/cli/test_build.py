import unicodedata

import pytest
from helpers import parapivot, write_lines

from parapivot import Lexicon
from parapivot.core.lines import read_lines

ODD_WORDS = ["NA", "null", "nan", '"', "|", "<", "$"]


def test_french_from_untidy_files_an_unknown_pivot_and_ready_links_in_an_awkward_folder(example_files, tmp_path):
    folder = tmp_path / 'it\'s {a} "folder"'
    folder.mkdir()
    french, english = (list(read_lines(example_files / f"bitext.{code}"))[:1500] for code in ("fr", "en"))
    french, english = ["", "mot " * 101, *ODD_WORDS * 3, *french], ["a", "b", *["odd"] * 21, *english]
    clean = ["--target", write_lines(folder / "a.fr", french), "--pivot", write_lines(folder / "unnamed", english)]
    parapivot("align", *clean, "--language", "fr", "--out", folder / "links")
    links = list(read_lines(folder / "links"))
    assert len(links) == len(french) and links[:3] == ["", "", "0-0"]

    untidy = "\ufeff" + unicodedata.normalize("NFD", "\r\n".join(french)).replace(" ", "\xa0 ").replace(",", ",\u2028")
    (folder / "{x} b.fr").write_bytes(untidy.encode())
    files = ["--target", "{x} b.fr", "--pivot", "unnamed", "--links", "links"]
    summary = parapivot("build", *files, "--language", "fr", "--out", "{out}", cwd=folder).stdout

    assert "Read 1,523 pairs, and used 1,521." in summary and "skipped 1: over 100 tokens" in summary
    assert "English only: learned" in summary and "ranked by swap" in summary
    lexicon = Lexicon.open(folder / "{out}")
    assert {entry.paraphrase for entry in lexicon.lookup("NA", "bip")} == {word.lower() for word in ODD_WORDS[1:]}
    assert {entry.scores["bip"] for entry in lexicon.lookup("|", "bip")} == {0.142857}
    assert {path.name for path in folder.iterdir()} == {
        "a.fr",
        "links",
        "unnamed",
        "{out}",
        "{out}.private",
        "{x} b.fr",
    }


@pytest.mark.parametrize(
    ("command", "files", "message"),
    [
        ("align", {"b": b"x\n"}, "line 2"),
        ("align", {"a": b"one\ncaf\xe9\n"}, "a, line 2: is not utf-8"),
        ("align", {"a": b"", "b": b""}, "holds no sentence"),
        ("phrases", {"links": b"0-0\n"}, "links, line 2: has 1 lines, but the bitext has 2"),
        ("build", {"links": b"0-0\n0-5\n"}, "links, line 2: '0-5' is out of range"),
    ],
)
def test_bad_input_is_named_and_leaves_no_output(tmp_path, command, files, message):
    for name, content in ({"a": b"one\ntwo\n", "b": b"un\ndeux\n"} | files).items():
        (tmp_path / name).write_bytes(content)
    arguments = ["--target", "a", "--pivot", "b", "--out", "out", *["--links", "links"] * ("links" in files)]
    assert message in parapivot(command, *arguments, cwd=tmp_path, check=False).stderr
    assert not (tmp_path / "out").is_file() and not list(tmp_path.glob("out/[!.]*"))
