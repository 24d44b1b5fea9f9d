from collections import Counter

import pytest

from parapivot.core.errors import ParapivotError
from parapivot.corpus.tokenise.rules import BOUNDARY


def tmx(*units, prolog="", attribute="xml:lang"):
    variants = (
        "".join(f'<tuv {attribute}="{code}"><note>n</note><seg>{text}</seg></tuv>' for code, text in unit.items())
        for unit in units
    )
    return f"{prolog}<tmx><body>\n" + "".join(f"<tu>{unit}</tu>\n" for unit in variants) + "</body></tmx>"


SUMMER = {"EN-us": "summer", "fr_FR": "été"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tmx.gz", tmx(SUMMER)),
        ("a.xml", tmx(SUMMER, attribute="lang", prolog='<!DOCTYPE tmx SYSTEM "tmx11.dtd">')),
        ("a.tmx", tmx(SUMMER, prolog='<?xml version="1.0" encoding="UTF-16"?>').encode("utf-16")),
        ("a.TMX", tmx(SUMMER, prolog='<?xml version="1.0" encoding="windows-1252"?>').encode("cp1252")),
    ],
)
def test_versions_and_encodings(write, read, name, content):
    assert read(write(name, content)) == {"fr": [("summer", "été")]}


def test_the_encoding_option_overrides_the_declaration(write, read):
    path = write("a.tmx", tmx(SUMMER, prolog='<?xml version="1.0" encoding="UTF-8"?>').encode("latin-1"))
    with pytest.raises(ParapivotError, match=r"(?s)line 2.*--encoding"):
        read(path)
    assert read(path, encoding="latin-1") == {"fr": [("summer", "été")]}


def test_inline_tags_end_a_phrase(write, read):
    english = "Press<bpt>{b<sub>x</sub></bpt>here<ept>b}</ept><ph/> and <hi>wait</hi>"
    pairs = read(write("a.tmx", tmx({"en": english, "fr": "Appuyez"})))
    assert pairs == {"fr": [("Press # here # and # wait #".replace("#", BOUNDARY), "Appuyez")]}


def test_several_languages(write, read):
    path = write("a.tmx", tmx(SUMMER | {"de": "Sommer"}, {"en": "dog", "de": "Hund"}))
    dropped = Counter()
    assert read(path, dropped=dropped) == {"de": [("summer", "Sommer"), ("dog", "Hund")], "fr": [("summer", "été")]}
    assert dropped == {"no translation": 1}
    assert read(path, "fr", pivot_language="de") == {"de": [("été", "Sommer")]}


def test_the_variety_asked_for_is_preferred(write, read):
    path = write("a.tmx", tmx({"en": "bus", "pt-PT": "autocarro", "pt-BR": "ônibus"}))
    assert read(path, "pt_BR") == {"en": [("ônibus", "bus")]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tmx({"de": "Hund", "fr": "chien"}), "holds de, fr.*--language"),
        (tmx(SUMMER, prolog='<!DOCTYPE tmx [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'), "entity `a`"),
        (tmx(SUMMER, prolog='<!DOCTYPE tmx [<!ENTITY a SYSTEM "other.txt">]>'), "entity `a`"),
        (tmx(SUMMER)[:-8], "line 3: is not well-formed"),
        (tmx(SUMMER, attribute="id"), "line 2: has a <tuv> without a language"),
        (tmx({"en": "a" * 5_000_000}), "without finishing a segment"),
        (tmx(), "no TMX translation units"),
    ],
    ids=range(7),
)
def test_mistakes_are_explained(write, read, content, message):
    with pytest.raises(ParapivotError, match="(?s)" + message):
        read(write("a.tmx", content))
