"""What a writer expects of the English lexicon that comes with the package."""

import pytest

from parapivot import Lexicon

ANSWERS = {
    "in addition": "moreover",
    "as well as": "and",
    "take part in": "participate in",
    "as soon as possible": "without delay",
    "put up with": "tolerate",
    "heart attack": "myocardial infarction",
    "passed away": "died",
    "bank": "shore",
    "fiscal burden": "tax burden",
    "in spite of": "despite",
    "look into": "investigate",
    "in order to": "to",
    "laid off": "dismissed",
    "ran into": "encountered",
}


@pytest.mark.parametrize(("phrase", "expected"), ANSWERS.items())
def test_everyday_expressions_have_their_usual_substitutes(phrase, expected):
    assert expected in [own.paraphrase for own in Lexicon.open().lookup(phrase)]


def test_a_words_answers_have_its_number():
    doctor, doctors = (
        {own.paraphrase for own in found} for found in Lexicon.open().lookup_many(["doctor", "doctors"], top=99)
    )
    assert "physician" in doctor - doctors
    assert "physicians" in doctors - doctor


@pytest.mark.parametrize(
    ("phrase", "reason"),
    [
        ("out some", "Not an expression"),
        ("report now", "Not an expression"),
        ("place on tuesday", "Not an expression"),
        ("one two three four five six", "Too long"),
        ("zzyzxq", "Unseen or too rare: no dictionary lists it, and the corpus has it fewer than 5 times"),
        ("2004", "Not a word"),
        ("chloroplast", "Nothing passed"),
    ],
)
def test_an_empty_answer_gives_its_reason(command, phrase, reason):
    assert reason in command("lookup", phrase).stderr


def test_why_names_languages_and_a_sense():
    reason = Lexicon.open().why("put up with", "tolerate")
    assert {"es", "it"} <= set(reason.languages)
    assert "tolerate" in reason.sense
