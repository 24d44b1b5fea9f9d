import json
import pickle
import shutil
from importlib import metadata

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from parapivot import Lexicon, Paraphrase, ParapivotError
from parapivot.cli.summary import summary
from parapivot.lexicon.lookup import rounded_scores
from parapivot.lexicon.stored import StoredLexicon


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["low-cost", "affordable"]),
        ({"method": "swap"}, ["low-cost", "affordable"]),
        ({"top": 1}, ["low-cost"]),
        ({"top": 0}, []),
        ({"top": 10**30}, ["low-cost", "affordable"]),
        ({"all": True}, ["cheaper", "expensive", "low-cost", "affordable", "a cheap", "poor"]),
        ({"method": "bip"}, ["cheaper", "expensive", "a cheap", "poor", "affordable", "low-cost"]),
        ({"relations": "opposite"}, ["expensive"]),
        ({"relations": ["synonym", "related"], "method": "bip"}, ["poor", "affordable", "low-cost"]),
    ],
)
def test_what_is_shown_and_in_which_order(cheap, options, expected):
    assert [entry.paraphrase for entry in Lexicon.open(cheap).lookup("Cheap", **options)] == expected


def test_an_entry_has_every_score_and_its_relation(cheap):
    assert Lexicon.open(cheap).lookup("cheap")[0] == Paraphrase("low-cost", {"bip": None, "swap": 0.75}, "synonym")


WORDS = st.sampled_from(["a", "b", "b c", "ba", "z", "é", "ж", "𐐨"])
SCORES = st.sampled_from([None, 0.25, 0.5, 1.0])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(WORDS, WORDS, SCORES, st.sampled_from(["form", "synonym"]), SCORES), max_size=20),
    st.lists(WORDS),
    st.integers(1, 4),
)
def test_many_phrases_get_what_a_plain_search_gives(write_lexicon, rows, queries, top):
    def plain(query):
        own = [row for row in rows if row[0] == query and row[3] != "form"]
        own.sort(key=lambda row: (-(row[2] or 0), -(row[4] or 0)))
        return [Paraphrase(text, {"bip": bip, "swap": swap}, kind) for _, text, swap, kind, bip in own[:top]]

    assert Lexicon.open(write_lexicon(rows)).lookup_many(iter(queries), top=top) == list(map(plain, queries))


@given(st.lists(st.floats(width=32) | st.floats(-30, 30, width=32), min_size=1, max_size=200))
def test_scores_are_rounded_as_python_rounds_them(scores):
    expected = [{"m": None if np.isnan(score) else float(f"{score:.6g}")} for score in scores]
    assert rounded_scores(np.array(scores)[:, None], ["m"]) == expected


def test_a_lexicon_is_a_collection_of_its_phrases(cheap):
    lexicon = pickle.loads(pickle.dumps(Lexicon.open(cheap)))
    assert (len(lexicon), list(lexicon)) == (3, ["car", "cheap", "the un"])
    assert ["The  UN" in lexicon, "car" in lexicon, "cars" in lexicon, 3 in lexicon] == [True, True, False, False]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda lexicon: lexicon.lookup(None), "`phrase` must be a string"),
        (lambda lexicon: lexicon.lookup("caf\udce9"), "not UTF-8"),
        (lambda lexicon: lexicon.lookup("a", top="3"), "`top` must be a whole number"),
        (lambda lexicon: lexicon.lookup("a", top=-1), "from 0 up"),
        (lambda lexicon: lexicon.lookup("a", 5), "no method 5"),
        (lambda lexicon: lexicon.lookup("a", relations=["antonym"]), "no relation 'antonym'"),
        (lambda lexicon: lexicon.lookup_many("car"), "must be a list of strings"),
        (lambda lexicon: lexicon.lookup_many(["car", float("nan")]), r"`phrases\[1\]` must be a string"),
        (lambda lexicon: lexicon.suggest(b"car"), "must be a string"),
        (lambda lexicon: lexicon.why("car", 1), "`paraphrase` must be a string"),
        (lambda lexicon: lexicon.score(("ab", "cd")), r"`pairs\[0\]` must be a list"),
        (lambda lexicon: lexicon.score([("a",)]), "a phrase and a paraphrase"),
        (lambda lexicon: lexicon.score([], threads=0), "from 1 up"),
        (lambda _: Lexicon.open(3), "by its path"),
    ],
)
def test_a_wrong_argument_is_named(cheap, call, message):
    with pytest.raises(ParapivotError, match=message):
        call(Lexicon.open(cheap))


