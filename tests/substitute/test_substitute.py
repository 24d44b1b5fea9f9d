import json

import pytest

from parapivot import Lexicon, ParapivotError
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.profile import VERSION
from parapivot.profile.stages import profile_text


def texts(found):
    return [each.paraphrase for each in found]


def test_the_sentence_picks_the_sense(english):
    candidates = ["shore", "lender"]
    assert texts(english.substitute("They fished from the [bank] of the river.", candidates)) == ["shore", "lender"]
    assert texts(english.substitute("The [bank] raised its mortgage rates.", candidates)) == ["lender", "shore"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("She [bought] a car.", "She purchased a car."),
        ("He is [buying]  a car\u00a0!", "He is purchasing  a car\u00a0!"),
        ("Two [cars] were stolen.", "Two vehicles were stolen."),
        ("It was a [huge] mistake.", "It was an enormous mistake."),
        ("[Huge] crowds came.", "Enormous crowds came."),
        ("A [HUGE] MISTAKE", "AN ENORMOUS MISTAKE"),
        (r"A [huge] mistake \[sic\]", "An enormous mistake [sic]"),
        ("She [bought a house] there.", "She purchased a house there."),
        ("We made [a huge mistake].", "We made an enormous mistake."),
    ],
)
def test_a_substitute_is_fitted_to_its_sentence(english, sentence, expected):
    found = english.substitute(sentence)
    assert expected in [each.sentence for each in found]
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)


def test_no_form_or_opposite_of_the_word_is_offered(english):
    found = texts(english.substitute("The hotel was [cheap] and clean.", top=100))
    assert "inexpensive" in found
    assert not {"cheap", "cheaper", "cheaply", "expensive"}.intersection(found)


@pytest.mark.parametrize(
    "sentence", ["It was [xqzzt] again.", "She paid [1,250] euros.", "Well[,] yes.", "A [\u200b] b"]
)
def test_nothing_fits(english, command, sentence):
    assert english.substitute(sentence) == []
    assert "Nothing fits" in command("substitute", sentence).stderr


def test_given_candidates_all_come_back_as_given(english):
    candidates = ["Banana", "purchase", "xqzzt", *(f"word{number}" for number in range(12))]
    found = english.substitute("She [bought] a car.", candidates)
    assert sorted(texts(found)) == sorted(candidates)
    assert (found[0].paraphrase, found[0].sentence) == ("purchase", "She purchased a car.")


def test_only_the_near_words_of_a_long_sentence_count(english):
    near = "and then " * 30 + "she [bought] a car " + "and then " * 30
    long = english.substitute("so , " * 100_000 + near + "! " * 100_000)
    assert [(each.paraphrase, each.score) for each in long] == [
        (e.paraphrase, e.score) for e in english.substitute(near)
    ]
    assert len(long[0].sentence) > 700_000


def test_a_file_gets_a_list_for_each_line_as_python_does(english, command):
    lines = "She was \treluctant\t to go.\n\nA \tbig\t dog\tlarge\tgreen\nIt is \txqzzt\t\n"
    answers = list(map(json.loads, command("substitute", "--input", "-", "--json", input=lines).stdout.splitlines()))
    asked = [
        english.substitute("She was [reluctant] to go."),
        [],
        english.substitute("A [big] dog", ["large", "green"]),
        [],
    ]
    assert answers == [list(map(vars, found)) for found in asked]
    table = command("substitute", "--input", "-", "--top", 1, input=lines).stdout
    assert [line.split("\t")[:2] for line in table.splitlines()[1:]] == [
        ["1", answers[0][0]["paraphrase"]],
        ["3", "large"],
    ]


@pytest.fixture
def french(write_lexicon, tmp_path):
    """`avocat` is a lawyer or a fruit, and the lexicon's own text says which goes where."""
    sentences = [
        *(f"Le {who} {verb} le client au tribunal." for who in ("juriste", "juge") for verb in ("défend", "écoute")),
        *(f"Il {verb} un {what} mûr en salade." for what in ("fruit", "melon") for verb in ("mange", "coupe")),
        *("Cet avocat défend le client.", "Il mange un avocat mûr.", "Voici un expert."),
    ]
    sentences = [f"{start} {own}" for own in sentences for start in ("", "Hier ,", "Alors", "Ici")] * 5
    tokenise(sentences, "fr").save(tmp_path / "text" / "target")
    profile_text([[tmp_path / "text"]], [], None, "fr", tmp_path / "small" / "lexicon" / "a" / "profile")
    rows = [("avocat", word, 0.8, "synonym", 0.2) for word in ("juriste", "fruit", "expert")]
    settings = {"methods": ["bip", "swap"], "language": "fr", "tokenized": False}
    return write_lexicon([*rows, ("avocat", "avocats", 0.9, "form", 0.4)], profile_version=VERSION, settings=settings)


def test_another_language_is_learnt_from_the_lexicons_own_text(french):
    lexicon = Lexicon.open(french)
    assert lexicon.substitute("Il coupe un [avocat] mûr en salade.")[0].sentence == "Il coupe un fruit mûr en salade."
    assert lexicon.substitute("Notre [avocat] écoute le client au tribunal.")[0].paraphrase == "juriste"
    found = {own.sentence for own in lexicon.substitute("L'[avocat] défend le client.")}
    assert "Le juriste défend le client." in found
    assert found <= {f"{subject} défend le client." for subject in ("Le juriste", "Le fruit", "L'expert")}
    with pytest.raises(ParapivotError, match="only English"):
        lexicon.substitute("Un [avocat].", pretrained=True)


def test_a_compact_lexicon_in_a_language_that_is_not_bundled_says_what_to_give(write_lexicon):
    settings = {"methods": ["bip", "swap"], "language": "nl", "tokenized": False}
    lexicon = Lexicon.open(write_lexicon([("advocaat", "jurist", 0.5, "synonym", 0.2)], settings=settings))
    with pytest.raises(ParapivotError, match=r"no text to learn from.*\n.*--out folder"):
        lexicon.substitute("Een [advocaat].")


def test_a_version_1_lexicon_answers_from_what_it_has(version_1, command):
    result = command("substitute", "They were [reluctant] to go.", "--lexicon", version_1, "--json")
    listed = texts(Lexicon.open(version_1).lookup("reluctant", top=100))
    assert json.loads(result.stdout)[0]["paraphrase"] in listed
    assert "Build it again" in result.stderr
