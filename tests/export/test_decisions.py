import pytest

from parapivot.core.errors import ParapivotError

PAIRS = [("café", "bar"), ("delete", "erase"), ("delete", "remove"), ("do n't", "never"), ("remove", "delete")]


@pytest.fixture
def rejected(tmp_path, lexicon, exported_pairs):
    lexicon(*PAIRS)

    def run(text, encoding="utf-8"):
        (tmp_path / "no.tsv").write_bytes(text.encode(encoding))
        kept = exported_pairs("--exclude", tmp_path / "no.tsv", "--encoding", encoding)
        return [number for number, pair in enumerate(PAIRS) if pair not in kept]

    return run


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("delete\tremove", [2, 4]),
        ("\ufeff REMOVE \tDelete\t0.25\tnotes\r\n\r\n\t\t\r\n", [2, 4]),
        ("delete\n", [1, 2, 4]),
        ("don't\n", [3]),
        ("erase\t\t\n", [1]),
        ("delete\tdelete\n", []),
        ("Don’t\tnever\ncafe\u0301\tbar\n", [0, 3]),
        ('"\tquote\n"delete"\t"erase"\n', [1]),
        ("# too broad, I think\nwho\tParaphrase\tPhrase\nme\terase\tdelete\n", [1]),
    ],
)
def test_rejections(rejected, text, expected):
    assert rejected(text) == expected


def test_other_encodings(rejected):
    assert rejected("café\tbar\n", "utf-16") == [0]


def test_lines_that_match_nothing_are_named(rejected, caplog):
    assert rejected("delete\terase\ndelete remove\t\nerase\n") == [1]
    assert "matches line 2." in caplog.text


@pytest.mark.parametrize(
    "line",
    [
        *("delete,remove", "delete; remove", "delete => delete, remove", "phrase\tparaphrase\tbip\rc\td"),
        *("delete remove", "remove    delete", "delete - remove", "delete/remove", "delete remove synonym 0.9"),
    ],
)
def test_other_separators_are_refused(rejected, line):
    with pytest.raises(ParapivotError, match=r"no\.tsv, line 2: has"):
        rejected(f"erase\n{line}\n")


def test_a_line_that_is_both_a_phrase_and_a_written_pair_is_refused(lexicon, export, tmp_path):
    lexicon(("hard", "tough"), ("hard tough", "firm"))
    (file := tmp_path / "no.tsv").write_text("hard tough\n")
    (tmp_path / "exported").write_text("the old file")
    with pytest.raises(ParapivotError, match="line 1: has no tab, and 'hard tough' may be one phrase or a pair"):
        export("tsv", "--exclude", file)
    assert (tmp_path / "exported").read_text() == "the old file"


def test_rows_of_our_own_tsv(lexicon, export, exported_pairs, tmp_path):
    lexicon(*((text, "word") for text in ['"', 'a " b "', "- x", "= y", "null", "#", "|", ","]))
    with pytest.raises(ParapivotError, match="no pair is left"):
        exported_pairs("--exclude", export("tsv", out=tmp_path / "review.tsv"))


def test_included_pairs_pass_every_filter_in_both_directions(swap_lexicon, synonyms, tmp_path):
    swap_lexicon(("big", "large"), ("big", "huge", {"swap": 0.001, "relation": "related"}))
    (tmp_path / "yes.tsv").write_text("phrase\tparaphrase\nHuge\tbig\tmy note\n\nWHO\tWorld Health Organization\n")
    (tmp_path / "no.tsv").write_text("who\nlarge\n")
    included = ["--include", tmp_path / "yes.tsv"]
    assert synonyms(*included) == {"big/huge", "big/large", "who/world health organization"}
    strict = ["--exclude", tmp_path / "no.tsv", "--min-score", "2"]
    assert synonyms(*included, *strict) == {"big/huge", "who/world health organization"}


@pytest.mark.parametrize("format_name", ["tsv", "ppdb", "solr", "elasticsearch", "postgresql"])
def test_including_works_without_swap_and_past_top(lexicon, export, tmp_path, format_name):
    lexicon(("big", "large"))
    (tmp_path / "yes.tsv").write_text("big\tvast\n")
    written = export(format_name, "--include", tmp_path / "yes.tsv", "--top", "1").read_text()
    assert "vast" in written and "large" in written


@pytest.mark.parametrize(
    ("line", "message"), [("big", "not a pair"), ("big\tBig", "not a pair"), ("large\tbig", "line 1 of the --exclude")]
)
def test_inclusions_that_are_refused(lexicon, export, tmp_path, line, message):
    lexicon(("big", "large"))
    (tmp_path / "yes.tsv").write_text(f"a\tb\n{line}\n")
    (tmp_path / "no.tsv").write_text("big\tlarge\n")
    with pytest.raises(ParapivotError, match=rf"yes\.tsv, line 2: .*{message}"):
        export("solr", "--include", tmp_path / "yes.tsv", "--exclude", tmp_path / "no.tsv")