def test_an_open_lexicon_outlives_its_files_and_follows_a_rebuild(cheap, write_lexicon):
    lexicon = Lexicon.open(cheap)
    shutil.rmtree(cheap)
    assert lexicon.lookup("cheap")[0].paraphrase == "low-cost" and lexicon.suggest("cheep") == ["cheap"]
    cheap.mkdir()
    (cheap / "lexicon.json").write_text('{"format_version": 2, "fol')  # a copy that is under way
    assert len(lexicon) == 3
    write_lexicon([("cheap", "inexpensive", 0.5, "synonym", 0.5)], "lexicon/b")
    assert [entry.paraphrase for entry in lexicon.lookup("cheap")] == ["inexpensive"]


def test_a_rebuild_in_the_middle_of_a_question_is_survived(version_2, describe_again, monkeypatch):
    lexicon, table = Lexicon.open(version_2), StoredLexicon.table
    expected = lexicon.why("reluctant", "unwilling")

    def rebuild_first(stored, name):
        monkeypatch.undo()
        stored.folder.rename(version_2 / "lexicon" / "new")
        describe_again(version_2, folder="lexicon/new")
        return table(stored, name)

    monkeypatch.setattr(StoredLexicon, "table", rebuild_first)
    assert lexicon.why("reluctant", "unwilling") == expected
    assert (version_2 / "lexicon" / "new").exists()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "paraphrase  swap  relation\nlow-cost    0.75  synonym\naffordable   0.5  synonym\n"),
        (["--scores", "--top", 1], "paraphrase  bip  swap  relation\nlow-cost      -  0.75  synonym\n"),
        (["--method", "bip", "--top", 1], "paraphrase  bip  swap  relation\ncheaper     0.4   0.9  form\n"),
        (["--all", "--top", 1], "paraphrase  swap  relation\ncheaper      0.9  form\n"),
        (["--relation", "opposite"], "paraphrase  swap  relation\nexpensive    0.8  opposite\n"),
    ],
)
def test_the_table(command, cheap, options, expected):
    assert command("lookup", "cheap", "--lexicon", cheap, *options).stdout == expected


def test_standard_input_gets_an_answer_for_each_line(command, cheap):
    arguments, lines = ["lookup", "--input", "-", "--lexicon", cheap, "--top", 1], "The UN\t12\n\nzebra\ncar\ncheap"
    printed = command(*arguments, "--json", input=lines)
    assert list(map(json.loads, printed.stdout.splitlines())) == [
        [{"paraphrase": "the united nations", "bip": 0.5, "swap": 0.7, "relation": "abbreviation"}],
        [],
        [],
        [],
        [{"paraphrase": "low-cost", "bip": None, "swap": 0.75, "relation": "synonym"}],
    ]
    assert "2 of 4 phrases" in printed.stderr and "1 not listed; 1 nothing passed" in printed.stderr
    assert command(*arguments, input=lines).stdout.splitlines() == [
        "phrase\tparaphrase\tswap\trelation",
        "The UN\tthe united nations\t0.7\tabbreviation",
        "cheap\tlow-cost\t0.75\tsynonym",
    ]


@pytest.mark.parametrize("charset", ["utf-8", "ascii"])
def test_a_corpus_cannot_drive_the_terminal(command, write_lexicon, charset):
    text = "é\x1b]0;x\x07\x9b2J\u202e"
    arguments = ["--lexicon", write_lexicon([("a", text, 0.5, "synonym", 0.5)]), "--all"]
    for options in (["a", "--why"], ["--input", "-"], ["a", "--json"]):
        printed = command("lookup", *options, *arguments, input="a", charset=charset).stdout_bytes.decode()
        assert "2J" in printed and not set(text[1:]) & set(printed) - set("]0;x2J")
    assert json.loads(printed)[0]["paraphrase"] == text


def test_the_version(command):
    assert command("--version").stdout == f"parapivot {metadata.version('parapivot')}\n"


def test_the_summary_shows_sure_and_telling_paraphrases_of_content_words(write_lexicon):
    folder = write_lexicon(
        [
            ("commission", "commission ,", 0.9, "fragment", 0.5),
            ("colour", "color", 0.99, "spelling", 0.5),
            ("because", "since", 0.99, "synonym", 0.5),
            ("doctor", "physician", 0.8, "synonym", 0.1),
            ("doctor", "nurse", 0.2, "related", 0.3),
            ("physician", "doctor", 0.7, "synonym", 0.1),
            ("large", "big", 0.9, "synonym", 0.1),
            ("large", "great", 0.6, "synonym", 0.1),
        ]
    )
    assert "words:\n  large: big, great\n  doctor: physician\n\nNext:\n  parapivot lookup large " in summary(folder)
