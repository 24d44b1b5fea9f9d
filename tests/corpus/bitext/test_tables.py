import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.core.errors import ParapivotError

PAIRS = [
    ("The cat is on the mat.", "Le chat est sur le tapis."),
    ('"Yes," she said to him.', "« Oui », lui dit-elle."),
    ("NA", "null"),
    ("It costs $5 | <less>", "Il est à 5 $ pour nous"),
]


def table(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def lines(template):
    return "".join(template.format(en=en, fr=fr, n=n) + "\n" for n, (en, fr) in enumerate(PAIRS))


LAYOUTS = {
    "plain.tsv": lines("{en}\t{fr}"),
    "reversed.tsv.gz": lines("{fr}\t{en}"),
    "bars.bz2": lines("{fr}  ||| {en} "),
    "tatoeba.txt.xz": lines("{en}\t{fr}\tCC-BY 2.0 (France) Attribution: tatoeba.org #{n} (CM)"),
    "numbered.tsv": lines("s{n}\teng\t{en}\t0.9\t{fr}"),
    "header.tsv": "id\tFrench\ttext_en\tnote\n" + lines("{n}\t{fr}\t{en}\tsome words"),
    "notes.tsv": lines("{en}\t{fr}\tchecked twice"),
    "roles.tsv": "source\ttarget\n" + lines("{en}\t{fr}"),
    "windows.tsv": "\ufeff" + lines("{en}\t{fr}").replace("\n", "\r\n").rstrip(),
    "spreadsheet.tsv": table(PAIRS, "\t"),
    "quoted.tsv": table(PAIRS, "\t", quoting=csv.QUOTE_ALL),
    "plain.csv": table(PAIRS),
    "titled.csv": table([["Our memory", ""], [], ["EN-us", "fr_FR"], *PAIRS], ";"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_pairs(write, read, name):
    path = write(name, LAYOUTS[name])
    assert read(path) == {"fr": PAIRS}
    assert read(path, "fr") == {"en": [pair[::-1] for pair in PAIRS]}


CELLS = st.text('ab é,;"|\n\u2028\f', max_size=8)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=6), st.sampled_from(",;\t"))
def test_any_cells_survive_csv(tmp_path_factory, read, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(table([("en", "fr"), *rows], delimiter).encode())
    assert [list(map(str.split, row)) for row in read(path)["fr"]] == [list(map(str.split, row)) for row in rows]


def test_each_line_gives_one_pair(write, read):
    path = write("a.tsv", 'en\tfr\n"open\tun\n\nalone\na\rb\u2028c\tdeux"\n\ttrois\n')
    assert read(path)["fr"] == [('"open', "un"), ("", ""), ("alone", ""), ("a\rb\u2028c", 'deux"'), ("", "trois")]


def test_a_header_with_several_languages_gives_a_corpus_for_each(write, read):
    path = write("a.csv", "de,en,fr\nHund,dog,chien\n")
    assert read(path) == {"de": [("dog", "Hund")], "fr": [("dog", "chien")]}
    assert read(path, pivot_language="fr") == {"fr": [("dog", "chien")]}


def test_columns_or_the_file_name_settle_what_the_words_do_not(write, read):
    assert read(write("a.tsv", "chien\tdog\n"), columns=("2", "1")) == {None: [("dog", "chien")]}
    assert read(write("b.tsv", "A\tB\nchien\tdog\n"), columns=("b", "a")) == {None: [("dog", "chien")]}
    assert read(write("c.fr-en.tsv", "chien\tdog\n")) == {"fr": [("dog", "chien")]}


@pytest.mark.parametrize(
    ("name", "content", "settings", "message"),
    [
        ("a.tsv", "chien\tdog\n", {}, "ambiguous.*--columns TARGET,PIVOT"),
        ("a.tsv", "de\tfr\nHund\tchien\n", {}, "holds de, fr.*--language"),
        ("a.csv", "en-US,en-GB,fr\na,b,c\n", {}, "same language.*--columns"),
        ("a.csv", "en,fr\na,b\n", {"columns": ("en", "de")}, "no column `de`; its columns are en, fr"),
        ("a.csv", "en,fr\na,b\n", {"columns": ("1", "3")}, "no column `3`"),
        ("a.csv", "en,fr\na,b\nyes, sir,oui\n", {}, "line 3: has 3 cells"),
        ("a.csv", 'en,fr\na,b\n"open,c\nd,e\n', {}, "line 3: has a stray or unclosed quote"),
        ("a.csv", b"en,fr\nsummer,\xe9t\xe9\n", {}, "line 2: is not utf-8.*--encoding"),
        ("a.txt", "Just one language.\nNothing else, sadly.\n", {}, "--target and --pivot"),
        ("a.tsv", "", {}, "is empty"),
        ("a.tsv", "en\tfr\nyes\tsir\toui\n", {}, "line 2: has 3 cells.*--columns"),
        ("a.csv", "en,fr\ra,b\rc,d\r", {}, "carriage returns"),
        ("a.csv", "id,en\n1,dog\n", {}, "two columns of text"),
    ],
)
def test_mistakes_are_explained(write, read, name, content, settings, message):
    with pytest.raises(ParapivotError, match="(?s)" + message):
        read(write(name, content), **settings)


def test_another_encoding(write, read):
    path = write("a.txt", "en\tfr\nsummer\tété\n".encode("utf-16"))
    assert read(path, encoding="utf-16") == {"fr": [("summer", "été")]}
