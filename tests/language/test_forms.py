import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.language.grammar.forms import forms_of
from parapivot.language.grammar.words import Reading

LANGUAGES = ["de", "es", "fr", "it", "pt"]


def reading_of(language, word, lemma):
    readings = [each for each in forms_of(language).readings(word) if each.lemma == lemma]
    assert readings, f"{word} is not read as a form of {lemma}"
    return max(readings, key=lambda each: each.weight)


@pytest.mark.parametrize(
    ("language", "word", "lemma", "gender", "number"),
    [
        ("fr", "chevaux", "cheval", "m", "p"),
        ("fr", "bicyclette", "bicyclette", "f", "s"),
        ("fr", "blanches", "blanc", "f", "p"),
        ("es", "luces", "luz", "f", "p"),
        ("es", "problema", "problema", "m", "s"),
        ("es", "mano", "mano", "f", "s"),
        ("pt", "pães", "pão", "m", "p"),
        ("pt", "viagens", "viagem", "f", "p"),
        ("it", "uomini", "uomo", "m", "p"),
        ("it", "stazioni", "stazione", "f", "p"),
        ("de", "häusern", "haus", "n", "p"),
        ("de", "städte", "stadt", "f", "p"),
    ],
)
def test_a_form_tells_its_lemma_gender_and_number(language, word, lemma, gender, number):
    tag = reading_of(language, word, lemma).tag
    assert (tag.gender, tag.number) == (gender, number)


@pytest.mark.parametrize(
    ("language", "lemma", "word", "answer", "expected"),
    [
        ("fr", "voiture", "voitures", "bateau", "bateaux"),
        ("fr", "joli", "jolies", "beau", "belles"),
        ("fr", "content", "contente", "heureux", "heureuse"),
        ("fr", "terminer", "terminons", "finir", "finissons"),
        ("fr", "débuter", "débutait", "commencer", "commençait"),
        ("fr", "regarder", "regarderont", "voir", "verront"),
        ("fr", "saisir", "saisies", "prendre", "prises"),
        ("fr", "patate", "patates", "pomme de terre", "pommes de terre"),
        ("es", "error", "errores", "equivocación", "equivocaciones"),
        ("es", "bonito", "bonitas", "lindo", "lindas"),
        ("es", "contento", "contentos", "feliz", "felices"),
        ("es", "comenzar", "comienzan", "empezar", "empiezan"),
        ("es", "lograr", "logró", "conseguir", "consiguió"),
        ("es", "colocar", "colocaremos", "poner", "pondremos"),
        ("es", "regresar", "regresado", "volver", "vuelto"),
        ("es", "considerar", "consideraban", "tener en cuenta", "tenían en cuenta"),
        ("pt", "carro", "carros", "automóvel", "automóveis"),
        ("pt", "cantiga", "cantigas", "canção", "canções"),
        ("pt", "bonito", "bonitas", "bom", "boas"),
        ("pt", "iniciar", "iniciei", "começar", "comecei"),
        ("pt", "realizar", "realizaram", "fazer", "fizeram"),
        ("pt", "falar", "falávamos", "dizer", "dizíamos"),
        ("it", "posto", "posti", "luogo", "luoghi"),
        ("it", "paese", "paesi", "città", "città"),
        ("it", "vecchio", "vecchie", "antico", "antiche"),
        ("it", "terminare", "terminano", "finire", "finiscono"),
        ("it", "iniziare", "inizierò", "cominciare", "comincerò"),
        ("it", "afferrare", "afferrato", "prendere", "preso"),
        ("de", "rad", "räder", "fahrzeug", "fahrzeuge"),
        ("de", "kind", "kindern", "sohn", "söhnen"),
        ("de", "schnell", "schnelles", "rasch", "rasches"),
        ("de", "reden", "redet", "sprechen", "spricht"),
        ("de", "starten", "starteten", "beginnen", "begannen"),
        ("de", "kaufen", "gekauft", "erwerben", "erworben"),
    ],
)
def test_an_answer_takes_the_form_of_the_word(language, lemma, word, answer, expected):
    assert forms_of(language).text_matching(answer, reading_of(language, word, lemma)) == expected


@pytest.mark.parametrize(
    ("language", "word", "gender"), [("fr", "clôture", "f"), ("es", "humillación", "f"), ("de", "laufzeit", "f")]
)
def test_one_stray_mark_in_the_dictionary_gives_a_noun_no_second_gender(language, word, gender):
    assert {each.tag.gender for each in forms_of(language).readings(word) if each.tag.part == "noun"} == {gender}


@pytest.mark.parametrize(("lemma", "form"), [("dau", "dauer"), ("verfrüht", "verfrühtere")])
def test_a_german_word_gets_no_form_that_is_not_in_use(lemma, form):
    assert lemma not in {each.lemma for each in forms_of("de").words.readings(form)}


def test_only_a_loan_has_its_genitive_for_a_plural():
    def numbers(word):
        return {each.tag.number for each in forms_of("de").readings(word)}

    assert numbers("siliziums") == {"s"} and numbers("teams") == numbers("autos") == {"s", "p"}


def test_a_noun_takes_no_tense():
    assert forms_of("es").matching("ciudad", reading_of("es", "comieron", "comer")) is None


def test_a_region_shares_its_languages_forms_and_other_languages_have_none():
    assert forms_of("pt-BR") is forms_of("pt")
    assert forms_of("pl") is None


@pytest.mark.parametrize("language", LANGUAGES)
@given(st.data())
def test_every_form_of_a_paradigm_reads_back_to_its_lemma(language, data):
    words = forms_of(language).words
    row = data.draw(st.integers(0, len(words.table.lemmas) - 1))
    lemma = words.table.lemmas[row]
    forms = words.forms(Reading(lemma, None, 1, words.table.paradigm_ids[row]))
    assert forms
    for tag, form in forms.items():
        assert (lemma, tag) in [(each.lemma, each.tag) for each in words.readings(form)]
