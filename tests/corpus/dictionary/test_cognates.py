import pandas as pd
import pyarrow as pa
import pytest

from parapivot.corpus.dictionary import cognates

COLUMNS = ["term", "headword", "part", "sense", "gender"]
#: An English headword, its part of speech, and its Spanish translation.
SPANISH = [
    ("postpone", "verb", "postergar"),
    ("stagnation", "noun", "estancamiento"),
    ("speed", "noun", "velocidad [p]<f>[/p]"),
    ("bear", "noun", "oso"),
    ("hotel", "noun", "hotel"),
    ("wheel", "noun", "rueda"),
]
#: The dictionary of forms, cut down so that the test is quick.
FORMS = {
    "pt": {
        "postergar": {f"posterg{ending}" for ending in ("ar", "o", "a", "am", "amos", "ou", "ado", "ando")},
        **{word: {word} for word in ("estagnação", "velocidade", "osso", "hotel", "saudade")},
    },
}


@pytest.fixture
def borrowed(monkeypatch):
    monkeypatch.setattr(cognates, "forms_by_lemma", FORMS.__getitem__)
    entries = [
        {"headword": headword, "part": part, "translations": translation, "sense": f"sense of {headword}"}
        for headword, part, translation in SPANISH
    ]

    def borrow(language, *listed):
        own = pd.DataFrame([(term, "x", "noun", "", "f") for term in listed], columns=COLUMNS, dtype=str)
        table = pa.Table.from_pylist(entries, pa.schema(dict.fromkeys(entries[0], pa.large_string())))
        return set(cognates.borrowed_terms({"en-es": table}, own, language).itertuples(index=False, name=None))

    return borrow


def test_a_missing_word_means_what_its_cognate_does_unless_it_is_short_or_international(borrowed):
    assert borrowed("pt") == {
        ("postergar", "postpone", "verb", "sense of postpone", ""),
        ("velocidade", "speed", "noun", "sense of speed", ""),
        ("estagnação", "stagnation", "noun", "", ""),
    }


def test_a_listed_word_borrows_nothing(borrowed):
    assert {row[0] for row in borrowed("pt", "velocidade", "postergar")} == {"estagnação"}


def test_a_language_without_relatives_borrows_nothing(borrowed):
    assert borrowed("fi", "talo") == set()
