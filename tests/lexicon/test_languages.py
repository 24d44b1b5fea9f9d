"""The lexicons of other languages that come with the package, and how one is chosen."""

import json
import pickle

import pytest
from helpers import parapivot

from parapivot import Lexicon, ParapivotError


def answers(lexicon, phrase):
    return {own.paraphrase.lower() for own in lexicon.lookup(phrase, top=99)}


@pytest.mark.parametrize(
    ("language", "lemma", "answer", "form", "inflected"),
    [
        ("fr", "vélo", "bicyclette", "vélos", "bicyclettes"),
        ("fr", "terminer", "finir", "terminaient", "finissaient"),
        ("es", "bonito", "lindo", "bonitas", "lindas"),
        ("es", "error", "equivocación", "errores", "equivocaciones"),
        ("es", "comenzar", "empezar", "comienzan", "empiezan"),
        ("pt", "carro", "automóvel", "carros", "automóveis"),
        ("pt", "iniciar", "começar", "iniciei", "comecei"),
        ("it", "errore", "sbaglio", "errori", "sbagli"),
        ("it", "iniziare", "cominciare", "inizierò", "comincerò"),
        ("de", "schnell", "rasch", "schnelles", "rasches"),
        ("de", "bekommen", "erhalten", "bekam", "erhielt"),
        ("de", "Arzt", "doktor", "Ärzte", "doktoren"),
    ],
)
def test_answers_come_in_the_form_that_was_asked_for(language, lemma, answer, form, inflected):
    lexicon = Lexicon.open(language=language)
    plain, bent = answers(lexicon, lemma), answers(lexicon, form)
    assert answer in plain - bent
    assert inflected in bent - plain


@pytest.mark.parametrize(("word", "other"), [("casa", "cámara"), ("aceite", "petróleo"), ("enfermo", "harto")])
def test_an_ambiguous_english_word_decides_no_first_choice(word, other):
    assert Lexicon.open(language="es").lookup(word)[0].paraphrase != other


@pytest.mark.parametrize(
    ("language", "word", "other"),
    [
        ("fr", "pompier", "fellation"),
        ("es", "mina", "prostituta"),
        ("es", "siempre", "nunca"),
        ("pt", "alguém", "ninguém"),
        ("it", "ieri", "domani"),
    ],
)
def test_neither_a_coarse_sense_nor_an_opposite_gives_an_answer(language, word, other):
    assert other not in answers(Lexicon.open(language=language), word)


@pytest.mark.parametrize("label", ["es", "ES", "es-MX", "spa", "Spanish"])
def test_a_language_goes_by_any_of_its_names(label):
    assert "lindo" in answers(Lexicon.open(language=label), "bonito")


def test_english_is_the_default():
    assert repr(Lexicon.open(language="en")) == repr(Lexicon.open())


def test_another_process_gets_the_same_language():
    assert "bicyclette" in answers(pickle.loads(pickle.dumps(Lexicon.open(language="fr"))), "vélo")


def test_a_path_and_a_language_must_agree(cheap):
    assert "cheap" in Lexicon.open(cheap, language="en-GB")
    with pytest.raises(ParapivotError, match=r"is a lexicon for en, not for fr.*\n.*Leave out"):
        Lexicon.open(cheap, language="fr")
    refused = parapivot("lookup", "cheap", "--lexicon", cheap, "--language", "fr", check=False)
    assert "for en, not for fr" in refused.stderr


@pytest.mark.parametrize(
    ("language", "remedy"),
    [
        ("pl", "build --language pl --dictionary wiktionary"),
        ("Polish", "build --language pl --dictionary wiktionary"),
        ("zu", "build --language zu --bitext"),
        ("", "build --language CODE"),
        ("../english", "build --language CODE"),
    ],
)
def test_a_language_that_is_not_bundled_gets_the_command_that_builds_it(language, remedy):
    with pytest.raises(ParapivotError, match=f"has en, de, es, fr, it, pt.*\n.*{remedy}"):
        Lexicon.open(language=language)


def test_the_command_line_gives_that_command_too():
    refused = parapivot("lookup", "dom", "--language", "pl", check=False)
    assert "build --language pl --dictionary wiktionary" in refused.stderr


def test_lookup_takes_a_language(command):
    assert "bicyclettes" in command("lookup", "vélos", "--language", "fr").stdout


def test_substitute_takes_a_language(command):
    printed = command("substitute", "Il a pris le [vélo].", "--language", "fr", "--json").stdout
    assert "Il a pris la bicyclette." in printed


def test_rewrite_takes_a_language(command):
    line = "Ellos comenzaron a comprar coches en una ciudad muy bonita."
    printed = command("rewrite", "-", "--language", "es", "--variants", 3, "--json", input=line).stdout
    assert json.loads(printed) == Lexicon.open(language="es").rewrite(line, 3) != []


def test_export_takes_a_language(command, tmp_path):
    command("export", "--language", "pt", "--format", "tsv", "--top", 3, "--out", out := tmp_path / "pt.tsv")
    assert "\ncomeçar\tiniciar\t" in out.read_text(encoding="utf-8")
