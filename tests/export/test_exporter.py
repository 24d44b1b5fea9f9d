import pytest

from parapivot.core.errors import ParapivotError
from parapivot.lexicon.layout import ROWS_A_GROUP

PAIRS = [
    ("big", "great", {"bip": 0.5, "monods": None}),
    ("big", "huge", {"bip": 0.3, "monods": 0.6}),
    ("big", "large", {"bip": 0.02, "monods": 0.9}),
    ("small", "tiny", {"bip": 0.01, "monods": 0.1}),
]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "great huge large tiny"),
        ("--method monods", "large huge great tiny"),
        ("--method monods --top 1", "large tiny"),
        ("--min-score 0.02", "great huge large"),
        ("--method monods --min-score 0", "large huge tiny"),
        ("--filter --top 1", "great big"),
    ],
)
def test_ranking_and_cuts(lexicon, exported_pairs, options, expected):
    lexicon(*PAIRS)
    assert [paraphrase for _, paraphrase in exported_pairs(*options.split())] == expected.split()


def test_a_phrase_split_between_row_groups_gets_one_rule(lexicon, export):
    filler = [("a", f"w{number}", {"monods": 0.5}) for number in range(ROWS_A_GROUP - 2)]
    lexicon(*filler, *PAIRS)
    rules = export("solr", "--no-filter", "--method", "monods", "--top", "2").read_text()
    assert rules == "a => a, w0, w1\nbig => big, large, huge\nsmall => small, tiny\n"


def test_report(lexicon, export, caplog):
    lexicon(*((a, b, {"learned": s["bip"]}) for a, b, s in PAIRS), methods=["bip", "learned"], ranking="learned")
    out = export("tsv", "--min-score", "0.02", "--top", "1")
    assert caplog.messages == [
        "Read 4 pairs.",
        "  dropped 1: learned below 0.02 (--min-score)",
        "  dropped 2: not among a phrase's best 1 (--top)",
        f"Wrote 1 pairs of 1 phrases to {out}, ranked by learned.",
        "The learned scores are from the corpus-only model.",
    ]


@pytest.mark.parametrize("format_name", ["tsv", "ppdb", "meteor", "solr", "elasticsearch", "postgresql"])
@pytest.mark.parametrize(("pairs", "message"), [([], "The lexicon is empty"), (PAIRS, "dropped by --min-score")])
def test_an_export_without_a_pair_fails_and_leaves_the_old_file(lexicon, export, tmp_path, format_name, pairs, message):
    lexicon(*pairs)
    (tmp_path / "exported").write_text("the old file")
    with pytest.raises(ParapivotError, match=f"(?s)no pair is left.*{message}"):
        export(format_name, "--min-score", "5")
    assert (tmp_path / "exported").read_text() == "the old file"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--method mipa", "no method 'mipa'"),
        ("--min-score nan", "not a number"),
        ("--exclude missing.tsv", "cannot be read"),
    ],
)
def test_mistakes(lexicon, export, options, message):
    lexicon(*PAIRS)
    with pytest.raises(ParapivotError, match=message):
        export("tsv", *options.split())


@pytest.mark.parametrize("tables", ["lexicon/0", "."])
def test_out_spares_the_inputs(lexicon, export, tmp_path, tables):
    folder = lexicon(*PAIRS, tables=tables)
    (tmp_path / "no.tsv").write_text("big\n")
    (tmp_path / "link").symlink_to(folder / "lexicon.json")
    for out in (
        folder,
        folder / "lexicon.json",
        folder / tables / "entries.parquet",
        tmp_path / "link",
        tmp_path / "no.tsv",
    ):
        with pytest.raises(ParapivotError, match="Give --out"):
            export("tsv", "--exclude", tmp_path / "no.tsv", out=out)
    assert export("solr", out=folder / "synonyms.txt").read_text() == (
        "big => big, great, huge\ngreat => great, big\nhuge => huge, big\n"
    )


def test_a_failure_leaves_the_earlier_export(lexicon, export, tmp_path):
    entries = lexicon(*PAIRS) / "lexicon/0/entries.parquet"
    earlier = export("tsv").read_bytes()
    content = entries.read_bytes()
    entries.write_bytes(content[:30] + bytes(30) + content[60:])
    with pytest.raises(ParapivotError, match="damaged"):
        export("tsv")
    assert (tmp_path / "exported").read_bytes() == earlier
    assert sorted(path.name for path in tmp_path.iterdir()) == ["built", "exported"]
