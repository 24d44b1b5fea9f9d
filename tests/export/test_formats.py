import gzip
import json
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pandas as pd
import pytest

from parapivot import ParapivotError
from parapivot.scores.relations import NAMES

PAIRS = [
    ("delete", "remove", {"pivot": "supprimer", "label": "VB"}),
    ("delete", "erase", {"bip": 0.125, "monods": None, "label": None}),
    ("folder", "directory", {"label": "NP/NN"}),
]


@pytest.fixture(scope="module")
def lucene(tmp_path_factory):
    jars = [
        jar for name in ("core", "analyzers-common") for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*.jar")
    ]
    if len(jars) < 2 or not shutil.which("javac"):
        pytest.skip("needs Debian's liblucene8-java and a JDK")
    classes = tmp_path_factory.mktemp("classes")
    path = ":".join(map(str, [classes, *jars]))
    subprocess.run(["javac", "-cp", path, "-d", classes, Path(__file__).with_name("CheckSynonyms.java")], check=True)

    def expand(file, *queries):
        command = ["java", "-cp", path, "CheckSynonyms", file, *queries]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout.splitlines()

    return expand


def test_tsv(lexicon, export):
    lexicon(*PAIRS)
    assert export("tsv").read_bytes().decode() == (
        "\ufeffphrase\tparaphrase\tbip\tmonods\tbip_reverse\tsupport\tpivot\n"
        "delete\tremove\t0.25\t0.75\t0.5\t20\tsupprimer\n"
        "delete\terase\t0.125\t\t0.5\t20\tp\n"
        "folder\tdirectory\t0.25\t0.75\t0.5\t20\tp\n"
    )


def test_tsv_text_stays_text(lexicon, export, awkward_phrases):
    lexicon(*((text, text, {"pivot": text, "monods": None}) for text in awkward_phrases))
    file, columns = export("tsv"), ["phrase", "paraphrase", "pivot"]
    table = pd.read_csv(file, sep="\t", keep_default_na=False, na_values=[""], dtype=dict.fromkeys(columns, str))
    for column in columns:
        assert table[column].str.lstrip(" ").tolist() == sorted(awkward_phrases)
        assert not table[column].str.match("[-=+@]").any()
    assert table["monods"].isna().all() and table["bip"].eq(0.25).all()


def test_meteor_is_gzip_whatever_its_name_and_the_same_each_time(lexicon, export, tmp_path):
    lexicon(*PAIRS)
    content = export("meteor").read_bytes()
    assert gzip.decompress(content) == b"0.25\ndelete\nremove\n0.125\ndelete\nerase\n0.25\nfolder\ndirectory\n"
    assert export("meteor", out=tmp_path / "other.gz").read_bytes() == content


def test_ppdb(lexicon, export, caplog):
    lexicon(*PAIRS, labels=True)
    assert export("ppdb").read_text().splitlines() == [
        "[VB] ||| delete ||| remove ||| bip=0.25 monods=0.75 bip_reverse=0.5 support=20 |||  ||| NA",
        "[X] ||| delete ||| erase ||| bip=0.125 bip_reverse=0.5 support=20 |||  ||| NA",
        "[NP/NN] ||| folder ||| directory ||| bip=0.25 monods=0.75 bip_reverse=0.5 support=20 |||  ||| NA",
    ]
    assert "1 pairs have no syntactic label" in caplog.text


def test_meteor_prunes_unless_told_what_to_select(lexicon, export):
    lexicon(("a", "likely", {"bip": 0.01}), ("a", "unlikely", {"bip": 0.009}), ("a", "unpivoted", {"bip": None}))

    def written(*options):
        return gzip.decompress(export("meteor", *options).read_bytes()).decode().split()

    assert written() == ["0.01", "a", "likely"]
    assert written("--min-score", "0.001")[2::3] == ["likely", "unlikely"]
    assert written("--no-filter")[::3] == ["0.01", "0.009", "0"]


def test_ppdb_has_six_fields_and_names_the_entailment(lexicon, export):
    lexicon(*(("a", name, {"relation": name}) for name in NAMES), methods=["bip", "swap"])
    rows = [line.strip().split(" ||| ") for line in export("ppdb").read_text().splitlines()]
    assert {len(fields) for fields in rows} == {6}
    entailments = {fields[2]: fields[5] for fields in rows}
    assert "NA" not in entailments.values()
    assert [entailments[name] for name in ("spelling", "broader", "narrower", "opposite")] == [
        *("Equivalence", "ForwardEntailment", "ReverseEntailment", "Exclusion")
    ]


def test_ppdb_without_labels_says_how_to_get_them(lexicon, export, caplog):
    lexicon(*PAIRS)
    assert export("ppdb").read_text().count("[X]") == 3
    assert "nlpaug ignores" in caplog.text and "build --parse" in caplog.text


def test_nlpaug_reads_ppdb(lexicon, export, awkward_phrases, caplog):
    ppdb = pytest.importorskip("nlpaug.model.word_dict.ppdb")
    lexicon(*PAIRS, *((text, text, {"label": "NN"}) for text in awkward_phrases), labels=True)
    model = ppdb.Ppdb(export("ppdb"))
    assert model.predict("delete", "v") == ["remove"]
    assert set(model.predict("folder", "n")) == {"directory"}
    assert [text for text in awkward_phrases if model.predict(text) != [text]] == ["|||", "a|||b"]
    assert "dropped 2: holds the separator" in caplog.text


