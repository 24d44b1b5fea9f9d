"""The entries are synthetic, in the markup of the published files."""

import gzip

import pyarrow.parquet as pq
import pytest

from parapivot.corpus.dictionary.wiktionary import read_wiktionary


def entry(headword, label, sense, body):
    return f"{headword}\n\t[b][c darkblue]~[/c][/b] [p]<{label}>[/p]{sense}\n\t{body}\n\n"


FILES = {
    "en-ru": [
        entry("bank", "n", " [c gray]/bæŋk/[/c] (edge (of a river))", "[m1]бе́рег [p]<m>[/p] [c gray]/béreg/[/c][/m]"),
        entry(
            "put up with", "v", " [i](to endure; to grin)[/i]", r"[m1]терпеть /terpét', a/, сносить \[что\] (rare)[/m]"
        ),
        entry("endure", "v", "", "[m1]терпеть[/m]"),
        entry("riverside", "n", " [i](bank)[/i] ", "SEE: <<bank>>"),
        entry("take a look", "v", "", "[m1]взглянуть[/m]"),
        entry("take a nap", "v", "", "[m1]вздремнуть[/m]"),
        entry("Bath", "prop", " [i](city)[/i]", "[m1]Бат[/m]"),
    ],
    "fr-en": [
        entry("rive", "f", "", "[m1]a bank (of a river); place to fish[/m]"),
        entry("subir", "vt", r" \[formal\]", "[m1]To endure[/m]"),
        entry("deviner", "vt", "", "[m1]to take a guess[/m]"),
        entry("banquière", "f", "", "[m1]feminine form of banquier, bank[/m]"),
    ],
    "en-pl": [entry("bank", "n", " [i](edge)[/i]", "[m1]brzeg [p]<m>[/p], skarpa [p]<f>[/p][/m]")],
    "en-it": [entry("penis", "n", " [i](organ)[/i]", r"[m1]pene [p]<m>[/p], uccello [p]<m>[/p] \[slang, vulgar\][/m]")],
    "it-en": [
        entry("bidone", "m", "", "[m1]bin[/m]"),
        entry("bidone", "m", r" \[colloquial\]", "[m1]swindle[/m]"),
        entry("sbirro", "m", r" \[slang, pejorative\]", "[m1]cop[/m]"),
    ],
    "es-en": [
        entry("orilla", "f", "", "[m1]bank[/m]"),
        entry("ir", "vr", "", "[m1]to leave[/m]"),
        entry("quizás", "adv", "", "[m1]perhaps[/m]"),
        entry("quizá", "adv", "", "[m1]alternative form of quizás[/m]"),
        entry("agora", "adv", r" \[obsolete\]", "[m1]now[/m]"),
    ],
}


@pytest.fixture
def rows_in(tmp_path):
    def read(language, *names):
        files = {name: tmp_path / f"{name}.dsl.gz" for name in names}
        for name, path in files.items():
            path.write_bytes(gzip.compress(("#NAME x\n\n" + "".join(FILES[name])).encode("utf-16-le")))
        read_wiktionary(files, language, tmp_path)
        return {tuple(row.values()) for row in pq.read_table(tmp_path / "rows.parquet").to_pylist()}

    return read


def test_english_gets_bare_translations_glosses_that_are_terms_and_cross_references(rows_in):
    assert rows_in("en", "en-ru", "fr-en") == {
        ("bank", "берег", "ru", "noun", "edge (of a river)"),
        ("put up with", "терпеть", "ru", "verb", "to endure; to grin"),
        ("put up with", "сносить", "ru", "verb", "to endure; to grin"),
        ("endure", "терпеть", "ru", "verb", ""),
        ("take a look", "взглянуть", "ru", "verb", ""),
        ("take a nap", "вздремнуть", "ru", "verb", ""),
        ("take a guess", "deviner", "fr", "verb", ""),
        ("bank", "rive", "fr", "noun", ""),
        ("endure", "subir", "fr", "verb", ""),
        ("riverside", "riverside = bank", "en", "noun", "bank"),
        ("bank", "riverside = bank", "en", "noun", ""),
        ("put up with", "put up with = endure", "en", "verb", "to endure; to grin"),
        ("endure", "put up with = endure", "en", "verb", ""),
    }


def test_another_language_has_english_as_its_pivot(rows_in):
    assert {row[:3] for row in rows_in("fr", "fr-en")} == {
        ("rive", "bank", "en"),
        ("rive", "place to fish", "en"),
        ("subir", "endure", "en"),
        ("deviner", "take a guess", "en"),
    }


def test_its_terms_keep_their_sense_and_the_other_languages_are_set_aside(rows_in, tmp_path):
    assert rows_in("pl", "en-pl", "en-ru") == {(term, "bank", "en", "noun", "edge") for term in ("brzeg", "skarpa")}
    others = pq.read_table(tmp_path / "others.parquet")
    assert set(others["language"].to_pylist()) == {"ru"}
    assert "берег" in others["pivot"].to_pylist()


def test_a_reflexive_verb_gets_its_pronoun_a_variant_its_meaning_and_an_obsolete_word_no_row(rows_in):
    assert {row[:2] for row in rows_in("es", "es-en")} == {
        ("orilla", "bank"),
        ("irse", "leave"),
        ("quizás", "perhaps"),
        ("quizá", "perhaps"),
    }


def test_a_coarse_sense_counts_only_for_a_word_that_has_no_other(rows_in):
    found = {row[:2] for row in rows_in("it", "en-it", "it-en")}
    assert found == {("pene", "penis"), ("bidone", "bin"), ("sbirro", "cop")}
