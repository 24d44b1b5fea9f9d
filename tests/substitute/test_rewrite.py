import json

import pytest

from parapivot.substitute.protected import Protection

LINE = "The firm quickly bought a huge building,  and began to help people.\t(Perhaps.)"


def protection_of(lexicon):
    substituter = lexicon._substituter(lexicon._newest())
    return Protection(substituter.guards, substituter.words, None)


@pytest.fixture(scope="module")
def protection(english):
    return protection_of(english)


@pytest.mark.parametrize(
    "text",
    [
        *("{big}", "{{ big car }}", "${big}", "{count, plural, one {big car} other {big cars}}", "%(big car)s"),
        *("%big%", "$big", ":big", "<big>", '<a title="a big car">', "[big car]", "`a big car`", "&big;", "__big__"),
        *("@big", "#big", "big_car", "big.txt", "/big/car", "big@car.org", "https://big.org/car?big=car", "--big"),
        *("Big Ben", "Bill", "London", "london", "NATO", "iPhone", "12", "big2", "three", "million", "half", "monday"),
        *("not", "never", "without", "hardly", "didn't", "nothing"),
    ],
)
def test_what_is_never_changed(protection, text):
    assert [span.phrase for _, span in protection.free_spans(f"We bought {text} quickly.")] == ["bought", "quickly"]


def test_a_first_word_is_free_only_if_it_is_no_name(protection):
    lines = ["Huge crowds", "Bush spoke", "Huge Motors spoke", "Xqzzt spoke"]
    assert [next(protection.free_spans(line))[1].phrase for line in lines] == ["Huge", "spoke", "spoke", "spoke"]


def test_variants_are_distinct_and_keep_the_rest_of_the_line(english):
    variants = english.rewrite(LINE, 6)
    assert len({LINE, *variants}) == 7
    assert all(",  and " in variant and ".\t(" in variant and " a enormous" not in variant for variant in variants)
    assert english.rewrite(LINE, 3) == variants[:3]


def test_the_seed_and_the_line_decide_and_the_other_lines_do_not(english, command):
    lines = ["It is not 12.", LINE, "", LINE]
    result = command("rewrite", "-", "--variants", 2, "--seed", 7, "--json", input="\n".join(lines))
    variants = english.rewrite(LINE, 2, seed=7)
    assert list(map(json.loads, result.stdout.splitlines())) == [[], variants, [], variants]
    assert "4 variants of 2 of 4 lines" in result.stderr
    assert command("rewrite", "-", "--seed", 7, input=f"\n{LINE}").stdout == f"2\t{variants[0]}\n"
    assert len({english.rewrite(LINE, seed=seed)[0] for seed in range(8)}) > 1


def test_a_long_line_gets_changes_throughout(english):
    (variant,) = english.rewrite(" ".join([LINE] * 200))
    assert 200 - variant.count(LINE) > 40


@pytest.mark.parametrize(
    ("language", "line", "fixed"),
    [
        (
            "fr",
            "Il ne commence jamais ce travail difficile sans acheter trois jolies voitures et douze vélos.",
            "ne jamais sans trois douze",
        ),
        (
            "es",
            "Nunca comienza un trabajo difícil sin comprar tres coches bonitos, y no comete doce errores.",
            "Nunca sin tres no doce",
        ),
        (
            "pt",
            "Ele nunca começa um trabalho difícil sem comprar três carros bonitos, e não comete doze erros.",
            "nunca sem três não doze",
        ),
        (
            "it",
            "Non comincia mai un lavoro difficile senza comprare tre macchine veloci e fare dodici errori.",
            "Non mai senza tre dodici",
        ),
        (
            "de",
            "Er beginnt niemals eine schwierige Arbeit ohne drei schnelle Autos, und bekommt nicht zwölf Briefe.",
            "niemals ohne drei nicht zwölf",
        ),
    ],
)
def test_negations_and_numbers_stay_in_other_languages(bundled, language, line, fixed):
    lexicon, fixed = bundled(language), fixed.split()
    protection = protection_of(lexicon)
    assert {span.phrase for _, span in protection.free_spans(line)}.isdisjoint(fixed)
    assert not any(protection.may_write(word.lower()) for word in fixed)
    variants = lexicon.rewrite(line, 20)
    assert variants
    for variant in variants:
        assert [word for word in variant.replace(" n'", " ne ").split() if word in fixed] == fixed