def test_solr(lexicon, export, caplog):
    lexicon(*PAIRS, ("a , b", "c => d \\"), ("user 's", "l' usager"), ("x", "..."))
    assert export("solr", "--no-filter").read_text().splitlines() == [
        r"a \, b => a \, b, c \=> d \\",
        "delete => delete, remove, erase",
        "folder => folder, directory",
        "user's => user's, l'usager",
    ]
    assert "dropped 1: nothing to index" in caplog.text and "Wrote 4 rules with 5 pairs" in caplog.text


def test_elasticsearch_has_the_rules_of_solr(lexicon, export, awkward_phrases):
    lexicon(*PAIRS, *((text, "word") for text in awkward_phrases))
    rules = export("solr", "--no-filter").read_text().split("\n")[:-1]
    expected = {"synonyms_set": [{"synonyms": rule} for rule in rules]}
    assert json.loads(export("elasticsearch", "--no-filter").read_bytes()) == expected


def rules_in(file):
    return [rule["synonyms"] for rule in json.loads(file.read_bytes())["synonyms_set"]]


def test_elasticsearch_gets_no_more_rules_than_it_takes(lexicon, export, caplog):
    lexicon(*((f"w{number}", "word", {"bip": 0.1 if number == 7 else 0.2}) for number in range(10_001)))
    rules = rules_in(export("elasticsearch", "--no-filter"))
    assert len(rules) == 10_000 and "w7 => w7, word" not in rules
    assert "dropped 1: less sure" in caplog.text and "pass --max-rules 100000" in caplog.text
    assert len(rules_in(export("elasticsearch", "--no-filter", "--max-rules", 100_000))) == 10_001


def test_a_full_set_keeps_whole_pairs_and_the_users_own_first(swap_lexicon, export, tmp_path):
    swap_lexicon(("big", "large", {"swap": 0.99}), ("car", "motor", {"swap": 0.7}), ("ill", "sick", {"swap": 0.9}))
    (own := tmp_path / "own.tsv").write_text("zap\terase\n")

    def phrases(*options):
        return [rule.split()[0] for rule in rules_in(export("elasticsearch", *options))]

    assert phrases("--max-rules", 5) == ["big", "ill", "large", "sick"]
    assert phrases("--max-rules", 4, "--include", own) == ["big", "erase", "large", "zap"]
    with pytest.raises(ParapivotError, match="--include file alone needs more than 1 rules"):
        phrases("--max-rules", 1, "--include", own)


@pytest.mark.parametrize("format_name", ["solr", "elasticsearch", "postgresql"])
def test_a_term_never_loses_its_symbols(swap_lexicon, export, tmp_path, caplog, format_name):
    swap_lexicon(("big", "large"))
    terms = ["C++", "C#", ".NET", "F# compiler", "the .NET framework", "HER2-", "A*", "$PATH"]
    (own := tmp_path / "own.tsv").write_text("".join(f"{term}\tlost\n" for term in terms) + "R&D\tresearch\n")
    written = export(format_name, "--include", own).read_text()
    assert "lost" not in written and "research" in written and "large" in written
    assert caplog.text.count("is left out: a symbol that the engine drops") == len(terms)
    assert "c + +\tlost" in export("tsv", "--include", own).read_text()


def test_postgresql_rules_that_some_version_takes_for_one_do_for_each_other(lexicon, export):
    lexicon(("body", "organ"), ("organisation", "organization"), ("earth", "geology"), ("digger", "geologist"))
    assert export("postgresql", "--no-filter").read_text().splitlines()[1:] == [
        "geologist : geologist digger earth",
        "geology : geology digger earth",
        "organ : organ body organisation",
        "organization : organization organisation body",
    ]


def test_postgresql_indexes_a_paraphrase_under_the_phrases_that_seek_it(lexicon, export):
    lexicon(("dir", "folders"), ("directory", "folder"), ("covid-19", "sars-cov-2 : infection"))
    assert export("postgresql", "--no-filter").read_text().splitlines()[1:] == [
        "folders : folders dir directory",
        "sars cov 2 infection : sars cov 2 infection covid -19",
    ]


def test_lucene_expands_queries(lexicon, export, lucene):
    lexicon(*PAIRS, ("owner 's manual", "handbook"), ("größe", "umfang"), ("size", "größe"))
    expansions = lucene(export("solr"), "Delete", "the folder", "size")
    assert expansions == ["delete erase remove", "directory folder the", "größe size"]
    assert lucene(export("solr", "--no-filter"), "owner's manual") == ["handbook manual owner's"]


def test_lucene_refuses_a_naive_rule(lucene, tmp_path):
    (tmp_path / "naive.txt").write_text("dots => dots, ...\n")
    with pytest.raises(subprocess.CalledProcessError):
        lucene(tmp_path / "naive.txt")


def test_no_phrase_fails_the_file_in_lucene(lexicon, export, lucene, awkward_phrases):
    every_character = (chr(code) for code in range(1, sys.maxunicode + 1))
    characters = [c for c in every_character if unicodedata.category(c) not in ("Cn", "Co", "Cs") and not c.isspace()]
    lexicon(
        *((a, b) for a in awkward_phrases for b in [*awkward_phrases, f"{a} word", f"word {a}"]),
        *((f"{a} word {a}", "term") for a in awkward_phrases),
        *((character, "letter") for character in characters),
        ("zz", "last"),
    )
    assert lucene(export("solr", "--no-filter"), "zz") == ["last zz"]
