import tomllib
from pathlib import Path

import pytest

from parapivot.language import facts
from parapivot.language.articles import indefinite_article


@pytest.mark.parametrize("path", sorted(Path(facts.__file__).parent.glob("*.toml")), ids=lambda path: path.stem)
def test_every_key_of_a_languages_file_is_read(path):
    known = facts.language_facts(path.stem)._asdict()
    assert all(known.get(key) for key in tomllib.loads(path.read_text(encoding="utf-8")))


def test_a_region_shares_its_languages_file_and_an_unknown_language_has_the_common_facts():
    assert "not" in facts.language_facts("en-GB").negations
    assert facts.language_facts("zz").negating == ["non-"] and not facts.function_words("zz")


def test_number_words_and_months_have_values():
    values = facts.word_values("fr")
    assert values["deux"] == values["deuxième"] == values["ii"] == "2" and values["mars"] == "month 3"


def test_the_article_goes_by_the_sound():
    phrases = {"hour": "an", "unit": "a", "unimportant": "an", "U turn": "a", "MP": "an", "NATO": "a", "18": "an"}
    assert {phrase: indefinite_article(phrase, "en") for phrase in phrases} == phrases


@pytest.mark.parametrize(
    ("language", "numbers", "others"),
    [
        ("en", "sixtieth forty-two millionth nineties", "fortify ties tent"),
        ("fr", "quatre-vingt-dix vingtaine centièmes billion", "semaine centre dizain"),
        ("es", "veintidós quinientas duodécimo quincena", "pésimo decimos veinticuatrear"),
        ("pt", "dezoito duzentas trilhões vigésimo", "péssimo trilho dezembro"),
        ("it", "diecimila millesimo quarantenne ventitré", "ottenne centro dieta"),
        ("de", "elften hunderttausende dreifache zweijährigen", "einfach einzige dreiste jährlich"),
        ("nl", "twintig miljoenen vijfentachtig tweeëntwintigste dertien", "denken tante veer stede"),
    ],
)
def test_a_number_word_is_known_however_it_is_composed(language, numbers, others):
    own = facts.language_facts(language)
    assert own.has_fixed_words
    assert [word for word in f"{numbers} {others}".split() if own.is_number(word)] == numbers.split()
