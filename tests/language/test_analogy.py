import pytest

from parapivot.language.analogy import inflected_alike, lemma_of


@pytest.mark.parametrize(
    ("word", "lemma"),
    [("książki", "książka"), ("domami", "dom"), ("dom", None), ("xqzztami", None), ("z domami", None)],
)
def test_only_a_listed_form_of_another_word_has_a_lemma(word, lemma):
    assert lemma_of(word, "pl") == lemma


@pytest.mark.parametrize(
    ("language", "lemma", "word", "answer", "expected"),
    [
        ("pl", "dom", "domami", "mieszkanie", "mieszkaniami"),
        ("pl", "piękny", "pięknego", "ładny", "ładnego"),
        ("sv", "bil", "bilarna", "vagn", "vagnarna"),
        ("ru", "машина", "машинами", "автобус", "автобусами"),
        ("ru", "красивый", "красивая", "прекрасный", "прекрасная"),
        ("pl", "dom", "domami", "xqzzt", None),
        ("pl", "dom", "domami", "szybko", None),
    ],
)
def test_an_answer_ends_as_the_word_does_if_it_has_such_a_form(language, lemma, word, answer, expected):
    assert inflected_alike(answer, word, lemma, language) == expected
