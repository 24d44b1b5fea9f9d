import pytest
from hypothesis import given
from hypothesis import strategies as st

from parapivot.language.acronyms import fit_of, long_form_before

ABBREVIATION = {"relation": "abbreviation", "swap": 0.05}


@pytest.mark.parametrize(
    ("short", "before", "expected"),
    [
        ("uhc", "we want universal health coverage", "universal health coverage"),
        ("cc", "screening for cervical cancer", "cervical cancer"),
        ("tb", "the threat of tuberculosis", "tuberculosis"),
        ("icus", "in intensive care units", "intensive care units"),
        ("los", "a longer length of stay", "length of stay"),
        ("ohca", "of out-of-hospital cardiac arrest", "out-of-hospital cardiac arrest"),
        ("mmr", "against measles , mumps and rubella", "measles , mumps and rubella"),
        ("tnfα", "plasma tumor necrosis factor alpha", "tumor necrosis factor alpha"),
        ("india", "districts of punjab", ""),
        ("bmi", "body ) mass index", ""),
        ("hiv", "those with hiv", ""),
    ],
)
def test_long_forms(short, before, expected):
    assert long_form_before(short, before.split(), "en").phrase == expected


@given(st.lists(st.text("xyz", min_size=3, max_size=6), min_size=2, max_size=9), st.integers(0, 3))
def test_initials_give_the_whole_term_whatever_comes_before(words, extra):
    short = "".join(word[0] for word in words)
    if short not in words:
        assert long_form_before(short, words[:extra] + words, "en") == (" ".join(words), 1)
    assert fit_of(short + "q", words, "en") == 0


def test_definitions_of_any_length_in_either_order(swap_lexicon, synonyms):
    swap_lexicon(
        text=[
            "The Canadian Network for Observational Drug Effect Studies (CNODES; 2011) grew.",
            "Some have COPD (chronic obstructive pulmonary disease).",
            "Both intensive care units (ICUs) closed. An ICU is an intensive care unit.",
            "It ends with body mass",
            "index (BMI) on another line.",
        ]
    )
    assert synonyms() == {
        "canadian network for observational drug effect studies/cnodes",
        "chronic obstructive pulmonary disease/copd",
        "icus/intensive care units",
        "icu/intensive care unit",
    }


def test_a_rare_sense_of_an_acronym_is_left_out(swap_lexicon, synonyms):
    swap_lexicon(text=["a confidence interval (CI)"] * 9 + ["a cochlear implant (CI)"])
    assert synonyms() == {"ci/confidence interval"}


def test_pivots_give_only_whole_expansions_and_never_two_acronyms(swap_lexicon, synonyms):
    swap_lexicon(
        ("uhc", "health coverage"),
        ("ct", "computed"),
        ("mri", "magnetic resonance imaging", ABBREVIATION),
        ("mri", "ct"),
        text=["For universal health coverage (UHC), buy MRI and computed tomography (CT)."],
    )
    assert synonyms() == {"uhc/universal health coverage", "computed tomography/ct", "magnetic resonance imaging/mri"}


def test_an_acronym_that_is_a_word_drags_nothing_along(swap_lexicon, synonyms, caplog):
    swap_lexicon(
        ("aids", "helps"),
        ("who", "world health organization", ABBREVIATION),
        text=[
            "The World Health Organization (WHO) fights acquired immune deficiency syndrome (AIDS).",
            "AIDS needs aid, and positron emission tomography (PET).",
            "A multiple myeloma (MM) of 3 mm.",
        ],
    )
    assert synonyms("--preset", "broad") == {"pet/positron emission tomography"}
    assert "dropped 6: an acronym that is also a word" in caplog.text


def test_without_text_the_dictionary_says_what_is_a_word(swap_lexicon, synonyms):
    swap_lexicon(("pet", "positron emission tomography", ABBREVIATION), ("eu", "european union", ABBREVIATION))
    assert synonyms() == {"eu/european union"}
