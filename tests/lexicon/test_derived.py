import pytest

from parapivot import Lexicon

ENTRIES = {
    "lay off": ["dismiss", "make redundant", "layoff"],
    "point of view": ["viewpoint", "frame of reference"],
    "down-to-earth": ["practical", "down to earth"],
    "give up": ["quit"],
    "gave up": ["surrendered"],
}


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("Laid off", ["dismissed", "made redundant"]),
        ("laying off", ["dismissing", "making redundant"]),
        ("points of view", ["viewpoints", "frames of reference"]),
        ("down to earth", ["practical"]),
        ("point-of-view", ["viewpoint", "frame of reference"]),
        ("gave up", ["surrendered"]),
        ("laid out", []),
    ],
)
def test_a_phrase_without_an_entry_gets_its_dictionary_forms_answers_in_its_own_form(write_lexicon, phrase, expected):
    rows = [(own, other, 0.9 - n / 10, "synonym", 0.1) for own in ENTRIES for n, other in enumerate(ENTRIES[own])]
    lexicon = Lexicon.open(write_lexicon(rows))
    alone, (_, among_others, _) = lexicon.lookup(phrase), lexicon.lookup_many(["lays off", phrase, "give up"])
    assert [own.paraphrase for own in alone] == expected
    assert among_others == alone
    assert (phrase in lexicon) == bool(expected)
