"""A rewrite changes no fact, and touches nothing that is not prose in the lexicon's language."""

import re

import pytest

from parapivot import ParapivotError
from parapivot.language.series import are_alternatives

PROSE = "The firm quickly bought a huge building."
CODE = "begin a huge purchase"


@pytest.mark.parametrize(
    ("language", "one", "other", "expected"),
    [
        *(("en", *pair.split("/"), True) for pair in ("kilometres/miles", "pence/cents", "minutes/seconds", "kg/lb")),
        *(("en", *pair.split("/"), True) for pair in ("square mile/square kilometre", "summer/autumn", "june/may")),
        *(("en", *pair.split("/"), False) for pair in ("kilometres/km", "autumn/fall", "minute/moment")),
        ("en", "twelve months", "a year", False),
        ("es", "semana", "mes", True),
        ("de", "meile", "kilometer", True),
        ("pl", "godzina", "minuta", True),
        ("fr", "an", "année", False),
    ],
)
def test_members_of_a_series_are_alternatives(language, one, other, expected):
    assert are_alternatives(one, other, language) is are_alternatives(other, one, language) is expected


def test_no_command_gives_one_for_another(english, command, write_lexicon, tmp_path):
    assert "miles" not in [each.paraphrase for each in english.lookup("kilometres", top=100)]
    assert "miles" in [each.paraphrase for each in english.lookup("kilometres", relations="alternative")]
    assert {each.paraphrase for each in english.substitute("It is 20 [kilometres] away.")} <= {"kilometers", "km"}
    assert {each.paraphrase for each in english.substitute("Wait 20 [minutes].")} <= {"min", "mins"}
    assert "hours" not in [each.paraphrase for each in english.substitute("The [minutes] went by.", top=100)]

    rows = [("miles", "kilometres"), ("kilometres", "miles"), ("folder", "directory"), ("directory", "folder")]
    settings = {"methods": ["bip", "swap"], "language": "en", "tokenized": False}
    stored = write_lexicon([(*row, 0.99, "synonym", 0.5) for row in sorted(rows)], settings=settings)
    command("export", "--format", "solr", "--preset", "broad", "--lexicon", stored, "--out", tmp_path / "rules")
    assert (tmp_path / "rules").read_text() == "directory => directory, folder\nfolder => folder, directory\n"


@pytest.mark.parametrize(
    "fact",
    ["20 kilometres", "50 pence", "30 centimetres", "two acres", "need to", "is required to", "on Monday morning"],
)
def test_quantities_and_obligations_stay(english, fact):
    variants = english.rewrite(f"The huge firm {fact} and quickly bought it.", 30, rate=1)
    assert variants
    assert all(fact.removeprefix("is ") in variant for variant in variants)


@pytest.mark.parametrize(
    "code",
    [
        *(f"<{name}>{CODE}</{name}>" for name in ("code", "kbd", "pre", "script")),
        f'<img src="{"A" * 900}" class="{CODE}" alt="a > {CODE}">',
        "```python\n" + "x\n" * 400 + f"{CODE}\n```",
        f"~~~\n{CODE}\n~~~",
        f"`{'x ' * 400}{CODE}`",
        f"<!-- {CODE} -->",
        "{" * 30 + f" {CODE} " + "}" * 30,
        '"/srv/notes/my huge file.txt"',
        r"C:\Users\my huge purchase\notes.txt",
        "\nbegin = purchase + huge\n",
        f"\n$ {CODE}\n",
    ],
    ids=lambda code: code[:16],
)
def test_code_of_any_length_stays_and_the_prose_around_it_does_not(english, code):
    variants = english.rewrite(f"{PROSE} {code} {PROSE}", 30, rate=1)
    assert all(code in variant for variant in variants)
    assert any(not variant.startswith(PROSE) for variant in variants)
    assert any(not variant.endswith(PROSE) for variant in variants)


@pytest.mark.parametrize(("opening", "closing"), [("```sh", "```"), ("<pre>", "</pre>")])
def test_the_command_follows_a_block_of_code_across_lines(command, opening, closing):
    result = command("rewrite", "-", input="\n".join([PROSE, opening, PROSE, closing, PROSE]))
    assert [line.partition("\t")[0] for line in result.stdout.splitlines()] == ["1", "5"]


@pytest.mark.parametrize("unit", ["{", "[", "<", "`", '<"', "<code ", "$(", '"/', "/a ", "a = ", "<!--"])
def test_a_long_run_of_openings_is_passed_over(english, unit):
    """A search that started again at each of them would take hours."""
    assert english.rewrite(unit * (200_000 // len(unit))) == []


@pytest.mark.parametrize(
    "foreign",
    [
        "Il a une chance de gagner, car le magasin est large.",
        "Das Gift ist fast bald in der Hand.",
        "Ten rower to mój stary prezent.",
    ],
)
def test_another_language_is_left_alone_with_a_warning(english, command, caplog, foreign):
    result = command("rewrite", "-", "--rate", 1, input=f"{foreign}\n{PROSE}\n")
    assert [line.partition("\t")[0] for line in result.stdout.splitlines()] == ["2"]
    assert "does not seem to be English" in caplog.text
    assert all(foreign in variant for variant in english.rewrite(f"{PROSE} “{foreign}”", 10, rate=1))


@pytest.mark.parametrize(("word", "expected"), [("remained", "stayed"), ("resigned", "quit")])
def test_a_verb_takes_its_usual_form(english, word, expected):
    found = [each.paraphrase for each in english.substitute(f"The director has [{word}] there.", top=100)]
    assert expected in found
    assert not {"staid", "quitted"}.intersection(found[:10])


def test_a_rate_changes_more_words(english):
    line = "The firm quickly bought a huge building, and later began to help many sick people in the area."

    def changed(rate):
        return len(set(re.findall(r"\w+", line)) - set(re.findall(r"\w+", english.rewrite(line, rate=rate)[0])) - {"a"})

    assert [changed(None), changed(0.1), changed(0.2)] == [1, 2, 4]


@pytest.mark.parametrize("rate", [0, 1.5, 20, float("nan"), "0.1", True])
def test_a_rate_is_a_share(english, rate):
    with pytest.raises(ParapivotError, match="above 0 and up to 1"):
        english.rewrite(PROSE, rate=rate)


def test_a_rewrite_replaces_an_expression_whole(english):
    variants = english.rewrite("They met prior to the red tape.", 20)
    assert "They met before the red tape." in variants
    assert all("red tape" in variant or not {"red", "tape"} & {*variant[:-1].split()} for variant in variants)
